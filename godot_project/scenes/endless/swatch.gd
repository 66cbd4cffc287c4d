@tool
extends Button
## A button that shows one of the themes as a small flame in its sky.

const FlameShape := preload("flame_shape.gd")
const Palette := preload("palette.gd")

## The theme that it stands for.
@export var sample: Palette


func _draw() -> void:
	var radius: float = size.y * (0.46 if button_pressed else 0.38)
	draw_circle(size / 2.0, radius, sample.horizon.lerp(sample.sky, 0.4), true, -1.0, true)
	draw_circle(size / 2.0, radius, sample.accent, false, 4.0 if button_pressed else 1.5, true)
	draw_set_transform(size / 2.0 + Vector2(0, radius * 0.55), 0.0, Vector2.ONE * radius * 0.012)
	var colors: PackedColorArray = [sample.flame_inner, sample.flame_outer]
	FlameShape.draw_tongue(self, Vector2.ZERO, Vector2(72, 100), 0.0, 0.0, colors)
