@tool
extends RefCounted
## Draws the part of the chart that the camera sees.

const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")
const Figures := preload("../figures.gd")
const Palette := preload("palette.gd")

## In pixels at an editor scale of 1.
const NOTE_WIDTH: float = 11.0
const LINE_GAP: float = 7.0
const NUMBER_GAP: float = 30.0
const WAVE_STEP: float = 2.0
const MOST_KIND_LABELS: int = 60

var palette := Palette.new()
## Where each marker's flag was last drawn.
var flags: Dictionary[Rect2, Dictionary] = {}

var _canvas: Control
var _camera: Camera
var _desk: Desk


func _init(canvas: Control = null, camera: Camera = null, desk: Desk = null) -> void:
	_canvas = canvas
	_camera = camera
	_desk = desk


func paint() -> void:
	_canvas.draw_rect(Rect2(Vector2.ZERO, _canvas.size), palette.strip)
	_canvas.draw_rect(_camera.lanes, palette.paper)
	for lane: int in range(1, _camera.lane_count, 2):
		_canvas.draw_rect(_get_lane_rect(lane), palette.wash(0.03))
	_paint_waveform()
	_paint_grid()
	if _desk.has_range():
		var beats: PackedFloat64Array = _desk.get_range()
		_shade(_x_of(beats[0]), _x_of(beats[1]), 0.0, Color(palette.accent, 0.16))
	_paint_marks()
	_paint_notes()
	_paint_cursor()
	_paint_gutter()


## The outline of a note that is not there yet.
func paint_ghost(beat: float, lane: int, color: Color) -> void:
	var size := Vector2(NOTE_WIDTH * _camera.unit, _camera.lane_height * _camera.get_note_share())
	var center := Vector2(_x_of(beat), _camera.y_of(lane + 0.5))
	var outline: Rect2 = Rect2(center - size / 2.0, size).grow(3.0 * _camera.unit)
	if center.x >= _camera.lanes.position.x:
		_canvas.draw_rect(outline, color, false, _camera.hair)


func _paint_waveform() -> void:
	if not _desk.song.is_analyzed:
		return
	var pixels: float = WAVE_STEP * _camera.unit
	var seconds: float = pixels * _camera.seconds_per_pixel
	# Columns are tied to the song, so that the outline does not shimmer as it scrolls.
	var from: float = floorf(_camera.left / seconds) * seconds
	var count: int = ceili(_camera.lanes.size.x / pixels) + 1
	var peaks: PackedVector2Array = _desk.song.analyzer.get_waveform(
		from, from + count * seconds, count
	)
	var points := PackedVector2Array()
	points.resize(2 * count)
	for column: int in count:
		points[2 * column] = Vector2(column, peaks[column].x)
		points[2 * column + 1] = Vector2(column, peaks[column].y)
	var origin := Vector2(_camera.x_of(from) + pixels / 2.0, _camera.lanes.get_center().y)
	var to_pixels := Transform2D(0.0, Vector2(pixels, -0.48 * _camera.lanes.size.y), 0.0, origin)
	var strength: float = 0.4 if _desk.mouse_tool == Desk.Tool.GRID else 0.17
	_lines(to_pixels * points, palette.wash(strength), pixels)


func _paint_grid() -> void:
	var unit: float = _camera.unit
	var gap: float = LINE_GAP * unit * _camera.seconds_per_pixel
	var grid: Dictionary = _desk.draft.get_grid(_camera.left, _camera.get_right(), gap)
	var in_lanes: Transform2D = _camera.get_transform(
		_camera.lanes.position.y, _camera.lanes.size.y
	)
	_lines(in_lanes * (grid.parts as PackedVector2Array), palette.wash(0.07), _camera.hair)
	_lines(in_lanes * (grid.beats as PackedVector2Array), palette.wash(0.2), _camera.hair)
	var bars: PackedVector2Array = grid.bars
	bars = _camera.get_transform(0.0, _canvas.size.y) * bars
	_lines(bars, palette.wash(0.16 if grid.beats.is_empty() else 0.5), _camera.hair)
	var free_from: float = -INF
	for index: int in grid.numbers.size():
		var x: float = bars[2 * index].x
		if x >= free_from:
			_write(str(grid.numbers[index] + 1), x + 4.0 * unit, _camera.ruler, palette.wash(0.8))
			free_from = x + NUMBER_GAP * unit
	if _desk.song.stream != null:
		var outside := Color(palette.strip, 0.6)
		_shade(-INF, _camera.x_of(0.0), _camera.lanes.position.y, outside)
		_shade(_camera.x_of(_desk.song.length), INF, _camera.lanes.position.y, outside)


func _paint_marks() -> void:
	var draft: RhythmChartDraft = _desk.draft
	var unit: float = _camera.unit
	var from: float = draft.time_to_beat(_camera.left)
	var to: float = draft.time_to_beat(_camera.get_right()) + Desk.SAME_BEAT
	var marks: Array[Dictionary] = draft.get_marks(from, to, 12 * unit * _camera.seconds_per_pixel)
	var free_from: float = -INF
	flags.clear()
	for index: int in marks.size():
		var mark: Dictionary = marks[index]
		var x: float = _x_of(mark.beat)
		var color: Color = Palette.MARKS[mark.type]
		var paused: float = mark.get("seconds", 0.0) * (-1.0 if mark.type == "delay" else 1.0)
		var other_x: float = x + paused / _camera.seconds_per_pixel
		_shade(minf(x, other_x), maxf(x, other_x), _camera.lanes.position.y, Color(color, 0.15))
		var top: float = _camera.marks.position.y + unit
		_canvas.draw_line(
			Vector2(x, top), Vector2(x, _canvas.size.y), Color(color, 0.7), _camera.hair
		)

		var text: String = _label(mark)
		var width: float = _measure(text) + 8.0 * unit
		var flag := Rect2(maxf(x, free_from), top, width, _camera.marks.size.y - 2.0 * unit)
		if index + 1 < marks.size() and marks[index + 1].beat != mark.beat:
			flag.size.x = clampf(_x_of(marks[index + 1].beat) - flag.position.x - unit, unit, width)
		free_from = flag.end.x + unit
		flags[flag] = mark
		_canvas.draw_rect(flag, color)
		_write(text, flag.position.x + 4.0 * unit, flag, Palette.ON_MARK)
		if mark == _desk.mark:
			_canvas.draw_rect(flag, palette.ink, false, 2.0 * unit)


func _paint_notes() -> void:
	var unit: float = _camera.unit
	var per_pixel: float = _camera.seconds_per_pixel
	# Notes grow thinner as the view widens, and only one is drawn where several would coincide.
	var width: float = clampf(0.12 / per_pixel, 3.0 * unit, NOTE_WIDTH * unit)
	var share: float = _camera.get_note_share()
	var from: float = _camera.left - width * per_pixel
	var notes: Dictionary = _desk.draft.get_notes(
		from,
		_camera.get_right() + width * per_pixel,
		per_pixel * width / 3,
		share,
		Palette.DIVISIONS
	)
	if notes.heads.is_empty():
		return
	var to_pixels: Transform2D = _camera.get_transform(
		_camera.lanes.position.y, _camera.lane_height
	)
	to_pixels.origin.x -= width
	if not notes.holds.is_empty():
		var holds: PackedVector2Array = to_pixels * (notes.holds as PackedVector2Array)
		_canvas.draw_multiline_colors(holds, notes.hold_colors, _camera.lane_height * share / 2.0)
	var heads: PackedVector2Array = to_pixels * (notes.heads as PackedVector2Array)
	var selected: PackedVector2Array = to_pixels * (notes.selected as PackedVector2Array)
	_lines(heads, Color(Palette.ON_MARK, 0.7), width + 2.0 * unit)
	for rise: float in [-3.0 * unit, 3.0 * unit]:
		_lines(Transform2D(0.0, Vector2(0.0, rise)) * selected, palette.ink, width + 6.0 * unit)
	_canvas.draw_multiline_colors(heads, notes.head_colors, width)

	var chart: RhythmChart = _desk.document.chart
	for note: int in notes.marked.slice(0, MOST_KIND_LABELS):
		var kind: String = chart.get_note_kind(note)
		var x: float = _camera.x_of(chart.get_note_time(note)) + width / 2.0 + 4.0 * unit
		var lane: Rect2 = _get_lane_rect(chart.get_note_lane(note))
		_write(kind.left(12) if kind else "{ }", x, lane, palette.ink)


func _paint_cursor() -> void:
	var unit: float = _camera.unit
	var x: float = _camera.x_of(_desk.get_time())
	var color: Color = palette.accent
	_canvas.draw_line(Vector2(x, 0.0), Vector2(x, _canvas.size.y), color, 2.0 * unit)
	if x > 0.0 and x < _canvas.size.x:
		var arrow: PackedVector2Array = [Vector2(-6, 0), Vector2(6, 0), Vector2(0, 8)]
		var placed: PackedVector2Array = (
			Transform2D(0.0, Vector2.ONE * unit, 0.0, Vector2(x, 0)) * arrow
		)
		_canvas.draw_colored_polygon(placed, color)
	if is_nan(_desk.playhead) and _canvas.has_focus():
		paint_ghost(_desk.cursor, _desk.lane, color)


func _paint_gutter() -> void:
	var width: float = _camera.lanes.position.x
	_canvas.draw_rect(Rect2(0.0, 0.0, width, _canvas.size.y), palette.strip)
	if _camera.lane_height < palette.font_size:
		return
	for lane: int in _camera.lane_count:
		var text: String = str(lane + 1)
		var color: Color = palette.accent if lane == _desk.lane else palette.wash(0.6)
		_write(text, (width - _measure(text)) / 2.0, _get_lane_rect(lane), color)


func _label(mark: Dictionary) -> String:
	match mark.type:
		"tempo":
			var meter: String = ", %d to a bar" % mark.beats_per_bar if mark.beats_per_bar else ""
			return "%s BPM%s" % [Figures.write(mark.bpm), meter]
		"speed":
			return "×%s" % Figures.write(mark.speed)
		"cue":
			return mark.name.left(24)
	return "%s %s s" % [mark.type.capitalize(), Figures.write(mark.seconds)]


func _x_of(beat: float) -> float:
	return _camera.x_of(_desk.draft.beat_to_time(beat))


func _get_lane_rect(lane: int) -> Rect2:
	return Rect2(0.0, _camera.y_of(lane), _canvas.size.x, _camera.lane_height)


func _lines(points: PackedVector2Array, color: Color, width: float) -> void:
	if not points.is_empty():
		_canvas.draw_multiline(points, color, width)


func _shade(from_x: float, to_x: float, top: float, color: Color) -> void:
	var from: float = maxf(from_x, 0.0)
	var width: float = minf(to_x, _canvas.size.x) - from
	if width > 0.0:
		_canvas.draw_rect(Rect2(from, top, width, _canvas.size.y - top), color)


func _measure(text: String) -> float:
	return palette.font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, palette.font_size).x


# At the middle of the row's height, and cut off at its end.
func _write(text: String, x: float, row: Rect2, color: Color) -> void:
	var font: Font = palette.font
	var size: int = palette.font_size
	var y: float = row.get_center().y + (font.get_ascent(size) - font.get_descent(size)) / 2.0
	var at: Vector2 = Vector2(x, y).round()
	if row.end.x - x > size / 2.0:
		_canvas.draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, row.end.x - x, size, color)
