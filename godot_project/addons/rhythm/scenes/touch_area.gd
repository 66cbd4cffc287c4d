@tool
@icon("../icons/rhythm_touch_area.svg")
class_name RhythmTouchArea
extends Control
## Turns the mouse and any number of fingers into a [Judge]'s presses, releases and flicks.
##
## Its width is shared equally between the judge's lanes, unless [member lane_picker] gives them
## another shape. Buttons in front of it keep their own clicks. [RhythmLanes] contains one.

# gdlint: disable=load-constant-name
const _NotesInView := preload("notes/notes_in_view.gd")
const _Finger := preload("touch/finger.gd")

const _MOUSE: int = -1
const _NO_LANE: int = -1

## The judge that receives the presses.
@export var judge: Judge:
	set(value):
		_lift_all()
		_shaped_holds.clear()
		if is_instance_valid(judge):
			judge.judged.disconnect(_on_judged)
		judge = value
		if judge != null:
			judge.judged.connect(_on_judged)
		update_configuration_warnings()
## If on, a finger that moves into another lane releases the old lane and presses the new one.
## If off, it holds the lane it landed on until it lifts, unless it is on a wide or sliding hold.
@export var slide: bool = false
## How far a finger must move within a tenth of a second to flick: "up", "down", "left" or "right".
## It flicks only if the rules have a kind with [constant RhythmNoteKind.BEHAVIOR_FLICK].
@export_range(4.0, 200.0, 1.0, "or_greater", "suffix:px") var flick_distance: float = 24.0

## Optional. Takes a local position ([Vector2]) and returns the lane there, or -1 for none.
var lane_picker: Callable

var _fingers: Dictionary[int, _Finger] = {}
# For each lane, the presses since it was last free.
var _presses: Dictionary[int, int] = {}
# The wide and sliding holds that are under way.
var _shaped_holds: Array[int] = []
# The scene that owned the judge at the last press.
var _level: Node


func _notification(what: int) -> void:
	# After any of these the release may never arrive.
	match what:
		NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_FOCUS_OUT:
			_lift_all()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_lift_all()
		NOTIFICATION_EXIT_TREE:
			# A scene that is being freed first gives up its nodes, which its handlers then cannot find.
			if is_instance_valid(judge) and judge.owner == _level:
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
	if _fingers.is_empty() or event.device == InputEvent.DEVICE_ID_EMULATION:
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
		_fingers[pointer] = _Finger.new(lane, at)
		_press(lane)


func _move(pointer: int, to: Vector2) -> void:
	var finger: _Finger = _fingers.get(pointer)
	if finger == null or not is_instance_valid(judge):
		return
	var direction: String = finger.move(to, flick_distance)
	if not direction.is_empty() and _has_flicks():
		judge.flick(finger.flicked_lane, direction)
	var old_lane: int = finger.lane
	var lane: int = _lane_at(to)
	# A handler of the flick may have paused the game, which lifts every finger.
	if lane in [_NO_LANE, old_lane] or pointer not in _fingers:
		return
	if not judge.is_holding(finger.hold):
		finger.hold = _find_shaped_hold(old_lane, finger.hold)
	if finger.hold in _shaped_holds:
		# The new lane goes down first, so that the hold is never without one.
		finger.lane = lane
		_press(lane)
		_release(old_lane)
	elif slide:
		finger.lane = _NO_LANE
		_release(old_lane)
		if pointer in _fingers:
			finger.lane = lane
			_press(lane)


func _lift(pointer: int) -> void:
	var finger: _Finger = _fingers.get(pointer)
	_fingers.erase(pointer)
	if finger != null:
		_release(finger.lane)


func _press(lane: int) -> void:
	_presses[lane] = _presses.get(lane, 0) + 1
	_level = judge.owner
	judge.press(lane)


# The judge counts fingers only on holds and with kinds, so the last to leave releases for them all.
func _release(lane: int) -> void:
	if _fingers.values().any(func(finger: _Finger) -> bool: return finger.lane == lane):
		return
	var presses: int = _presses.get(lane, 0)
	_presses.erase(lane)
	for press: int in presses:
		if is_instance_valid(judge) and (press == 0 or judge.is_lane_down(lane)):
			judge.release(lane)


func _lift_all() -> void:
	for pointer: int in _fingers.keys():
		_lift(pointer)


func _lane_at(at: Vector2) -> int:
	var lanes: PackedInt32Array = _NotesInView.get_lanes_of(
		judge if is_instance_valid(judge) else null
	)
	if lanes.is_empty():
		return _NO_LANE
	if lane_picker.is_valid():
		return lane_picker.call(at)
	return lanes[clampi(floori(at.x / size.x * lanes.size()), 0, lanes.size() - 1)]


func _has_flicks() -> bool:
	if judge.rules != null:
		for kind: RhythmNoteKind in judge.rules.kinds:
			if kind != null and kind.behavior == RhythmNoteKind.BEHAVIOR_FLICK:
				return true
	return false


# The wide or sliding hold that is over a lane now, or else `otherwise`.
func _find_shaped_hold(lane: int, otherwise: int) -> int:
	var player: ChartPlayer = judge.chart_player
	var now: float = player.conductor.get_song_time() if player.conductor else 0.0
	for note: int in _shaped_holds.duplicate():
		# A jump or a new song ends a hold with no result.
		if note >= player.get_note_count() or not _is_near(note, now):
			_shaped_holds.erase(note)
			continue
		var left: float = player.get_note_lane_at(note, now)
		if lane > left - 1.0 and lane < left + player.get_note_width(note):
			return note
	return otherwise


func _is_near(note: int, now: float) -> bool:
	var player: ChartPlayer = judge.chart_player
	return (
		judge.is_holding(note)
		or (now >= player.get_note_time(note) and now <= player.get_note_end_time(note))
	)


func _on_judged(hit: RhythmHit) -> void:
	var player: ChartPlayer = judge.chart_player
	_shaped_holds.erase(hit.note_index)
	if judge.is_holding(hit.note_index) and not hit.is_tail:
		if player.get_note_width(hit.note_index) > 1 or player.get_note_path(hit.note_index):
			_shaped_holds.append(hit.note_index)
