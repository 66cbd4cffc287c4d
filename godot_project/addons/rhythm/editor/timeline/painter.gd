@tool
extends RefCounted
## Draws the part of the chart that the camera sees.

const BeatPainter := preload("beat_painter.gd")
const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")
const MarkPainter := preload("mark_painter.gd")
const NotePainter := preload("note_painter.gd")
const Palette := preload("palette.gd")
const Pen := preload("pen.gd")
const WavePainter := preload("wave_painter.gd")

## In pixels at an editor scale of 1.
const LINE_GAP: float = 7.0

var pen: Pen
var palette: Palette
var marks: MarkPainter
var notes: NotePainter

var _beats: BeatPainter
var _waves: WavePainter
var _canvas: Control
var _camera: Camera
var _desk: Desk


func _init(canvas: Control = null, camera: Camera = null, desk: Desk = null) -> void:
	_canvas = canvas
	_camera = camera
	_desk = desk
	pen = Pen.new(canvas, camera)
	palette = pen.palette
	marks = MarkPainter.new(pen, camera, desk)
	notes = NotePainter.new(pen, camera, desk)
	_beats = BeatPainter.new(pen, camera, desk)
	_waves = WavePainter.new(pen, camera, desk)


## Leaves the canvas in the camera's space.
func paint() -> void:
	_canvas.draw_rect(Rect2(Vector2.ZERO, _canvas.size), palette.strip)
	_canvas.draw_set_transform_matrix(_camera.to_screen)
	_canvas.draw_rect(_camera.lanes, palette.paper)
	for lane: int in range(1, _camera.lane_count, 2):
		_canvas.draw_rect(_camera.get_lane_row(lane), palette.wash(0.04))
	_waves.paint()
	_paint_grid()
	_beats.paint()
	if _desk.has_range():
		var beats: PackedFloat64Array = _desk.get_range()
		pen.shade(_x_of(beats[0]), _x_of(beats[1]), 0.0, Color(palette.accent, 0.16))
	marks.paint()
	notes.paint()
	_paint_cursor()
	_paint_gutter()


func _paint_grid() -> void:
	var gap: float = LINE_GAP * _camera.unit * _camera.seconds_per_pixel
	var grid: Dictionary = _desk.draft.get_grid(_camera.left, _camera.get_right(), gap)
	var top: float = _camera.lanes.position.y
	var in_lanes: Transform2D = _camera.get_transform(top, _camera.lanes.size.y)
	pen.lines(in_lanes * (grid.parts as PackedVector2Array), palette.wash(0.07), _camera.hair)
	pen.lines(in_lanes * (grid.beats as PackedVector2Array), palette.wash(0.2), _camera.hair)
	var bars: PackedVector2Array = grid.bars
	bars = _camera.get_transform(0.0, _camera.size.y) * bars
	pen.lines(bars, palette.wash(0.16 if grid.beats.is_empty() else 0.5), _camera.hair)
	var free_from: float = -INF
	for index: int in grid.numbers.size():
		if bars[2 * index].x >= free_from:
			free_from = _write_bar(grid.numbers[index], bars[2 * index].x)
	if _desk.song.stream != null:
		var outside := Color(palette.strip, 0.6)
		pen.shade(-INF, _camera.x_of(0.0), top, outside)
		pen.shade(_camera.x_of(_desk.song.length), INF, top, outside)


# Its number, and its time beside that. Returns where they end.
func _write_bar(bar: int, x: float) -> float:
	var number: String = str(bar + 1)
	var tenths: int = roundi(_desk.draft.beat_to_time(_desk.draft.bar_to_beat(bar)) * 10.0)
	var minutes: int = floori(absi(tenths) / 600.0)
	var clock: String = (
		"%s%d:%04.1f" % ["-" if tenths < 0 else "", minutes, absi(tenths) % 600 / 10.0]
	)
	var room: Rect2 = pen.get_room(number, x, _camera.ruler)
	pen.write(number, room, palette.wash(0.9))
	if _camera.is_vertical:
		room = room.grow_side(SIDE_TOP, -pen.measure("000"))
	else:
		room = pen.get_room(clock, room.end.x, _camera.ruler)
	pen.write(clock, room, palette.wash(0.5))
	return room.end.x + LINE_GAP * _camera.unit


func _paint_cursor() -> void:
	var unit: float = _camera.unit
	var x: float = _camera.x_of(_desk.get_time())
	var color: Color = palette.accent
	_canvas.draw_line(Vector2(x, 0.0), Vector2(x, _camera.size.y), color, 2.0 * unit)
	if x > 0.0 and x < _camera.size.x:
		var arrow: PackedVector2Array = [Vector2(-6, 0), Vector2(6, 0), Vector2(0, 8)]
		var placed: PackedVector2Array = (
			Transform2D(0.0, Vector2.ONE * unit, 0.0, Vector2(x, 0)) * arrow
		)
		_canvas.draw_colored_polygon(placed, color)
	if is_nan(_desk.playhead) and _canvas.has_focus():
		notes.paint_ghost(_desk.cursor, _desk.lane, color)


func _paint_gutter() -> void:
	_canvas.draw_rect(Rect2(0.0, 0.0, _camera.lanes.position.x, _camera.size.y), palette.strip)
	marks.paint_gutter()
	_waves.paint_gutter()
	var names: PackedStringArray = _desk.draft.get_lane_names()
	# Where the lanes are too narrow for their numbers, only every few have one.
	var needed: float = pen.measure("0") if _camera.is_vertical else float(palette.font_size)
	var stride: int = ceili(needed / _camera.lane_height)
	for lane: int in range(0, mini(_camera.lane_count, names.size()), stride):
		var text: String = ("%d %s" % [lane, names[lane]]).strip_edges()
		var color: Color = palette.accent if lane == _desk.lane else palette.wash(0.7)
		var box: Rect2 = _camera.get_gutter(_camera.get_lane_row(lane))
		var spare: float = _camera.lane_height * (stride - 1) / 2.0
		pen.write(text, box.grow_individual(0, spare, 0, spare), color, _camera.is_vertical)


func _x_of(beat: float) -> float:
	return _camera.x_of(_desk.draft.beat_to_time(beat))
