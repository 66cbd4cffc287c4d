@tool
extends RefCounted
## Draws in the camera's space, where time runs along x, and keeps text upright in either view.

const Camera := preload("camera.gd")
const Palette := preload("palette.gd")

## In pixels at an editor scale of 1.
const PADDING: float = 4.0

var palette := Palette.new()
var canvas: Control

var _camera: Camera


func _init(control: Control = null, camera: Camera = null) -> void:
	canvas = control
	_camera = camera


func lines(points: PackedVector2Array, color: Color, width: float) -> void:
	if not points.is_empty():
		canvas.draw_multiline(points, color, width)


## Tints all from [param top] to the last lane, between two places in time.
func shade(from_x: float, to_x: float, top: float, color: Color) -> void:
	var from: float = maxf(from_x, 0.0)
	var width: float = minf(to_x, _camera.size.x) - from
	if width > 0.0:
		canvas.draw_rect(Rect2(from, top, width, _camera.size.y - top), color)


func measure(text: String) -> float:
	var size: int = palette.font_size
	var width: float = palette.font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x
	return width + 2.0 * PADDING * _camera.unit


## The room that a text takes in a row, from [param x] on.
func get_room(text: String, x: float, row: Rect2) -> Rect2:
	var length: float = Camera.CUE_ROW * _camera.unit if _camera.is_vertical else measure(text)
	return Rect2(x, row.position.y, length, row.size.y)


## At the middle of a box's height on the screen, and cut off at its end.
func write(text: String, box: Rect2, color: Color, is_centered: bool = false) -> void:
	var font: Font = palette.font
	var size: int = palette.font_size
	var shown: Rect2 = _camera.to_screen * box
	var padding: float = PADDING * _camera.unit
	var indent: float = padding
	if is_centered:
		indent = maxf((shown.size.x - measure(text)) / 2.0 + padding, 0.0)
	var y: float = shown.get_center().y + (font.get_ascent(size) - font.get_descent(size)) / 2.0
	var at: Vector2 = Vector2(shown.position.x + indent, y).round()
	var width: float = shown.size.x - indent
	if width > size / 2.0 and shown.size.y > size / 2.0:
		canvas.draw_set_transform_matrix(Transform2D.IDENTITY)
		canvas.draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, width, size, color)
		canvas.draw_set_transform_matrix(_camera.to_screen)
