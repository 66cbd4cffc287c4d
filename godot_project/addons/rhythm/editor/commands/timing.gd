@tool
extends Timer
## The commands that change the grid. The timer waits for tapping to end.

const Desk := preload("../model/desk.gd")
const Document := preload("../model/document.gd")
const Figures := preload("../figures.gd")
const Library := preload("../model/library.gd")
const Transport := preload("../transport.gd")

var _desk: Desk
var _library: Library
var _transport: Transport
var _taps := PackedFloat64Array()
var _are_taps_in_song: bool = false
var _tapped: Document
## The chart whose song has pins that its grid does not yet follow.
var _pinned: Document


func set_up(desk: Desk, library: Library, transport: Transport) -> void:
	_desk = desk
	_library = library
	_transport = transport
	desk.pinned.connect(_toggle_pin)


## Takes a reading of [method RhythmAnalyzer.get_readings] by its kind.
func use_reading(kind: String) -> void:
	var grid: RhythmChart = _desk.song.make_grid(kind)
	if grid != null:
		_retime("Use Detected Tempo", _desk.draft.take_tempo.bind(grid))
		return
	var obstacle: String = _desk.song.get_obstacle()
	_desk.said.emit(obstacle if obstacle else "The analysis found no such reading. Tap the tempo.")


func set_bpm(bpm: float) -> void:
	_retime("Set Tempo", _desk.draft.set_bpm.bind(bpm, _desk.get_beat()), true)


func scale_tempo(factor: float) -> void:
	_retime("Scale Tempo", _desk.draft.scale_tempo.bind(factor))


func recount(beats: float) -> void:
	_retime("Shift Grid", _desk.draft.recount.bind(beats))


func count_from_cursor() -> void:
	recount(_desk.get_beat())


func slide(seconds: float) -> void:
	_desk.document.edit("Move Grid", _desk.draft.slide.bind(seconds))


func keep_times(is_on: bool) -> void:
	_desk.keeps_times = is_on


## Taps along with the song set the tempo and the grid's place. Taps in silence set the tempo.
func tap() -> void:
	var time: float = _transport.get_time() if _transport.is_playing() else _get_system_time()
	var has_jumped: bool = not _taps.is_empty() and time <= _taps[-1]
	if has_jumped or _are_taps_in_song != _transport.is_playing() or _tapped != _desk.document:
		_taps.clear()
	_are_taps_in_song = _transport.is_playing()
	_tapped = _desk.document
	_taps.append(time)
	start()
	var bpm: float = RhythmChartDraft.get_tapped_bpm(_taps)
	var news: String = "%s BPM. Stop tapping to use it." % Figures.write(bpm)
	_desk.said.emit(news if bpm else "Keep tapping on each beat.")


## Pins what is being heard, and fits the grid when tapping stops. In silence it pins the cursor.
func pin(is_bar_line: bool) -> void:
	if not _transport.is_playing():
		_toggle_pin(_desk.get_time(), is_bar_line)
	elif _can_pin(_transport.get_time()):
		_desk.song.pins.add(_transport.get_time(), is_bar_line)
		_pinned = _desk.document
		start()
		_desk.said.emit("Tap on each beat. Stop tapping to fit the grid.")


func remove_pins() -> void:
	if _can_pin(0.0):
		_desk.song.pins.starts_bar.clear()
		_follow_pins()


func next_doubt() -> void:
	var doubts: PackedVector2Array = _desk.song.get_doubts(_desk.draft)
	if doubts.is_empty():
		_desk.said.emit("No stretch is doubtful.")
		return
	var beats: Array = Array(doubts).map(
		func(doubt: Vector2) -> float: return ceilf(_desk.draft.time_to_beat(doubt.x) - 0.25)
	)
	_desk.move_to(beats[beats.bsearch(_desk.get_beat(), false) % beats.size()])
	_desk.said.emit("Listen with the metronome. If it is off, tap Y on a few beats as it plays.")


## Adds a marker at the cursor, and selects it for the inspector.
func add_mark(type: String) -> void:
	var beat: float = _desk.get_beat()
	var mark: Dictionary = {"type": type, "beat": beat}
	match type:
		"tempo", "meter":
			mark.merge({"type": "tempo", "bpm": _desk.draft.get_bpm(beat)}, true)
			_desk.select_mark(mark)
			mark.merge(_desk.mark)
			if type == "meter" and not mark.get("beats_per_bar"):
				mark["beats_per_bar"] = _desk.document.chart.beats_per_bar
		"stop":
			mark["seconds"] = snappedf(60.0 / _desk.draft.get_bpm(beat), 0.001)
		"speed":
			mark["speed"] = _desk.document.chart.get_scroll_speed(beat)
		"cue":
			mark["name"] = "cue"
	if _desk.document.edit("Add %s" % type.capitalize(), _desk.draft.swap_mark.bind({}, mark)):
		_desk.select_mark(mark)
		_desk.report("Set its values in the inspector. I goes there, and Alt+K comes back.")


## Gives every other difficulty this one's tempo map, all in one step.
func carry_timing() -> void:
	if not _desk.document.is_editable():
		_desk.document.conversion_needed.emit()
		return
	var befores: Dictionary[Document, int] = {}
	var losses: String = ""
	for other: Document in _library.get_difficulties(_desk.document):
		var before: int = other.draft.get_revision()
		other.draft.keeps_times = _desk.keeps_times
		var reason: String = other.draft.take_tempo(_desk.document.chart)
		if reason:
			for changed: Document in befores:
				changed.restore(befores[changed], false)
			_desk.said.emit("%s: %s." % [other.get_name(), reason])
			return
		if other.draft.get_revision() != before:
			befores[other] = before
			var lost: String = other.draft.describe_losses(before)
			losses += " %s: %s" % [other.get_name(), lost] if lost else ""
	if not befores.is_empty():
		var undo: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
		undo.create_action("Copy Timing to All", UndoRedo.MERGE_DISABLE, _desk.document)
		for other: Document in befores:
			other.add_step_to(undo, befores[other], false)
		undo.commit_action()
	_desk.said.emit("Other difficulties changed: %d.%s" % [befores.size(), losses])


func _can_pin(time: float) -> bool:
	var obstacle: String = _desk.song.get_obstacle()
	if not obstacle and (time < 0.0 or time > _desk.song.length):
		obstacle = "A pin must be inside the song."
	if obstacle:
		_desk.said.emit(obstacle)
	return obstacle.is_empty()


func _toggle_pin(time: float, is_bar_line: bool) -> void:
	if _can_pin(time):
		_desk.song.pins.toggle(time, is_bar_line)
		_follow_pins()


func _follow_pins() -> void:
	var reason: String = _desk.song.refit()
	var grid: RhythmChart = _desk.song.make_grid("detected")
	if reason:
		_desk.document.refused.emit(reason)
	elif grid != null and _retime("Fit Grid to Pins", _desk.draft.take_tempo.bind(grid)):
		_desk.report("The grid is fitted again, at %s." % _desk.song.describe_tempo("detected"))


# The cursor stays with the audio, wherever its beat goes.
func _retime(title: String, operation: Callable, merges: bool = false) -> bool:
	var time: float = _desk.draft.beat_to_time(_desk.cursor)
	var is_done: bool = _desk.document.edit(title, operation, merges)
	if is_done:
		_desk.cursor = _desk.draft.snap_beat(_desk.draft.time_to_beat(time))
		_desk.changed.emit()
	return is_done


func _get_system_time() -> float:
	return Time.get_ticks_usec() / 1e6


func _on_timeout() -> void:
	if _pinned != null and _pinned == _desk.document:
		_follow_pins()
	_pinned = null
	var bpm: float = RhythmChartDraft.get_tapped_bpm(_taps)
	if bpm > 0.0 and _tapped == _desk.document:
		var operation: Callable = _desk.draft.set_bpm.bind(bpm, _desk.get_beat())
		if _are_taps_in_song:
			operation = _desk.draft.follow_taps.bind(_taps.duplicate())
		if _retime("Tap Tempo", operation):
			_desk.report("The tempo is now %s BPM." % Figures.write(bpm))
	_taps.clear()
