extends Node
## Turns any key, pad button, click or finger into one signal, sent as the input is handled.

## The player tapped.
signal tapped

## A control whose clicks are not taps.
@export var way_out: Control

## While it is off, input is left alone.
var is_listening: bool = false:
	set(value):
		is_listening = value
		_keys_down.clear()

# Some systems repeat a held key without marking it as an echo.
var _keys_down: Dictionary[Key, bool] = {}


func _input(event: InputEvent) -> void:
	if not is_listening or event.is_action(&"ui_cancel"):
		return
	if _is_tap(event):
		get_viewport().set_input_as_handled()
		tapped.emit()


func _is_tap(event: InputEvent) -> bool:
	if event is InputEventKey:
		var was_down: bool = _keys_down.get(event.physical_keycode, false)
		_keys_down[event.physical_keycode] = event.is_pressed()
		# A player who cannot hear the clicks reaches for these.
		var is_volume: bool = event.keycode in [KEY_VOLUMEUP, KEY_VOLUMEDOWN, KEY_VOLUMEMUTE]
		return event.is_pressed() and not (was_down or event.is_echo() or is_volume)
	if not event.is_pressed() or event.device == InputEvent.DEVICE_ID_EMULATION:
		return false
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	if is_click or event is InputEventScreenTouch:
		var at: Vector2 = way_out.make_input_local(event).position
		return not Rect2(Vector2.ZERO, way_out.size).has_point(at)
	return event is InputEventJoypadButton
