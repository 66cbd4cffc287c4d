extends Control
## The addon's calibration scene, in the look of the games.

## What the settings need to carry on where they were.
var back_properties: Dictionary[StringName, Variant] = {}


func _ready() -> void:
	Stage.dress_buttons(self)


func _on_closed() -> void:
	Stage.go(Stage.SETTINGS, back_properties)
