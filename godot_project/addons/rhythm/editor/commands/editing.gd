@tool
extends RefCounted
## The commands that change notes.

const Desk := preload("../model/desk.gd")
const Song := preload("../model/song.gd")

var _desk: Desk
var _clipboard: RhythmChart
var _last_level: String = ""
## The chart, its revision and the beats, as the last generating left them.
var _generated: Array = []


func _init(desk: Desk = null) -> void:
	_desk = desk


## A [param lane] of -1 is the cursor's.
func toggle_note(lane: int) -> void:
	if _take_lane(lane):
		var beat: float = _desk.get_beat()
		var is_empty: bool = _desk.draft.find_note(beat, beat, _desk.lane) < 0
		var title: String = "Add Note" if is_empty else "Delete Note"
		_desk.edit_notes(title, _desk.draft.toggle.bind(beat, _desk.lane))


func hold_note(lane: int) -> void:
	if _take_lane(lane):
		_desk.edit_notes("Hold Note", _desk.draft.hold_until.bind(_desk.get_beat(), _desk.lane))


func copy() -> void:
	if _has_notes_or_cues():
		_clipboard = _desk.draft.copy()
		var cues: int = _clipboard.get_cue_count()
		var also: String = " Cues copied: %d." % cues if cues else ""
		_desk.said.emit("Notes copied: %d.%s" % [_clipboard.get_note_count(), also])


func cut() -> void:
	if _has_notes_or_cues():
		copy()
		_desk.edit_notes("Cut Notes", _desk.draft.delete)


func paste() -> void:
	if _clipboard == null:
		_desk.said.emit("Copy some notes first.")
	elif _desk.edit_notes("Paste Notes", _desk.draft.paste.bind(_clipboard, _desk.get_beat())):
		_desk.anchor = _desk.reach


func delete() -> void:
	if not _desk.mark.is_empty():
		_desk.document.edit("Delete Marker", _desk.draft.swap_mark.bind(_desk.mark, {}))
	elif _has_notes_or_cues():
		_desk.edit_notes("Delete Notes", _desk.draft.delete)


func mirror() -> void:
	if _has_notes():
		_desk.edit_notes("Mirror Notes", _desk.draft.mirror)


func quantise() -> void:
	if _desk.snap == 0:
		_desk.said.emit("Choose a snap to quantise to.")
	elif _has_notes():
		_desk.edit_notes("Quantise Notes", _desk.draft.quantise)


func nudge(steps: int, lanes: int) -> void:
	var beats: float = _desk.draft.step_beat(0.0, steps)
	if not _desk.mark.is_empty():
		var moved: Dictionary = _desk.mark.duplicate()
		moved.beat = _desk.draft.step_beat(moved.beat, steps) if steps else moved.beat
		if _desk.document.edit("Move Marker", _desk.draft.swap_mark.bind(_desk.mark, moved)):
			_desk.select_mark(moved)
	elif _has_notes_or_cues():
		_desk.edit_notes("Nudge Notes", _desk.draft.shift.bind(beats, lanes))


func lengthen(steps: int) -> void:
	if _has_notes():
		_desk.edit_notes("Stretch Notes", _desk.draft.stretch.bind(_desk.draft.step_beat(0, steps)))


## Fills the selected beats, or the whole song.
func generate(level: String) -> void:
	if _desk.song.get_obstacle():
		_desk.said.emit(_desk.song.get_obstacle())
		return
	_last_level = level
	var beats: PackedFloat64Array = _get_beats_to_fill()
	var made: RhythmChart = _desk.song.analyzer.generate_for(
		_desk.document.chart, level.to_lower(), beats[0], beats[1]
	)
	if made and _desk.edit_notes("Generate Notes", _desk.draft.fill.bind(made, beats[0], beats[1])):
		_generated = _describe_target()
		var where: String = "the selected range" if _desk.has_range() else "the whole song"
		_desk.report("%s notes for %s: %d." % [level, where, _desk.draft.get_selection().size()])


## Tries another pattern. One key is easily pressed, so it replaces only what was just generated.
func generate_again() -> void:
	var chart: RhythmChart = _desk.document.chart
	var beats: PackedFloat64Array = _get_beats_to_fill()
	var count: int = _desk.draft.find_notes(beats[0], beats[1], 0, chart.lane_count).size()
	if count > 0 and _generated != _describe_target():
		_desk.said.emit("Notes in the way: %d. To replace them, use Chart > Generate." % count)
		return
	var likely: String = chart.difficulty if chart.difficulty in Song.LEVELS else Song.LEVELS[1]
	_desk.song.analyzer.chart_seed += 1
	generate(_last_level if _last_level else likely)


## Sets [member RhythmAnalyzer.style] for what is generated from now on.
func use_style(style: String) -> void:
	_desk.song.analyzer.style = style


func _get_beats_to_fill() -> PackedFloat64Array:
	return _desk.get_range() if _desk.has_range() else PackedFloat64Array([-Desk.FAR, Desk.FAR])


func _describe_target() -> Array:
	return [_desk.document.get_instance_id(), _desk.draft.get_revision(), _get_beats_to_fill()]


func _take_lane(lane: int) -> bool:
	if lane >= _desk.document.chart.lane_count:
		return false
	if lane >= 0:
		_desk.lane = lane
	return true


func _has_notes_or_cues() -> bool:
	return _desk.draft.count_selected_cues() > 0 or _has_notes()


func _has_notes() -> bool:
	if _desk.draft.get_selection().is_empty():
		_desk.said.emit("Select some notes first.")
		return false
	return true
