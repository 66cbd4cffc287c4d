## Draws tongues of fire and soft light. A flame is 100 units tall and stands on its origin.

const _STEPS: int = 9
const _GLOW: Texture2D = preload("glow.tres")


## Draws a drop of fire that fills [param size], from [param foot] up. Its tip bends sideways by
## [param lean] and ripples with [param time]. [param colors] are those at heights 0 and 100.
static func draw_tongue(
	on: CanvasItem, foot: Vector2, size: Vector2, lean: float, time: float, colors: PackedColorArray
) -> void:
	var points: PackedVector2Array = []
	var shades: PackedColorArray = []
	for step: int in _STEPS * 4:
		var along: float = 2.0 - absf(float(step) / _STEPS - 2.0)
		var unit: Vector2 = _edge(along) * Vector2(1.0 if step < _STEPS * 2 else -1.0, 1.0)
		var bend: float = unit.y ** 2 * (lean * unit.y + size.x * 0.09 * sin(time - unit.y * 6.0))
		var point: Vector2 = foot + Vector2(unit.x * size.x + bend, -unit.y * size.y)
		points.append(point)
		shades.append(colors[0].lerp(colors[1], -point.y / 100.0))
	on.draw_polygon(points, shades)
	# Polygons have no smooth edge of their own.
	points.append(points[0])
	shades.append(shades[0])
	on.draw_polyline_colors(points, shades, 1.0, true)


## Draws light that fades out at [param radius].
static func draw_glow(on: CanvasItem, center: Vector2, radius: float, color: Color) -> void:
	on.draw_texture_rect(_GLOW, Rect2(center, Vector2.ZERO).grow(radius), false, color)


# Two curves: the belly from 0 to 1, and on to the tip at 2.
static func _edge(along: float) -> Vector2:
	var hip: Vector2 = Vector2(0.5, 0.33)
	if along <= 1.0:
		return Vector2.ZERO.bezier_interpolate(Vector2(0.3, 0.0), Vector2(0.5, 0.12), hip, along)
	return hip.bezier_interpolate(Vector2(0.5, 0.64), Vector2(0.1, 0.7), Vector2.DOWN, along - 1.0)
