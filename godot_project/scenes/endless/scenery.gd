@tool
extends ColorRect
## A landscape at night, with embers that rise and a glow that keeps the beat.

const Palette := preload("palette.gd")

## The beat to follow.
@export var conductor: Conductor
## Its colours and its landscape.
@export var palette: Palette


func _process(_delta: float) -> void:
	var view: ShaderMaterial = material
	view.set_shader_parameter(&"extent", size)
	for property: StringName in [&"landscape", &"sky", &"horizon", &"ground", &"text", &"accent"]:
		view.set_shader_parameter(property, palette.get(property))
	if not Engine.is_editor_hint() and conductor != null:
		view.set_shader_parameter(&"beat", conductor.get_beat())
