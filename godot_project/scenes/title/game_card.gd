@tool
extends Button
## The title screen's button for one game. The node's name is the game's.

## The game at a glance.
@export var picture: Texture2D
## What it is, in a few words.
@export var line: String


func _ready() -> void:
	%Picture.texture = picture
	%Name.text = name
	%Line.text = line
