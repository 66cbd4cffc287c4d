extends "res://scenes/settings/slider_row.gd"
## The note speed's slider. The bracket keys move it too, even while it is hidden.

const Layout := preload("layout.gd")

const KEY_STEPS: Dictionary[Key, int] = {KEY_BRACKETLEFT: -1, KEY_BRACKETRIGHT: 1}


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not Layout.ACTIONS.any(event.is_action):
		_on_step_pressed(KEY_STEPS.get(event.physical_keycode, 0))
