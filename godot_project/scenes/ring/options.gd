extends "res://scenes/shared/menu.gd"
## Ring's own settings: the picture, and the keys. Each change is saved at once.

const Setup := preload("setup.gd")

## The choice that the menu gets back.
var setup: Setup = Setup.new()


func _ready() -> void:
	first_focus = %Qualities.get_node(Settings.get_value("ring_quality").capitalize())
	first_focus.button_pressed = true
	super()


func _on_quality_pressed(quality: String) -> void:
	Settings.change("ring_quality", quality)


func _on_settings_pressed() -> void:
	Stage.visit(Stage.SETTINGS, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Setup.MENU, {&"setup": setup})
