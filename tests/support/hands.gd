## Sends input the way the system does, so that it passes through emulation, actions and controls.
## Positions are in the root's canvas.

static func key(code, pressed):
	var event = InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.pressed = pressed
	_send(event)


static func tap_key(code):
	key(code, true)
	key(code, false)


static func pad(button, pressed):
	var event = InputEventJoypadButton.new()
	event.button_index = button
	event.pressed = pressed
	_send(event)


static func tap_pad(button):
	pad(button, true)
	pad(button, false)


static func mouse(at, pressed, button = MOUSE_BUTTON_LEFT):
	var event = InputEventMouseButton.new()
	event.position = _to_window(at)
	event.button_index = button
	event.pressed = pressed
	_send(event)


static func click(control):
	mouse(control.get_global_rect().get_center(), true)
	mouse(control.get_global_rect().get_center(), false)


static func touch(finger, at, pressed, canceled = false):
	var event = InputEventScreenTouch.new()
	event.index = finger
	event.position = _to_window(at)
	event.pressed = pressed
	event.canceled = canceled
	_send(event)


static func drag(finger, to):
	var event = InputEventScreenDrag.new()
	event.index = finger
	event.position = _to_window(to)
	_send(event)


static func _to_window(at):
	return Engine.get_main_loop().root.get_final_transform() * at


static func _send(event):
	Input.parse_input_event(event)
	Input.flush_buffered_events()
