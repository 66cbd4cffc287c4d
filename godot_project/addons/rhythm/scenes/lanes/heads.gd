@tool
extends RefCounted
## Draws the ends of notes round the origin. Each behaviour has its own outline, so that no player
## needs to tell them by color.

const DIRECTIONS: Dictionary[String, Vector2] = {
	"up": Vector2.UP, "down": Vector2.DOWN, "left": Vector2.LEFT, "right": Vector2.RIGHT
}
const DARK: Color = Color("140a24")
const SPIKES: int = 8

var _canvas: Control
var _box: StyleBoxFlat = StyleBoxFlat.new()


func _init(canvas: Control) -> void:
	_canvas = canvas


## Draws a note's head. [param extent] is the size of a plain one.
func draw_head(note: RhythmNoteView, extent: Vector2, color: Color) -> void:
	match note.behavior:
		RhythmNoteKind.BEHAVIOR_AVOID:
			_draw_mines(note.width, extent, color)
		RhythmNoteKind.BEHAVIOR_CATCH:
			_draw_diamond(extent * Vector2(0.42, 0.55), color)
		RhythmNoteKind.BEHAVIOR_LIFT:
			_draw_pill(extent, Color(DARK, color.a), color, 4)
			_draw_diamond(Vector2(0.7, 1.0) * extent.y, color, true)
		RhythmNoteKind.BEHAVIOR_ROLL:
			_draw_gem(extent, color)
			if note.hits > 0 or note.ticks > 0:
				var count: int = maxi(note.hits - note.ticks, 0) if note.hits else note.ticks
				_draw_badge(str(count), extent, color)
		RhythmNoteKind.BEHAVIOR_DOUBLE:
			_draw_pill(extent * Vector2(1.08, 1.9), Color(DARK, color.a), color.lightened(0.8), 3)
			_draw_gem(extent * Vector2(0.94, 1.15), color)
			_draw_badge("×2", extent, color)
		RhythmNoteKind.BEHAVIOR_SCRIPTED:
			_draw_pill(extent, Color(DARK, color.a), color, 2)
			_draw_badge("?", extent, color)
		_:
			_draw_gem(extent, color)
			if note.behavior == RhythmNoteKind.BEHAVIOR_FLICK and note.body.is_empty():
				_draw_arrows(note, extent, color)


## Draws the far end of a note that has a length.
func draw_tail(note: RhythmNoteView, extent: Vector2, color: Color) -> void:
	if color.a <= 0.0:
		return
	if note.behavior == RhythmNoteKind.BEHAVIOR_FLICK:
		_draw_gem(extent, color)
		_draw_arrows(note, extent, color)
	else:
		_draw_gem(extent * Vector2(1.0 - 0.38 / note.width, 0.55), color)


func _draw_gem(extent: Vector2, color: Color) -> void:
	_draw_pill(extent, color, color.lightened(0.55), 2)
	var shine: Vector2 = extent * Vector2(0.64, 0.3)
	_draw_pill(shine, color.lightened(0.9), Color.TRANSPARENT, 0)


func _draw_pill(extent: Vector2, fill: Color, edge: Color, edge_width: int) -> void:
	_box.bg_color = fill
	_box.border_color = edge
	_box.shadow_color = Color(fill, 0.3 * fill.a)
	_box.shadow_size = 16 if edge_width > 0 else 0
	_box.set_border_width_all(edge_width)
	_box.set_corner_radius_all(int(extent.y / 2.0))
	_canvas.draw_style_box(_box, Rect2(-extent / 2.0, extent))


func _draw_shape(corners: PackedVector2Array, fill: Color, edge: Color) -> void:
	_canvas.draw_colored_polygon(corners, fill)
	corners.append(corners[0])
	_canvas.draw_polyline(corners, edge, 2.0, true)


func _draw_diamond(reach: Vector2, color: Color, only_top: bool = false) -> void:
	var corners: PackedVector2Array = [Vector2.LEFT, Vector2.UP, Vector2.RIGHT]
	if not only_top:
		corners.append(Vector2.DOWN)
	var size: Transform2D = Transform2D(0.0, reach.max(Vector2.ONE), 0.0, Vector2.ZERO)
	_draw_shape(size * corners, color, color.lightened(0.7))
	_draw_shape(size.scaled(Vector2(0.4, 0.4)) * corners, color.lightened(0.9), Color.TRANSPARENT)


func _draw_mines(count: int, extent: Vector2, color: Color) -> void:
	var radius: float = clampf(extent.x / count / 2.0, 2.0, extent.y * 1.15)
	for mine: int in count:
		var center: Vector2 = Vector2(extent.x * ((mine + 0.5) / count - 0.5), 0.0)
		var corners: PackedVector2Array = []
		for corner: int in SPIKES * 2:
			var reach: float = radius * (0.62 if corner % 2 else 1.0)
			corners.append(center + Vector2.from_angle(corner * PI / SPIKES) * reach)
		_canvas.draw_circle(center, radius * 1.1, Color(color, color.a * 0.16), true, -1.0, true)
		_draw_shape(corners, Color(DARK, color.a), color)
		for slant: Vector2 in [Vector2(0.25, 0.25) * radius, Vector2(0.25, -0.25) * radius]:
			_canvas.draw_line(center - slant, center + slant, color.lightened(0.3), 4.0, true)


# A flick in any direction points up.
func _draw_arrows(note: RhythmNoteView, extent: Vector2, color: Color) -> void:
	var way: Vector2 = DIRECTIONS.get(str(note.data.get("direction")).to_lower(), Vector2.UP)
	var unit: float = extent.y * 0.55
	for step: float in [-0.5, 0.5]:
		var center: Vector2 = Vector2(0.0, -extent.y * 1.5) + way * step * unit * 1.15
		var wing: Vector2 = way.orthogonal() * unit * (1.6 if way.x == 0.0 else 1.1)
		var back: Vector2 = center - way * unit * 0.5
		var points: PackedVector2Array = [back - wing, center + way * unit * 0.5, back + wing]
		_canvas.draw_polyline(points, color.lightened(0.45 + step * 0.8), unit * 0.42, true)


func _draw_badge(text: String, extent: Vector2, color: Color) -> void:
	var radius: float = extent.y * 0.78
	_canvas.draw_circle(Vector2.ZERO, radius, Color(DARK, color.a), true, -1.0, true)
	_canvas.draw_circle(Vector2.ZERO, radius, color.lightened(0.5), false, 2.0, true)
	var font: Font = _canvas.get_theme_default_font()
	var font_size: int = int(radius * 1.1)
	var corner: Vector2 = Vector2(-radius * 2.0, font_size * 0.36)
	var ink: Color = Color(Color.WHITE, color.a)
	_canvas.draw_string(
		font, corner, text, HORIZONTAL_ALIGNMENT_CENTER, radius * 4.0, font_size, ink
	)
