@tool
extends Control
## A row of small flames, one for each life. A long row becomes one flame and a number.

const FlameShape := preload("flame_shape.gd")
const Palette := preload("palette.gd")

const LONGEST_ROW: int = 6
const STRIDE: float = 30.0

## Its colours.
@export var palette: Palette
## The lives at the start.
@export var most: int = 3
## The lives that are left.
@export var left: int = 3


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if most > LONGEST_ROW:
		var font: Font = get_theme_font(&"font", &"Heading")
		draw_string(font, Vector2(34, 30), "×%d" % left, HORIZONTAL_ALIGNMENT_LEFT, -1, 30)
	for life: int in most if most <= LONGEST_ROW else 1:
		var colors: PackedColorArray = [palette.flame_inner, palette.flame_outer]
		if life >= left:
			colors.fill(palette.sky.lerp(palette.text, 0.2))
		draw_set_transform(Vector2(13.0 + life * STRIDE, 34.0), 0.0, Vector2.ONE * 0.32)
		var time: float = Time.get_ticks_msec() * 0.006 * float(life < left) + life
		FlameShape.draw_tongue(self, Vector2.ZERO, Vector2(74, 100), 0.0, time, colors)
