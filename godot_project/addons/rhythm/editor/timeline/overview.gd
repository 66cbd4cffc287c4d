@tool
extends Control
## The whole song with the curve of its difficulty. Pressing it goes there.

const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")
const Palette := preload("palette.gd")

const MOST_COLUMNS: int = 200

## In notes a second. It is read again soon after an edit.
var _figure: float = 0.0

## Across and up, from 0 to 1.
var _curve := PackedVector2Array()
var _desk: Desk
var _camera: Camera
var _palette := Palette.new()


func _draw() -> void:
	if _desk == null or _desk.document == null:
		return
	var unit: float = _camera.unit
	var start: float = _desk.get_start()
	var end: float = _desk.get_end()
	draw_rect(Rect2(Vector2.ZERO, size), _palette.paper)
	if _figure > 0.0:
		var stretch := Vector2(size.x, 3.0 * unit - size.y)
		var curve: PackedVector2Array = (
			Transform2D(0.0, stretch, 0.0, Vector2(0.0, size.y)) * _curve
		)
		var floor_corners: PackedVector2Array = [size + Vector2.DOWN, Vector2(0.0, size.y + 1.0)]
		var color: Color = _palette.adapt(Palette.MARKS.tempo)
		draw_colored_polygon(curve + floor_corners, Color(color, 0.25))
		draw_polyline(curve, color, _camera.hair, true)

	for doubt: Vector2 in _desk.song.get_doubts(_desk.draft):
		var span: Vector2 = (doubt - Vector2(start, start)) * size.x / (end - start)
		draw_rect(Rect2(span.x, 0.0, span.y - span.x, 3.0 * unit), _palette.adapt(Palette.DOUBT))

	var left: float = clampf(remap(_camera.left, start, end, 0.0, size.x), 0.0, size.x)
	var right: float = clampf(remap(_camera.get_right(), start, end, 0.0, size.x), 0.0, size.x)
	var window := Rect2(left, 0.0, maxf(right - left, unit), size.y)
	draw_rect(window, Color(_palette.accent, 0.2))
	draw_rect(window, Color(_palette.accent, 0.7), false, _camera.hair)
	var x: float = remap(_desk.get_time(), start, end, 0.0, size.x)
	draw_line(Vector2(x, 0.0), Vector2(x, size.y), _palette.accent, 2.0 * unit)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED and _desk != null:
		_palette.read(self)


func _gui_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	var is_press: bool = event is InputEventMouseButton and event.is_pressed()
	var is_drag: bool = (
		event is InputEventMouseMotion and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT
	)
	if _desk != null and (is_drag or is_press and event.button_index == MOUSE_BUTTON_LEFT):
		var share: float = clampf(mouse.position.x / size.x, 0.0, 1.0)
		var time: float = lerpf(_desk.get_start(), _desk.get_end(), share)
		_camera.place(time, 0.5)
		_desk.move_to(roundf(_desk.draft.time_to_beat(time)), false)


func set_up(desk: Desk, camera: Camera) -> void:
	_desk = desk
	_camera = camera
	_palette.read(self)
	custom_minimum_size *= camera.unit
	desk.changed.connect(queue_redraw)
	desk.edited.connect($Timer.start)


func measure() -> void:
	var found: Dictionary = _desk.draft.get_difficulty(
		_desk.get_start(), _desk.get_end(), MOST_COLUMNS
	)
	var rates: Array = Array(found.curve)
	var most: float = maxf(rates.max(), 1.0)
	_figure = found.figure
	_curve = [Vector2(0.0, rates[0] / most)]
	for column: int in rates.size():
		_curve.append(Vector2((column + 0.5) / rates.size(), rates[column] / most))
	_curve.append(Vector2(1.0, rates[-1] / most))
	%DifficultyFigure.text = "Difficulty %.1f" % _figure
	queue_redraw()
