@tool
extends "part_painter.gd"
## Draws the notes: the plain ones all at once, and each of the others in its own shape.

const Glyphs := preload("glyphs.gd")
const NoteShape := preload("note_shape.gd")

## In pixels at an editor scale of 1.
const NOTE_WIDTH: float = 11.0
const GLYPH_RADIUS: float = 12.0
const HANDLE_RADIUS: float = 4.0
const ROLL_STRIPE: float = 9.0

var _glyphs := Glyphs.new()


func paint() -> void:
	var per_pixel: float = _camera.seconds_per_pixel
	# Notes grow thinner as the view widens, and only one is drawn where several would coincide.
	var width: float = clampf(0.12 / per_pixel, 3.0 * _camera.unit, NOTE_WIDTH * _camera.unit)
	var notes: Dictionary = _desk.draft.get_notes(
		_camera.left - width * per_pixel,
		_camera.get_right() + width * per_pixel,
		per_pixel * width / 3,
		_camera.get_note_share(),
		Palette.DIVISIONS
	)
	if not notes.heads.is_empty():
		_paint_plain(notes, width)
	var selection: PackedInt32Array = _desk.draft.get_selection()
	for index: int in notes.shaped.size():
		var note: int = notes.shaped[index]
		var is_selected: bool = selection.bsearch(note) != selection.bsearch(note, false)
		_paint_shaped(note, notes.shaped_colors[index], width, is_selected)
	if selection.size() == 1 and _desk.mouse_tool != Desk.Tool.GRID:
		_paint_handles(NoteShape.new(_desk, _camera, selection[0]))


## The outline of a note that is not there yet.
func paint_ghost(beat: float, lane: int, color: Color) -> void:
	var size := Vector2(NOTE_WIDTH * _camera.unit, _camera.lane_height * _camera.get_note_share())
	var center := Vector2(_camera.x_of(_desk.draft.beat_to_time(beat)), _camera.y_of(lane + 0.5))
	var outline: Rect2 = Rect2(center - size / 2.0, size).grow(3.0 * _camera.unit)
	if center.x >= _camera.lanes.position.x:
		_pen.canvas.draw_rect(outline, color, false, _camera.hair)


func _paint_plain(notes: Dictionary, width: float) -> void:
	var unit: float = _camera.unit
	var to_pixels: Transform2D = _camera.get_transform(
		_camera.lanes.position.y, _camera.lane_height
	)
	to_pixels.origin.x -= width
	if not notes.holds.is_empty():
		var holds: PackedVector2Array = to_pixels * (notes.holds as PackedVector2Array)
		var thickness: float = _camera.lane_height * _camera.get_note_share() / 2.0
		_pen.canvas.draw_multiline_colors(holds, notes.hold_colors, thickness)
	var heads: PackedVector2Array = to_pixels * (notes.heads as PackedVector2Array)
	var selected: PackedVector2Array = to_pixels * (notes.selected as PackedVector2Array)
	_pen.lines(heads, Color(Palette.ON_MARK, 0.7), width + 2.0 * unit)
	for rise: float in [-3.0 * unit, 3.0 * unit]:
		var outline: PackedVector2Array = Transform2D(0.0, Vector2(0.0, rise)) * selected
		_pen.lines(outline, _pen.palette.ink, width + 6.0 * unit)
	_pen.canvas.draw_multiline_colors(heads, notes.head_colors, width)


func _paint_shaped(note: int, beat_color: Color, width: float, is_selected: bool) -> void:
	var unit: float = _camera.unit
	var shape := NoteShape.new(_desk, _camera, note)
	var color: Color = beat_color
	if shape.kind != null:
		color = Palette.get_kind_color(shape.kind, _desk.kinds)
	var half := Vector2(width / 2.0, shape.reach.y)
	var head := Rect2(shape.spine[0] - half, 2.0 * half)
	var radius: float = minf(GLYPH_RADIUS / NOTE_WIDTH * width, _camera.lane_height * 0.48)
	var is_flick: bool = shape.behavior == RhythmNoteKind.BEHAVIOR_FLICK
	var is_tap: bool = shape.behavior == RhythmNoteKind.BEHAVIOR_TAP
	_paint_body(shape, color)
	# The flick of a hold is at its tail.
	var has_bar: bool = is_tap or is_flick and shape.length > 0.0
	if has_bar:
		_pen.canvas.draw_rect(head.grow(unit), Color(Palette.ON_MARK, 0.7))
		_pen.canvas.draw_rect(head, color)
	elif shape.width > 1:
		_pen.canvas.draw_rect(
			head.grow_individual(-width / 5, 0, -width / 5, 0), Color(color, 0.55)
		)
	if not is_tap:
		var way: Vector2 = Glyphs.DIRECTIONS.get(shape.get_direction(), Vector2.ZERO)
		var place := Transform2D(0.0, Vector2.ONE * radius, 0.0, shape.spine[-1 if is_flick else 0])
		_glyphs.draw(
			_pen.canvas, shape.behavior, place, color, _camera.to_screen.basis_xform_inv(way)
		)
	var glyph: Rect2 = Rect2(shape.spine[0], Vector2.ZERO).grow(radius)
	if is_selected:
		var outline: Rect2 = (head if has_bar else head.merge(glyph)).grow(2.0 * unit)
		_pen.canvas.draw_rect(outline, _pen.palette.ink, false, 2.0 * unit)
	if shape.behavior == RhythmNoteKind.BEHAVIOR_ROLL and shape.get_hits() > 0:
		_pen.write(str(shape.get_hits()), glyph, Palette.ON_MARK, true)
	elif shape.kind == null and width >= NOTE_WIDTH * unit:
		# With no color or shape of its own, only a word tells it from a plain note.
		var text: String = _desk.document.chart.get_note_kind(note).left(12)
		if text or shape.data:
			text = text if text else "{ }"
			_pen.write(text, _pen.get_room(text, head.end.x, head), _pen.palette.ink)


func _paint_body(shape: NoteShape, color: Color) -> void:
	var edge: Vector2 = shape.reach
	edge.y -= _camera.lane_height * _camera.get_note_share() / 4.0
	for index: int in range(1, shape.spine.size()):
		var from: Vector2 = shape.spine[index - 1]
		var to: Vector2 = shape.spine[index]
		var corners: PackedVector2Array = [from - edge, to - edge, to + edge, from + edge]
		_pen.canvas.draw_primitive(corners, [Color(color, 0.5)], [])
	if shape.behavior == RhythmNoteKind.BEHAVIOR_ROLL and shape.path.is_empty():
		var step: float = ROLL_STRIPE * _camera.unit
		var x: float = (
			shape.spine[0].x if shape.spine[0].x > 0.0 else fposmod(shape.spine[0].x, step)
		)
		var stripes := PackedVector2Array()
		while x < minf(shape.spine[-1].x, _camera.size.x):
			var middle := Vector2(x, shape.spine[0].y)
			stripes.append_array([middle - edge, middle + edge])
			x += step
		_pen.lines(stripes, color, step / 3.0)


func _paint_handles(shape: NoteShape) -> void:
	var radius: float = HANDLE_RADIUS * _camera.unit
	for handle: Dictionary in shape.get_handles():
		var is_faint: bool = handle.type == NoteShape.Handle.NEW_POINT
		var fill: Color = _pen.palette.paper if is_faint else _pen.palette.accent
		_pen.canvas.draw_circle(handle.at, radius, fill)
		_pen.canvas.draw_circle(handle.at, radius, _pen.palette.ink, false, _camera.hair, true)
