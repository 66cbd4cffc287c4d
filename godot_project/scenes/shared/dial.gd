@tool
extends Control
## A ring of ticks that lights up clockwise. Tint it with [member CanvasItem.self_modulate].

const TICKS: int = 72

## How much of the ring is lit.
@export_range(0.0, 1.0) var share: float = 0.75:
	set(value):
		share = value
		queue_redraw()


func _draw() -> void:
	var center: Vector2 = size / 2.0
	var radius: float = minf(center.x, center.y)
	draw_circle(center, radius * 0.79, Color(1, 1, 1, 0.06), true, -1.0, true)
	draw_circle(center, radius * 0.79, Color(1, 1, 1, 0.5), false, 1.5, true)
	for tick: int in TICKS:
		var ray: Vector2 = Vector2.UP.rotated(TAU * tick / TICKS) * radius
		var color: Color = Color(1, 1, 1, 1.0 if tick < share * TICKS else 0.15)
		draw_line(center + ray * 0.86, center + ray, color, radius * 0.035, true)
