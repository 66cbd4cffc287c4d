@tool
extends "part_painter.gd"
## Draws where the detected beat is doubtful, and the pins that mend it.

const LABEL: String = "Doubtful beat"
## In pixels at an editor scale of 1.
const EDGE: float = 2.0
const PIN_RADIUS: float = 4.0


func paint() -> void:
	for doubt: Vector2 in _desk.song.get_doubts(_desk.draft):
		_paint_doubt(_camera.x_of(doubt.x), _camera.x_of(doubt.y))
	var pins: Dictionary[float, bool] = _desk.song.pins.starts_bar
	for time: float in pins:
		if time >= _camera.left and time <= _camera.get_right():
			_paint_pin(_camera.x_of(time), pins[time])


func _paint_doubt(from_x: float, to_x: float) -> void:
	var color: Color = _pen.palette.adapt(Palette.DOUBT)
	var from: float = maxf(from_x, _camera.lanes.position.x)
	var width: float = minf(to_x, _camera.size.x) - from
	if width <= 0.0:
		return
	var band := Rect2(from, _camera.waves.position.y, width, _camera.waves.size.y)
	_pen.shade(from, to_x, band.position.y, Color(color, 0.05))
	_pen.canvas.draw_rect(band, Color(color, 0.16))
	_pen.canvas.draw_rect(Rect2(band.position, Vector2(width, EDGE * _camera.unit)), color)
	if not _camera.is_vertical and _pen.measure(LABEL) < width:
		var tag := Rect2(band.position, Vector2(_pen.measure(LABEL), 1.4 * _pen.palette.font_size))
		_pen.canvas.draw_rect(tag, Palette.DOUBT)
		_pen.write(LABEL, tag, Palette.ON_MARK)


# A bar line's head is square.
func _paint_pin(x: float, is_bar_line: bool) -> void:
	var color: Color = _pen.palette.adapt(Palette.PIN)
	var radius: float = PIN_RADIUS * _camera.unit
	var head := Vector2(x, _camera.waves.position.y + 1.5 * radius)
	_pen.canvas.draw_line(head, Vector2(x, _camera.waves.end.y), color, EDGE * _camera.unit)
	if is_bar_line:
		_pen.canvas.draw_rect(Rect2(head, Vector2.ZERO).grow(1.25 * radius), color)
	else:
		_pen.canvas.draw_circle(head, radius, color, true, -1.0, true)
