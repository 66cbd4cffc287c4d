@tool
extends "part_painter.gd"
## Draws the markers of the timing in one row, and the cues in a row for each name.

const Figures := preload("../figures.gd")

## In pixels at an editor scale of 1.
const MARK_GAP: float = 12.0
const CUE_GAP: float = 4.0

## Where each marker's flag was last drawn.
var flags: Dictionary[Rect2, Dictionary] = {}


func paint() -> void:
	var from: float = _desk.draft.time_to_beat(_camera.left)
	var to: float = _desk.draft.time_to_beat(_camera.get_right()) + Desk.SAME_BEAT
	flags.clear()
	_paint_timing(from, to)
	_paint_cues(from, to)


## The names of the rows of cues.
func paint_gutter() -> void:
	for row: int in _camera.cue_rows:
		var names: PackedStringArray = _camera.get_cue_names(row)
		var text: String = names[0] if names.size() == 1 else "%d more" % names.size()
		var box: Rect2 = _camera.get_gutter(_camera.get_cue_row(row))
		_pen.write(text, box, _pen.palette.wash(0.7))


func _paint_timing(from: float, to: float) -> void:
	var unit: float = _camera.unit
	var gap: float = MARK_GAP * unit * _camera.seconds_per_pixel
	var marks: Array[Dictionary] = _desk.draft.get_marks(from, to, gap).filter(
		func(mark: Dictionary) -> bool: return mark.type != "cue"
	)
	var free_from: float = -INF
	for index: int in marks.size():
		var mark: Dictionary = marks[index]
		var x: float = _x_of(mark.beat)
		var color: Color = Palette.MARKS[mark.type]
		var paused: float = mark.get("seconds", 0.0) * (-1.0 if mark.type == "delay" else 1.0)
		var other_x: float = x + paused / _camera.seconds_per_pixel
		_pen.shade(minf(x, other_x), maxf(x, other_x), _camera.lanes.position.y, Color(color, 0.15))
		_drop_line(x, _camera.marks.position.y, Color(color, 0.7))
		var text: String = _label(mark)
		var flag: Rect2 = _pen.get_room(text, maxf(x, free_from), _camera.marks.grow(-unit))
		if index + 1 < marks.size() and marks[index + 1].beat != mark.beat:
			var room: float = _x_of(marks[index + 1].beat) - flag.position.x - unit
			flag.size.x = clampf(room, unit, flag.size.x)
		free_from = flag.end.x + unit
		_pen.canvas.draw_rect(flag, color)
		_finish_flag(flag, mark, text, Palette.ON_MARK, mark == _desk.mark)


# From the last to the first, so that each label knows where the next in its row begins.
func _paint_cues(from: float, to: float) -> void:
	var unit: float = _camera.unit
	var gap: float = (to - from) * CUE_GAP * unit / _camera.lanes.size.x
	var cues: Array[Dictionary] = _desk.draft.get_cues(from, to, gap)
	var next_xs: Dictionary[int, float] = {}
	cues.reverse()
	for cue: Dictionary in cues:
		var mark: Dictionary = cue.mark
		var row: int = _camera.find_cue_row(mark.name)
		var x: float = _x_of(mark.beat)
		var color: Color = Palette.CUES[row % Palette.CUES.size()]
		var flag: Rect2 = _pen.get_room(mark.name, x, _camera.get_cue_row(row).grow(-unit))
		var room: float = next_xs.get(row, INF) - x - unit
		next_xs[row] = x
		flag.size.x = clampf(room, 3.0 * unit, flag.size.x)
		if mark.length > 0.0:
			flag.size.x = maxf(_x_of(mark.beat + mark.length) - x, 3.0 * unit)
			_pen.canvas.draw_rect(flag, color)
		else:
			_pen.canvas.draw_rect(Rect2(flag.position, Vector2(3.0 * unit, flag.size.y)), color)
		_drop_line(x, flag.position.y, Color(color, 0.25))
		var ink: Color = Palette.ON_MARK if mark.length > 0.0 else _pen.palette.ink
		_finish_flag(flag, mark, mark.name, ink, cue.is_selected or mark == _desk.mark)


func _finish_flag(flag: Rect2, mark: Dictionary, text: String, ink: Color, is_on: bool) -> void:
	flags[flag] = mark
	_pen.write(text, _pen.get_room(text, flag.position.x, flag).intersection(flag), ink)
	if is_on:
		_pen.canvas.draw_rect(flag, _pen.palette.ink, false, 2.0 * _camera.unit)


func _drop_line(x: float, top: float, color: Color) -> void:
	_pen.canvas.draw_line(Vector2(x, top), Vector2(x, _camera.size.y), color, _camera.hair)


func _label(mark: Dictionary) -> String:
	match mark.type:
		"tempo":
			var meter: String = ", %d to a bar" % mark.beats_per_bar if mark.beats_per_bar else ""
			return "%s BPM%s" % [Figures.write(mark.bpm), meter]
		"speed":
			return "×%s" % Figures.write(mark.speed)
	return "%s %s s" % [mark.type.capitalize(), Figures.write(mark.seconds)]


func _x_of(beat: float) -> float:
	return _camera.x_of(_desk.draft.beat_to_time(beat))
