extends Control
## The addon's calibration scene, in the look of the games.

## The scene to go back to.
var back_path: String = Stage.TITLE
## What that scene needs to carry on where it was.
var back_properties: Dictionary[StringName, Variant] = {}


func _ready() -> void:
	Stage.dress_buttons(self)


func _on_closed() -> void:
	Stage.go(back_path, back_properties)
