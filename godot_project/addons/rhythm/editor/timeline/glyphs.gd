@tool
extends RefCounted
## The shape of each behavior of note, for the timeline and the palette of kinds.

const Palette := preload("palette.gd")

## On the screen.
const DIRECTIONS: Dictionary[String, Vector2] = {
	"up": Vector2.UP, "down": Vector2.DOWN, "left": Vector2.LEFT, "right": Vector2.RIGHT
}
## The corners of each outline, as x and y in turn, from -1 to 1. Time runs along x.
const BAR: PackedFloat32Array = [-0.5, -1, 0.5, -1, 0.5, 1, -0.5, 1]
const DIAMOND: PackedFloat32Array = [0, -1, 0.8, 0, 0, 1, -0.8, 0]
const WEDGE: PackedFloat32Array = [-0.5, -1, 1, 0, -0.5, 1]
const HEXAGON: PackedFloat32Array = [0, -1, 0.87, -0.5, 0.87, 0.5, 0, 1, -0.87, 0.5, -0.87, -0.5]
const ARROW: PackedFloat32Array = [1.1, 0, 0, 1, 0, 0.4, -1, 0.4, -1, -0.4, 0, -0.4, 0, -1]
const SPARK: PackedFloat32Array = [
	1.2, 0, 0.3, 0.3, 0, 1.2, -0.3, 0.3, -1.2, 0, -0.3, -0.3, 0, -1.2, 0.3, -0.3
]


## [param place] takes a shape of radius 1 to the canvas. A flick points along [param direction]
## there, or every way if that is zero.
static func draw(
	canvas: CanvasItem,
	behavior: int,
	place: Transform2D,
	color: Color,
	direction: Vector2 = Vector2.ZERO
) -> void:
	var radius: float = place.x.length()
	match behavior:
		RhythmNoteKind.BEHAVIOR_AVOID:
			canvas.draw_circle(place.origin, radius, Palette.ON_MARK)
			canvas.draw_circle(place.origin, radius, color, false, radius / 6.0, true)
			for arm: Vector2 in [Vector2(0.5, 0.5), Vector2(0.5, -0.5)]:
				canvas.draw_line(place * arm, place * -arm, color, radius / 4.0, true)
		RhythmNoteKind.BEHAVIOR_CATCH:
			_fill(canvas, DIAMOND, place, color)
		RhythmNoteKind.BEHAVIOR_LIFT:
			_fill(canvas, WEDGE, place, color)
		RhythmNoteKind.BEHAVIOR_FLICK:
			var turned: Transform2D = place.rotated_local(direction.angle())
			_fill(canvas, ARROW if direction else SPARK, turned, color)
		RhythmNoteKind.BEHAVIOR_ROLL:
			canvas.draw_circle(place.origin, radius, color, true, -1.0, true)
		RhythmNoteKind.BEHAVIOR_DOUBLE:
			for side: float in [-0.45, 0.45]:
				var half: Transform2D = place.translated_local(Vector2(side, 0.0))
				_fill(canvas, BAR, half.scaled_local(Vector2(0.7, 1.0)), color)
		RhythmNoteKind.BEHAVIOR_SCRIPTED:
			_fill(canvas, HEXAGON, place, color)
		_:
			_fill(canvas, BAR, place, color)


static func _fill(
	canvas: CanvasItem, corners: PackedFloat32Array, place: Transform2D, color: Color
) -> void:
	var points := PackedVector2Array()
	for index: int in range(0, corners.size(), 2):
		points.append(place * Vector2(corners[index], corners[index + 1]))
	canvas.draw_colored_polygon(points, color)
	points.append(points[0])
	canvas.draw_polyline(points, Palette.ON_MARK, 1.0, true)
