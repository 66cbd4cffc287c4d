@tool
extends RefCounted
## Turns presses and drags of the mouse on the timeline into edits.

const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")
const NoteShape := preload("note_shape.gd")
const Reshaping := preload("reshaping.gd")

## In pixels at an editor scale of 1.
const REACH: float = 7.0
const DRAG_THRESHOLD: float = 4.0

## The box that is being dragged out, if it has an area.
var box := Rect2()
var reshaping: Reshaping

var _desk: Desk
var _camera: Camera
## Takes the pointer's position, while a button is down.
var _drag: Callable
var _owns_gesture: bool = false
var _has_moved: bool = false
var _origin: Vector2
var _origin_time: float
var _origin_beat: float


func _init(desk: Desk = null, camera: Camera = null) -> void:
	_desk = desk
	_camera = camera
	reshaping = Reshaping.new(desk, camera)


func is_active() -> bool:
	return _drag.is_valid()


## [param flag] is the marker under the pointer, if any.
func press(event: InputEventMouseButton, flag: Dictionary) -> void:
	var at: Vector2 = event.position
	_origin = at
	_origin_time = _camera.time_at(at.x)
	_origin_beat = _beat_at(at)
	_has_moved = false
	var handle: Dictionary = reshaping.find_handle(at)
	var is_drawing: bool = _desk.mouse_tool == Desk.Tool.DRAW and not event.shift_pressed
	if event.button_index == MOUSE_BUTTON_RIGHT:
		if flag:
			_desk.document.edit("Delete Marker", _desk.draft.swap_mark.bind(flag, {}))
		elif handle and handle.point >= 0:
			_desk.document.edit("Delete Slide Point", _desk.draft.unbend.bind(handle.point))
		elif at.y >= _camera.lanes.position.y and _begin("Delete Notes", _erase):
			_erase(at)
	elif handle:
		_drag = _drag_handle.bind(handle)
	elif flag:
		_press_flag(event, flag)
	elif _camera.cues.has_point(at) and is_drawing:
		if _begin("Add Cue", _draw_cue):
			_draw_cue(at)
	elif _camera.cues.has_point(at):
		_press_lane(event)
	elif at.y < (_camera.waves if _desk.mouse_tool == Desk.Tool.GRID else _camera.lanes).position.y:
		_drag = _select_range if event.shift_pressed else _scrub
		if not event.shift_pressed:
			_scrub(at)
	elif _desk.mouse_tool == Desk.Tool.GRID and event.is_command_or_control_pressed():
		var reach: float = REACH * _camera.unit * _camera.seconds_per_pixel
		_desk.pinned.emit(_desk.song.pull_to_onset(_origin_time, reach), event.shift_pressed)
	elif _desk.mouse_tool == Desk.Tool.GRID:
		_drag = _stretch_grid.bind(roundf(_origin_beat), event.shift_pressed)
	else:
		_press_lane(event)


func move(at: Vector2) -> void:
	_has_moved = _has_moved or at.distance_to(_origin) >= DRAG_THRESHOLD * _camera.unit
	if is_active() and _has_moved:
		_drag.call(at)


## Ends the drag, and takes it back unless [param is_kept].
func release(is_kept: bool = true) -> void:
	if not is_active():
		return
	_drag = Callable()
	box = Rect2()
	if _owns_gesture and is_kept:
		_desk.document.finish()
	elif _owns_gesture:
		_desk.document.cancel()
	_owns_gesture = false
	_desk.selected.emit()
	_desk.changed.emit()


## The note under a point, or -1.
func find_note(at: Vector2) -> int:
	if not _camera.lanes.has_point(at):
		return -1
	var reach := Vector2(REACH * _camera.unit, 0.0)
	return _desk.draft.find_note(_beat_at(at - reach), _beat_at(at + reach), _camera.lane_at(at.y))


## Whether a point is on the end of a hold.
func is_on_tail(at: Vector2, note: int) -> bool:
	var chart: RhythmChart = _desk.document.chart
	var head: float = _camera.x_of(chart.get_note_time(note))
	var tail: float = _camera.x_of(chart.get_note_end_time(note))
	return tail > head and at.x > maxf(tail - REACH * _camera.unit, (head + tail) / 2.0)


## Whether a point is on the end of a cue that has a length.
func is_on_end(at: Vector2, mark: Dictionary) -> bool:
	var length: float = mark.get("length", 0.0)
	var head: float = _camera.x_of(_desk.draft.beat_to_time(mark.beat))
	var tail: float = _camera.x_of(_desk.draft.beat_to_time(mark.beat + length))
	return length > 0.0 and at.x > maxf(tail - REACH * _camera.unit, (head + tail) / 2.0)


func snap_at(at: Vector2) -> float:
	return _desk.draft.snap_beat(_beat_at(at))


func _press_flag(event: InputEventMouseButton, flag: Dictionary) -> void:
	var is_cue: bool = flag.type == "cue"
	if is_cue and (event.alt_pressed or is_on_end(event.position, flag)):
		_desk.select_mark(flag)
		_drag = _stretch_cue.bind(flag)
	elif is_cue and _desk.mark.is_empty() and _desk.is_cue_selected(flag):
		_drag = _move_notes.bind(flag.beat, false)
	else:
		_desk.select_mark(flag)
		_drag = _move_mark.bind(flag)


func _press_lane(event: InputEventMouseButton) -> void:
	var at: Vector2 = event.position
	var note: int = find_note(at)
	var adds: bool = event.shift_pressed or event.is_command_or_control_pressed()
	var chart: RhythmChart = _desk.document.chart
	if note >= 0 and adds:
		_desk.toggle_selected(note)
	elif note >= 0:
		if note not in _desk.draft.get_selection():
			_desk.select([note])
		var beat: float = chart.get_note_beat(note)
		if event.alt_pressed or is_on_tail(at, note):
			_drag = _stretch_notes.bind(beat + chart.get_note_length(note), reshaping.get_shape())
		else:
			_drag = _move_notes.bind(beat, true)
	elif adds or _desk.mouse_tool != Desk.Tool.DRAW:
		var keeps: bool = event.is_command_or_control_pressed()
		_desk.select(_desk.draft.get_selection() if keeps else PackedInt32Array())
		_drag = _select_box.bind(_desk.draft.get_selection())
	elif _begin("Add Note", _draw_note):
		_desk.mark = {}
		_draw_note(at)


func _begin(title: String, drag: Callable) -> bool:
	_owns_gesture = _desk.document.begin(title)
	_drag = drag if _owns_gesture else Callable()
	return _owns_gesture


# A drag begins its gesture on its first movement, so that a mere click edits nothing.
func _attempt(title: String, operation: Callable) -> bool:
	return (_owns_gesture or _begin(title, _drag)) and _desk.document.attempt(operation)


func _beat_at(at: Vector2) -> float:
	return _desk.draft.time_to_beat(_camera.time_at(at.x))


# How far something on a beat has to move to follow the pointer and land on the grid.
func _get_pull(at: Vector2, beat: float) -> float:
	if absf(_camera.x_of(_origin_time) - at.x) < DRAG_THRESHOLD * _camera.unit:
		return 0.0
	return _desk.draft.snap_beat(beat + _beat_at(at) - _origin_beat) - beat


func _draw_note(at: Vector2) -> void:
	var beat: float = _desk.draft.snap_beat(_origin_beat)
	var length: float = maxf(_get_pull(at, beat), 0.0)
	_attempt("", _desk.draft.place.bind(beat, _camera.lane_at(_origin.y), length))


func _draw_cue(at: Vector2) -> void:
	var beat: float = _desk.draft.snap_beat(_origin_beat)
	var cue: Dictionary = {
		"type": "cue",
		"name": _camera.find_cue_names(_origin.y, _origin.y)[0],
		"beat": beat,
		"length": maxf(_get_pull(at, beat), 0.0),
	}
	if _attempt("", _desk.draft.swap_mark.bind({}, cue)):
		_desk.select_mark(cue)


func _stretch_cue(at: Vector2, cue: Dictionary) -> void:
	var length: float = maxf(cue.length + _get_pull(at, cue.beat + cue.length), 0.0)
	var stretched: Dictionary = cue.merged({"length": length}, true)
	if _attempt("Stretch Cue", _desk.draft.swap_mark.bind(cue, stretched)):
		_desk.select_mark(stretched)


func _drag_handle(at: Vector2, handle: Dictionary) -> void:
	_attempt(Reshaping.TITLES[handle.type], reshaping.get_edit(handle, at, snap_at(at)))


func _erase(at: Vector2) -> void:
	var note: int = find_note(at)
	if note >= 0:
		_desk.draft.select([note])
		_desk.document.add(_desk.draft.delete)


func _move_notes(at: Vector2, beat: float, crosses_lanes: bool) -> void:
	var lanes: int = _count_lanes_to(at) if crosses_lanes else 0
	_attempt("Move Notes", _desk.draft.shift.bind(_get_pull(at, beat), lanes))


# The tail of a single note follows the pointer across the lanes too.
func _stretch_notes(at: Vector2, end: float, shape: NoteShape) -> void:
	var beats: float = _get_pull(at, end)
	if shape == null:
		_attempt("Stretch Notes", _desk.draft.stretch.bind(beats))
	else:
		_attempt("Stretch Notes", reshaping.move_tail.bind(shape, beats, _count_lanes_to(at)))


func _count_lanes_to(at: Vector2) -> int:
	return _camera.lane_at(at.y) - _camera.lane_at(_origin.y)


func _move_mark(at: Vector2, mark: Dictionary) -> void:
	# The pointer is read on the grid as it was, which the marker itself may have changed.
	if _owns_gesture:
		_desk.document.attempt(func() -> String: return "")
	var moved: Dictionary = mark.merged({"beat": mark.beat + _get_pull(at, mark.beat)}, true)
	if _attempt("Move Marker", _desk.draft.swap_mark.bind(mark, moved)):
		_desk.select_mark(moved)


# The beat nearest to where the drag began follows the pointer, and clings to the start of a sound.
func _stretch_grid(at: Vector2, beat: float, changes_tempo: bool) -> void:
	var draft: RhythmChartDraft = _desk.draft
	var operation := func() -> String:
		var was: float = draft.beat_to_time(beat)
		var reach: float = DRAG_THRESHOLD * _camera.unit * _camera.seconds_per_pixel
		var time: float = was + _camera.time_at(at.x) - _origin_time
		time = _desk.song.pull_to_onset(time, reach)
		return draft.pin(beat, time) if changes_tempo else draft.slide(time - was)
	_attempt("Stretch Grid" if changes_tempo else "Move Grid", operation)


func _scrub(at: Vector2) -> void:
	if snap_at(at) != _desk.get_beat():
		_desk.move_to(snap_at(at), false)


func _select_range(at: Vector2) -> void:
	_desk.select_range(_desk.draft.snap_beat(_origin_beat), snap_at(at))


func _select_box(at: Vector2, kept: PackedInt32Array) -> void:
	box = Rect2(_camera.x_of(_origin_time), _origin.y, 0.0, 0.0).expand(at)
	var from: float = _beat_at(box.position)
	var to: float = _beat_at(box.end)
	var notes: PackedInt32Array = _desk.draft.find_notes(
		from, to, _camera.lane_at(box.position.y), _camera.lane_at(box.end.y)
	)
	if box.end.y < _camera.lanes.position.y:
		notes.clear()
	# From the first line inside the box to the first one after it.
	var first: float = _desk.draft.step_beat(from, 1)
	_desk.select(kept + notes, first, _desk.draft.step_beat(to, 1))
	_desk.draft.select_cues(from, to, _camera.find_cue_names(box.position.y, box.end.y))
