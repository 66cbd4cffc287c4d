extends HBoxContainer
## The last lines of a [Judge]'s trace, with a label for each column.

## The errors of the presses that hit a note, and the widest window, both in seconds.
signal errors_changed(errors: PackedFloat64Array, widest_window: float)

## What the trace's results mean. Any other is the name of a tier.
const REASONS: Dictionary[String, String] = {
	"stray": "No note in reach",
	"let_go": "Hold let go",
	"held_again": "Hold taken up",
	"repeated": "Repeated id",
	"paused": "While paused",
	"ignored": "Auto-play or replay",
}


## Brings the table up to date, and makes it [param line_count] lines tall.
func show_trace(judge: Judge, line_count: int) -> void:
	var trace: Array[Dictionary] = judge.get_trace().filter(_is_telling)
	_show_lines(trace.slice(-line_count), line_count)
	var rules: RhythmRules = judge.rules if judge.rules else RhythmRules.preset("lanes")
	var widest: RhythmTier = rules.tiers[-1] if rules.tiers else null
	errors_changed.emit(trace.filter(_is_hit).map(_get_error), widest.window if widest else 0.1)


func _show_lines(lines: Array[Dictionary], line_count: int) -> void:
	var columns: Dictionary[Node, PackedStringArray] = {}
	for label: Label in [%Times, %Lanes, %Notes, %Errors, %Results]:
		columns[label] = PackedStringArray()
	for line: Dictionary in lines:
		var result: String = line["result"]
		columns[%Times].append("%.3f" % line["time"])
		columns[%Lanes].append(
			"%d %s" % [line["lane"], "↑" if line["action"] == "release" else "↓"]
		)
		columns[%Notes].append(_describe_notes(line))
		columns[%Errors].append(
			"–" if line["error"] == null else RhythmWording.error(line["error"])
		)
		columns[%Results].append(tr(REASONS[result]) if result in REASONS else result)
	for label: Label in columns:
		columns[label].resize(line_count)
		label.text = "\n".join(columns[label])


func _describe_notes(line: Dictionary) -> String:
	if line["note_index"] < 0:
		return "–"
	var others: int = line["candidates"].size() - 1
	return "%d (+%d)" % [line["note_index"], others] if others > 0 else str(line["note_index"])


# Every plain note is followed by a release that does nothing.
func _is_telling(line: Dictionary) -> bool:
	return line["result"] != "nothing_held"


func _is_hit(line: Dictionary) -> bool:
	return line["action"] == "press" and line["result"] != "miss" and line["result"] not in REASONS


func _get_error(line: Dictionary) -> float:
	return line["error"]
