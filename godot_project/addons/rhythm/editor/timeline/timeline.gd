@tool
extends Control
## The lanes over the waveform. It takes the mouse and the keys, and passes them on.

## A key went down or came up while it had the focus.
signal key_sent(event: InputEventKey)

const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")
const Gestures := preload("gestures.gd")
const Painter := preload("painter.gd")

## In pixels at an editor scale of 1.
const WHEEL_STEP: float = 80.0
const PAN_STEP: float = 16.0
const WHEEL_ZOOM: float = 1.25
## Widths of the view in a second, for each width that a drag is past its edge.
const EDGE_SPEED: float = 10.0
const WHEELS: Dictionary[MouseButton, float] = {
	MOUSE_BUTTON_WHEEL_UP: -1.0,
	MOUSE_BUTTON_WHEEL_LEFT: -1.0,
	MOUSE_BUTTON_WHEEL_DOWN: 1.0,
	MOUSE_BUTTON_WHEEL_RIGHT: 1.0,
}

var camera := Camera.new()
var gestures: Gestures

var _desk: Desk
var _painter: Painter
var _pointer := Vector2.INF


func _process(delta: float) -> void:
	if not _is_showing():
		return
	if gestures.is_active():
		var past: float = _pointer.x - clampf(_pointer.x, camera.lanes.position.x, size.x)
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
		_painter.paint_ghost(gestures.snap_at(_pointer), camera.lane_at(_pointer.y), faint)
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
	if event is InputEventMouseButton:
		_take_button(event)
	elif event is InputEventMouseMotion:
		_take_motion(event)
	elif event is InputEventPanGesture:
		camera.scroll((event.delta.x + event.delta.y) * PAN_STEP * camera.unit)
	elif event is InputEventMagnifyGesture:
		camera.zoom(event.factor, event.position.x)
	accept_event()


func set_up(desk: Desk) -> void:
	_desk = desk
	_painter = Painter.new(self, camera, desk)
	_painter.palette.read(self)
	gestures = Gestures.new(desk, camera)
	camera.set_unit(EditorInterface.get_editor_scale())
	custom_minimum_size *= camera.unit
	desk.edited.connect(_fit)
	desk.changed.connect(queue_redraw)
	desk.revealed.connect(camera.reveal)


## Zooms about the cursor, or to the whole song for 0.
func zoom(factor: float) -> void:
	camera.zoom(factor, clampf(camera.x_of(_desk.get_time()), 0.0, size.x))


func _is_showing() -> bool:
	return _desk != null and _desk.document != null and is_visible_in_tree()


func _fit() -> void:
	if _desk.document != null:
		camera.fit(size, _desk.document.chart.lane_count, _desk.get_start(), _desk.get_end())


func _would_draw() -> bool:
	var is_idle: bool = _desk.mouse_tool == Desk.Tool.DRAW and not gestures.is_active()
	return is_idle and camera.lanes.has_point(_pointer) and gestures.find_note(_pointer) < 0


func _get_flag(at: Vector2) -> Dictionary:
	for flag: Rect2 in _painter.flags:
		if flag.has_point(at):
			return _painter.flags[flag]
	return {}


func _take_key(event: InputEventKey) -> void:
	var is_modifier: bool = event.keycode in [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META]
	if gestures.is_active() and event.pressed and not is_modifier:
		gestures.release(event.keycode != KEY_ESCAPE)
		if event.keycode == KEY_ESCAPE:
			accept_event()
			return
	key_sent.emit(event)


func _take_button(event: InputEventMouseButton) -> void:
	_pointer = event.position
	if WHEELS.has(event.button_index):
		var turn: float = WHEELS[event.button_index] * (event.factor if event.factor else 1.0)
		if event.pressed and event.is_command_or_control_pressed():
			camera.zoom(pow(WHEEL_ZOOM, -turn), event.position.x)
		elif event.pressed:
			camera.scroll(turn * WHEEL_STEP * camera.unit)
	elif event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		gestures.release()
		if event.pressed and event.position.x >= camera.lanes.position.x:
			grab_focus()
			gestures.press(event, _get_flag(event.position))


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
	var note: int = gestures.find_note(_pointer)
	if _desk.mouse_tool == Desk.Tool.GRID and camera.lanes.has_point(_pointer):
		return CURSOR_HSIZE
	if note >= 0:
		return CURSOR_HSIZE if gestures.is_on_tail(_pointer, note) else CURSOR_MOVE
	return CURSOR_POINTING_HAND if _get_flag(_pointer) else CURSOR_ARROW
