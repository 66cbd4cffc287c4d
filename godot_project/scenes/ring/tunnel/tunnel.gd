extends TextureRect
## Runs the stages of the tunnel's shader, and shows their picture.
##
## It draws only when [method render] is called, so a game that stops calling marches nothing.

const Layout := preload("../layout.gd")

## The side of the square of pixels that one cone stands for, as in the shader.
const TILE: float = 10.0
## The ring and the notes are drawn up to this many times finer than the walls.
const PICTURE_FINENESS: float = 4.0
const BLOOM_LINES: float = 90.0

## The most pixels that the walls get along the window's shorter side.
@export var wall_lines: int = 720
## Whether the sponge is marched. The ring and the notes are drawn either way.
@export var has_walls: bool = true
## Whether a first pass finds each tile's starting distance.
@export var uses_cones: bool = true

@onready var _cones: SubViewport = %Cones
@onready var _walls: SubViewport = %Walls
@onready var _bloom: SubViewport = %Bloom
@onready var _picture: SubViewport = %Picture


func _ready() -> void:
	texture = _picture.get_texture()
	_material_of(_walls).set_shader_parameter(&"cones", _cones.get_texture())
	_material_of(_bloom).set_shader_parameter(&"walls", _walls.get_texture())
	_material_of(_picture).set_shader_parameter(&"walls", _walls.get_texture())
	_material_of(_picture).set_shader_parameter(&"bloom", _bloom.get_texture())


## Draws one frame, with these values for the shader's uniforms.
func render(uniforms: Dictionary[StringName, Variant]) -> void:
	if not get_rect().has_area():
		return
	_walls.size = _pixels_for(wall_lines)
	_cones.size = (Vector2(_walls.size) / TILE).ceil()
	_bloom.size = _pixels_for(BLOOM_LINES)
	_picture.size = _pixels_for(wall_lines * PICTURE_FINENESS)
	var stages: Array[SubViewport] = [_bloom, _picture]
	if has_walls:
		stages.append(_walls)
		if uses_cones:
			stages.append(_cones)
	for stage: SubViewport in stages:
		var shading: ShaderMaterial = _material_of(stage)
		shading.set_shader_parameter(&"extent", size / Layout.get_radius(size))
		shading.set_shader_parameter(&"wall_pixels", Vector2(_walls.size))
		shading.set_shader_parameter(&"has_walls", has_walls)
		shading.set_shader_parameter(&"uses_cones", uses_cones)
		for uniform: StringName in uniforms:
			shading.set_shader_parameter(uniform, uniforms[uniform])
		stage.render_target_update_mode = SubViewport.UPDATE_ONCE


## How many real pixels there are along the shorter side.
func get_screen_lines() -> float:
	return minf(size.x, size.y) * get_viewport().get_final_transform().get_scale().y


func _pixels_for(lines: float) -> Vector2i:
	var pixels: Vector2 = size / minf(size.x, size.y) * minf(lines, get_screen_lines())
	return pixels.round().maxf(2.0 * TILE)


func _material_of(stage: SubViewport) -> ShaderMaterial:
	return (stage.get_child(0) as CanvasItem).material
