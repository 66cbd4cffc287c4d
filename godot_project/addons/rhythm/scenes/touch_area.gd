@tool
@icon("../icons/rhythm_touch_area.svg")
class_name RhythmTouchArea
extends Control
## Turns the mouse and any number of fingers into a [Judge]'s lane presses.
##
## Its width is shared equally between the lanes, unless [member lane_picker] gives them another
## shape. Buttons in front of it keep their own clicks. [RhythmLanes] already contains one.

const _MOUSE: int = -1
const _NO_LANE: int = -1

## The judge that receives the presses.
@export var judge: Judge:
	set(value):
		_lift_all()
		judge = value
		update_configuration_warnings()
## If on, a finger that moves into another lane releases the old lane and presses the new one.
## If off, it holds the lane it landed on until it lifts.
@export var slide: bool = false

## Optional. Takes a local position ([Vector2]) and returns the lane there, or -1 for none.
var lane_picker: Callable

var _pointer_lanes: Dictionary[int, int] = {}
# For each lane, the presses since it was last free.
var _presses: Dictionary[int, int] = {}


func _notification(what: int) -> void:
	# After any of these the release may never arrive.
	match what:
		NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_FOCUS_OUT:
			_lift_all()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED, NOTIFICATION_EXIT_TREE:
			_lift_all()
		NOTIFICATION_VISIBILITY_CHANGED:
			if not is_visible_in_tree():
				_lift_all()


func _gui_input(event: InputEvent) -> void:
	if event.device == InputEvent.DEVICE_ID_EMULATION or not event.is_pressed():
		return
	if event is InputEventScreenTouch:
		_land(event.index, event.position)
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_land(_MOUSE, event.position)


# Moves and releases are read here, so that a control which appears in front cannot swallow them.
func _input(event: InputEvent) -> void:
	if _pointer_lanes.is_empty() or event.device == InputEvent.DEVICE_ID_EMULATION:
		return
	if event is InputEventScreenTouch and not event.is_pressed():
		_lift(event.index)
	elif event is InputEventScreenDrag:
		_move(event.index, make_input_local(event).position)
	elif event is InputEventMouseMotion:
		_move(_MOUSE, make_input_local(event).position)
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if not event.is_pressed():
			_lift(_MOUSE)


func _get_configuration_warnings() -> PackedStringArray:
	# Inside another scene, that scene sets the judge and gives the warning.
	if judge == null and owner in [null, get_tree().edited_scene_root]:
		return ["Set Judge to the Judge node that should receive the taps."]
	return []


func _land(pointer: int, at: Vector2) -> void:
	_lift(pointer)
	var lane: int = _lane_at(at)
	if lane != _NO_LANE:
		_pointer_lanes[pointer] = lane
		_presses[lane] = _presses.get(lane, 0) + 1
		judge.press(lane)


func _move(pointer: int, to: Vector2) -> void:
	if slide and pointer in _pointer_lanes:
		if _lane_at(to) not in [_NO_LANE, _pointer_lanes[pointer]]:
			_land(pointer, to)


func _lift(pointer: int) -> void:
	if pointer not in _pointer_lanes:
		return
	var lane: int = _pointer_lanes[pointer]
	_pointer_lanes.erase(pointer)
	if is_instance_valid(judge) and lane not in _pointer_lanes.values():
		_release(lane)


# The judge counts fingers only on holds and with kinds, so the last to leave releases for them all.
func _release(lane: int) -> void:
	var presses: int = _presses.get(lane, 1)
	_presses.erase(lane)
	for press: int in presses:
		if press == 0 or judge.is_lane_down(lane):
			judge.release(lane)


func _lift_all() -> void:
	for pointer: int in _pointer_lanes.keys():
		_lift(pointer)


func _lane_at(at: Vector2) -> int:
	if not is_instance_valid(judge) or not is_instance_valid(judge.chart_player):
		return _NO_LANE
	var lane_count: int = judge.chart_player.get_lane_count()
	if lane_count == 0:
		return _NO_LANE
	if lane_picker.is_valid():
		return lane_picker.call(at)
	return clampi(floori(at.x / size.x * lane_count), 0, lane_count - 1)
