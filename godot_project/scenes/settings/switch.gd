extends CheckButton
## Turns one of the settings on and off.

## The entry of the settings.
@export var setting: String


func _ready() -> void:
	set_pressed_no_signal(Settings.get_value(setting))


func _toggled(is_on: bool) -> void:
	Settings.change(setting, is_on)
