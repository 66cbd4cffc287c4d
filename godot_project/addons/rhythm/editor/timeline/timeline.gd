@tool
extends Control
## The cues, the waveforms and the lanes. It takes the mouse and the keys, and passes them on.

## A key went down or came up while it had the focus.
signal key_sent(event: InputEventKey)

const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")
const Gestures := preload("gestures.gd")
const Painter := preload("painter.gd")
const Reshaping := preload("reshaping.gd")

## In pixels at an editor scale of 1.
const WHEEL_STEP: float = 80.0
const PAN_STEP: float = 16.0
const WIDEST_GUTTER: float = 120.0
const LEAST_HEIGHT: float = 190.0
const ROOMY_HEIGHT: float = 340.0
const LEAST_LANE: float = 15.0
const LEAST_TRACK: float = 36.0
## The share of the editor's height that it asks for, and the most with many lanes.
const HEIGHT_SHARE: float = 0.3
const MOST_SHARE: float = 0.4
const WHEEL_ZOOM: float = 1.25
## Widths of the view in a second, for each width that a drag is past its edge.
const EDGE_SPEED: float = 10.0
const WHEELS: Dictionary[MouseButton, float] = {
	MOUSE_BUTTON_WHEEL_UP: -1.0,
	MOUSE_BUTTON_WHEEL_LEFT: -1.0,
	MOUSE_BUTTON_WHEEL_DOWN: 1.0,
	MOUSE_BUTTON_WHEEL_RIGHT: 1.0,
}
## The key that each stands for in the vertical view, so that it goes the way it points.
const TURNED_KEYS: Dictionary[Key, Key] = {
	KEY_UP: KEY_RIGHT,
	KEY_DOWN: KEY_LEFT,
	KEY_LEFT: KEY_UP,
	KEY_RIGHT: KEY_DOWN,
	KEY_PAGEUP: KEY_PAGEDOWN,
	KEY_PAGEDOWN: KEY_PAGEUP,
}

var camera := Camera.new()
var gestures: Gestures

var _desk: Desk
var _painter: Painter
## In the camera's space.
var _pointer := Vector2.INF
var _named_lane: int = 0

@onready var _lane_name: LineEdit = $LaneName


func _process(delta: float) -> void:
	if not _is_showing():
		return
	if gestures.is_active():
		var past: float = _pointer.x - clampf(_pointer.x, camera.lanes.position.x, camera.size.x)
		camera.scroll(past * EDGE_SPEED * delta)
	elif not is_nan(_desk.playhead):
		camera.follow(_desk.playhead)
	if camera.glide(delta):
		gestures.move(_pointer)
		_desk.changed.emit()


func _draw() -> void:
	if not _is_showing():
		return
	_painter.paint()
	var accent: Color = _painter.palette.accent
	if gestures.box.has_area():
		draw_rect(gestures.box, Color(accent, 0.15))
		draw_rect(gestures.box, accent, false, camera.hair)
	elif _would_draw():
		var faint: Color = _painter.palette.wash(0.45)
		_painter.notes.paint_ghost(gestures.snap_at(_pointer), camera.lane_at(_pointer.y), faint)
	draw_set_transform_matrix(Transform2D.IDENTITY)
	if has_focus():
		draw_rect(Rect2(Vector2.ZERO, size).grow(-0.5), Color(accent, 0.6), false, camera.hair)


func _notification(what: int) -> void:
	if _desk == null:
		return
	match what:
		NOTIFICATION_THEME_CHANGED:
			_painter.palette.read(self)
		NOTIFICATION_RESIZED:
			_fit()
		NOTIFICATION_FOCUS_EXIT:
			gestures.release()
		NOTIFICATION_MOUSE_EXIT when not gestures.is_active():
			_pointer = Vector2.INF
			queue_redraw()


func _gui_input(event: InputEvent) -> void:
	if not _is_showing():
		return
	if event is InputEventKey:
		_take_key(event)
		return
	event = event.xformed_by(camera.to_screen.affine_inverse())
	if event is InputEventMouseButton:
		_take_button(event)
	elif event is InputEventMouseMotion:
		_take_motion(event)
	elif event is InputEventPanGesture:
		var pan: float = -event.delta.y if camera.is_vertical else event.delta.x + event.delta.y
		camera.scroll(pan * PAN_STEP * camera.unit)
	elif event is InputEventMagnifyGesture:
		camera.zoom(event.factor, event.position.x)
	accept_event()


func _get_tooltip(at: Vector2) -> String:
	if not _is_showing() or gestures.is_active():
		return ""
	at = camera.to_screen.affine_inverse() * at
	if camera.get_gutter(camera.lanes).has_point(at):
		return "Double-click to name the lane."
	if camera.get_gutter(camera.waves).has_point(at) and _desk.tracks.has_stems():
		return "M mutes the track, and S plays it solo."
	var handle: Dictionary = gestures.reshaping.find_handle(at)
	return Reshaping.HINTS[handle.type] if handle else ""


func set_up(desk: Desk) -> void:
	_desk = desk
	_painter = Painter.new(self, camera, desk)
	_painter.palette.read(self)
	gestures = Gestures.new(desk, camera)
	camera.set_unit(EditorInterface.get_editor_scale())
	_ask_for_height()
	get_tree().root.size_changed.connect(_ask_for_height)
	desk.edited.connect(_fit)
	desk.changed.connect(queue_redraw)
	desk.revealed.connect(camera.reveal)


## Zooms about the cursor, or to the whole song for 0.
func zoom(factor: float) -> void:
	camera.zoom(factor, clampf(camera.x_of(_desk.get_time()), 0.0, camera.size.x))


func toggle_vertical() -> void:
	camera.is_vertical = not camera.is_vertical
	_pointer = Vector2.INF
	_fit()
	camera.reveal(_desk.get_time())
	camera.arrive()


func _is_showing() -> bool:
	return _desk != null and _desk.document != null and is_visible_in_tree()


func _ask_for_height() -> void:
	var whole: float = EditorInterface.get_base_control().get_window().size.y / camera.unit
	var usual: float = clampf(whole * HEIGHT_SHARE, LEAST_HEIGHT, ROOMY_HEIGHT)
	var rows: float = camera.lane_count * LEAST_LANE + camera.track_count * LEAST_TRACK
	var needed: float = minf(2.0 * Camera.STRIP + rows, whole * MOST_SHARE)
	custom_minimum_size.y = maxf(usual, needed) * camera.unit


func _fit() -> void:
	if _desk.document == null:
		return
	camera.lane_count = _desk.document.chart.lane_count
	camera.track_count = _desk.tracks.songs.size()
	camera.cue_names = _desk.draft.get_cue_names()
	_ask_for_height()
	camera.fit(size, _measure_gutter())
	camera.set_limits(_desk.get_start(), _desk.get_end())


func _measure_gutter() -> float:
	var switches: float = 2.0 * Camera.SWITCH * camera.unit if _desk.tracks.has_stems() else 0.0
	if camera.is_vertical:
		return Camera.STRIP * camera.unit + switches
	var widest: float = _painter.pen.measure("00")
	for text: String in camera.cue_names.slice(0, 16):
		widest = maxf(widest, _painter.pen.measure(text))
	for text: String in _desk.draft.get_lane_names():
		widest = maxf(widest, _painter.pen.measure("00 " + text) if text else 0.0)
	for text: String in _desk.tracks.names if switches else PackedStringArray():
		widest = maxf(widest, _painter.pen.measure(text) + switches)
	return ceilf(minf(widest, WIDEST_GUTTER * camera.unit))


func _would_draw() -> bool:
	var is_idle: bool = _desk.mouse_tool == Desk.Tool.DRAW and not gestures.is_active()
	return is_idle and camera.lanes.has_point(_pointer) and gestures.find_note(_pointer) < 0


func _get_flag(at: Vector2) -> Dictionary:
	for flag: Rect2 in _painter.marks.flags:
		if flag.has_point(at):
			return _painter.marks.flags[flag]
	return {}


func _take_key(event: InputEventKey) -> void:
	var is_modifier: bool = event.keycode in [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META]
	if gestures.is_active() and event.pressed and not is_modifier:
		gestures.release(event.keycode != KEY_ESCAPE)
		if event.keycode == KEY_ESCAPE:
			accept_event()
			return
	var is_plain: bool = not event.is_command_or_control_pressed()
	if camera.is_vertical and is_plain and TURNED_KEYS.has(event.keycode):
		event = event.duplicate()
		event.keycode = TURNED_KEYS[event.keycode]
	key_sent.emit(event)


func _take_button(event: InputEventMouseButton) -> void:
	_pointer = event.position
	if WHEELS.has(event.button_index):
		var turn: float = WHEELS[event.button_index] * (event.factor if event.factor else 1.0)
		if event.pressed and event.is_command_or_control_pressed():
			camera.zoom(pow(WHEEL_ZOOM, -turn), event.position.x)
		elif event.pressed:
			camera.scroll((-turn if camera.is_vertical else turn) * WHEEL_STEP * camera.unit)
	elif event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		gestures.release()
		if event.pressed and event.position.x >= camera.lanes.position.x:
			grab_focus()
			gestures.press(event, _get_flag(event.position))
		elif event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
			_press_gutter(event)


func _press_gutter(event: InputEventMouseButton) -> void:
	for track: int in camera.track_count if _desk.tracks.has_stems() else 0:
		for is_solo: bool in [false, true]:
			if camera.get_switch(track, is_solo).has_point(event.position):
				_desk.tracks.toggle(track, is_solo)
	if event.double_click and camera.get_gutter(camera.lanes).has_point(event.position):
		_named_lane = camera.lane_at(event.position.y)
		var box: Rect2 = camera.to_screen * camera.get_gutter(camera.get_lane_row(_named_lane))
		_lane_name.text = _desk.draft.get_lane_names()[_named_lane]
		_lane_name.show()
		_lane_name.size = Vector2(WIDEST_GUTTER * camera.unit, 0.0)
		_lane_name.position = box.position.min(size - _lane_name.size)
		_lane_name.grab_focus()
		_lane_name.edit()


func _take_motion(event: InputEventMouseMotion) -> void:
	_pointer = event.position
	if event.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		camera.scroll(-event.relative.x)
		camera.arrive()
		_desk.changed.emit()
	if gestures.is_active():
		gestures.move(_pointer)
	else:
		mouse_default_cursor_shape = _get_pointer_shape()
	queue_redraw()


func _get_pointer_shape() -> CursorShape:
	var along: CursorShape = CURSOR_VSIZE if camera.is_vertical else CURSOR_HSIZE
	var note: int = gestures.find_note(_pointer)
	var flag: Dictionary = _get_flag(_pointer)
	if _desk.mouse_tool == Desk.Tool.GRID and camera.lanes.has_point(_pointer):
		return along
	if gestures.reshaping.find_handle(_pointer):
		return CURSOR_POINTING_HAND
	if note >= 0:
		return along if gestures.is_on_tail(_pointer, note) else CURSOR_MOVE
	if flag:
		return along if gestures.is_on_end(_pointer, flag) else CURSOR_POINTING_HAND
	return CURSOR_ARROW


# Enter, Escape and a click elsewhere all end the typing. Only Escape drops it.
func _on_lane_name_editing_toggled(is_editing: bool) -> void:
	if is_editing or not _lane_name.visible:
		return
	if _lane_name.has_focus():
		grab_focus.call_deferred()
	_lane_name.hide()
	if not Input.is_key_pressed(KEY_ESCAPE):
		_desk.document.edit("Name Lane", _desk.draft.name_lane.bind(_named_lane, _lane_name.text))
