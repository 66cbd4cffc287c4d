## What drawing and editing cost in the chart editor, by the chart's size, and how long the editor's
## frames take while a song is analysed.
@tool
extends SceneTree

signal flushed

const AUDIO: String = "res://songs/paper_comets/paper_comets.ogg"
const LEVEL: String = "res://addons/rhythm/example/level.tscn"
const ROUNDS: int = 9
const REPEATS: int = 20
## Each chart's notes and its notes to a beat. At 120 BPM, 200 notes fill 50 s.
const CHARTS: Dictionary[String, Vector2i] = {
	"200": Vector2i(200, 2), "20,000": Vector2i(20_000, 2), "20,000 dense": Vector2i(20_000, 48)
}

var _panel: Control
var _timeline: Control


func _initialize() -> void:
	while _panel == null or EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
		_panel = EditorInterface.get_base_control().find_child("ChartEditor", true, false)
	_timeline = _panel.find_child("Timeline", true, false)
	root.size = Vector2i(1920, 1080)
	await _time_analysis()
	# The preview shows whichever chart is in hand in this level.
	EditorInterface.open_scene_from_path(LEVEL)
	await _time_gestures()
	quit()


func _time_analysis() -> void:
	var chart: RhythmChart = _save(Vector2i(200, 2), "first")
	EditorInterface.edit_resource(chart)
	await create_timer(3.0).timeout
	var idle_until: int = Time.get_ticks_msec() + 3000
	var idle: Array[float] = await _time_frames(
		func() -> bool: return Time.get_ticks_msec() < idle_until
	)
	var began: int = Time.get_ticks_msec()
	chart.audio = AUDIO
	var busy: Array[float] = await _time_frames(
		func() -> bool: return not _panel.desk.song.is_analyzed
	)
	var took: float = (Time.get_ticks_msec() - began) / 1e3
	print("%-34s %8s %8s %8s" % ["frames of the editor, ms", "count", "median", "longest"])
	for row: Array in [["idle", idle], ["loading and analysing, %.1f s" % took, busy]]:
		print("%-34s %8d %8.1f %8.1f" % [row[0], row[1].size(), _median(row[1]), row[1].max()])


func _time_frames(goes_on: Callable) -> Array[float]:
	var times: Array[float] = []
	while goes_on.call():
		var began: int = Time.get_ticks_usec()
		await process_frame
		times.append((Time.get_ticks_usec() - began) / 1e3)
	return times


func _time_gestures() -> void:
	var gestures: Dictionary[String, Callable] = {
		"draw": func(_turn: int) -> void: _panel.desk.changed.emit(),
		"add or delete a note, and draw": func(_turn: int) -> void: _press(KEY_2),
		"nudge a note, and draw": _nudge,
		"undo or redo, and draw": _undo_or_redo,
		"move the grid, and draw": func(turn: int) -> void: _press(KEY_LEFT + turn % 2 * 2, true),
		"check, once editing pauses":
		func(_turn: int) -> void: _panel.get_node("%Problems").check(),
	}
	var charts: Dictionary[String, RhythmChart] = {}
	var times: Dictionary[String, Array] = {}
	for size: String in CHARTS:
		charts[size] = _save(CHARTS[size], size.validate_filename())
		charts[size].audio = AUDIO
	# The charts take turns, so that a busy moment falls on all alike.
	for _round: int in ROUNDS:
		for size: String in CHARTS:
			await _open(charts[size])
			for gesture: String in gestures:
				for turn: int in REPEATS:
					times.get_or_add(gesture + size, []).append(
						await _time(gestures[gesture], turn)
					)

	print("\n%-34s %8s %16s %16s" % (["median ms, by notes"] + CHARTS.keys()))
	for gesture: String in gestures:
		var small: float = _median(times[gesture + "200"])
		var line: String = "%-34s %8.3f" % [gesture, small]
		for size: String in CHARTS.keys().slice(1):
			var large: float = _median(times[gesture + size])
			line += " %16s" % ("%.3f (%.2fx)" % [large, large / small])
		print(line)


func _open(chart: RhythmChart) -> void:
	EditorInterface.edit_resource(chart)
	await process_frame
	_timeline.grab_focus()
	_panel.desk.move_to(50.0)
	_timeline.camera.place(25.0, 0.5)
	_timeline.camera.arrive()
	await create_timer(0.3).timeout
	var player: ChartPlayer = EditorInterface.get_edited_scene_root().get_node("ChartPlayer")
	assert(player.get_note_count() == chart.get_note_count(), "The preview is off.")


# Drawing is deferred, so a gesture is over when the queue reaches a call made after it.
func _time(gesture: Callable, turn: int) -> float:
	await process_frame
	var began: int = Time.get_ticks_usec()
	gesture.call(turn)
	flushed.emit.call_deferred()
	await flushed
	return (Time.get_ticks_usec() - began) / 1e3


func _nudge(turn: int) -> void:
	if turn == 0:
		_panel.desk.select(_panel.desk.draft.find_notes(50.0, 51.0, 0, 3).slice(0, 1))
	_press(KEY_LEFT + turn % 2 * 2, false, true)


func _undo_or_redo(turn: int) -> void:
	_press(KEY_Z, true, false, turn % 2 == 1)


func _press(key: int, ctrl: bool = false, alt: bool = false, shift: bool = false) -> void:
	var event := InputEventKey.new()
	event.keycode = key as Key
	event.physical_keycode = key as Key
	event.pressed = true
	event.ctrl_pressed = ctrl
	event.alt_pressed = alt
	event.shift_pressed = shift
	var before: int = _panel.desk.draft.get_revision()
	root.push_input(event)
	assert(_panel.desk.draft.get_revision() != before, "The key edited nothing.")


func _save(size: Vector2i, folder: String) -> RhythmChart:
	var chart := RhythmChart.create(4, 120.0)
	for index: int in size.x:
		var length: float = 2.0 / size.y if index % 10 == 0 else 0.0
		chart.add_note(float(index) / size.y, index % 4, length)
	var path: String = "res://%s/chart.rchart" % folder
	DirAccess.make_dir_absolute(path.get_base_dir())
	ResourceSaver.save(chart, path)
	return load(path)


func _median(values: Array) -> float:
	values.sort()
	return values[values.size() / 2]
