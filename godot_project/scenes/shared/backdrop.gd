@tool
extends ColorRect
## A night sky that breathes with a conductor's beat.

## The beat to follow.
@export var conductor: Conductor
## How lively the sky is. A change is eased in.
@export_range(0.0, 1.0) var energy: float = 0.5
## How bright the ring in the middle is.
@export_range(0.0, 1.0) var eclipse: float = 1.0

@onready var _shown_energy: float = energy


func _process(delta: float) -> void:
	var sky: ShaderMaterial = material
	_shown_energy = move_toward(_shown_energy, energy, delta)
	sky.set_shader_parameter(&"extent", size)
	sky.set_shader_parameter(&"energy", _shown_energy)
	sky.set_shader_parameter(&"eclipse", eclipse)
	if not Engine.is_editor_hint() and conductor != null and conductor.is_playing():
		sky.set_shader_parameter(&"beat", conductor.get_beat())
