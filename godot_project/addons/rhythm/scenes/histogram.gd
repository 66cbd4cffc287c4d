@tool
@icon("../icons/rhythm_histogram.svg")
class_name RhythmHistogram
extends Control
## How early or late the hits were, as bars around zero, with a mark at their mean.
##
## Add [code]addons/rhythm/scenes/histogram.tscn[/code] to a result screen, and set [member errors]
## to the [member RhythmHit.error] of each hit that was [member RhythmHit.pressed].

# Odd, so that one bar is centred on zero.
const _BAR_COUNT: int = 25
const _DIM: Color = Color("b3a9e0")

## The error at each end of the axis, in seconds. Larger errors go in the outer bars.
@export_range(0.001, 0.5, 0.001, "or_greater", "suffix:s") var max_error: float = 0.1:
	set(value):
		max_error = maxf(value, 0.001)
		queue_redraw()
## The color of the bars, from no error to [member max_error]. Without it they are white.
@export var gradient: Gradient:
	set(value):
		gradient = value
		queue_redraw()
## The size of the labels.
@export_range(1, 64, 1, "or_greater", "suffix:px") var font_size: int = 20:
	set(value):
		font_size = value
		queue_redraw()

## The errors in seconds; negative is early. Set it again to show a change.
var errors: PackedFloat64Array = []:
	set(value):
		errors = value
		queue_redraw()

var _bar: StyleBoxFlat = StyleBoxFlat.new()


func _draw() -> void:
	var text_room: float = font_size * 1.5
	var floor_y: float = size.y - text_room
	var counts: Array[int] = _count()
	var tallest: int = maxi(counts.max(), 1)
	var step: float = size.x / _BAR_COUNT
	_bar.set_corner_radius_all(3)
	for bar: int in _BAR_COUNT:
		var height: float = maxf((floor_y - text_room - 8.0) * counts[bar] / tallest, 4.0)
		var from_middle: float = absf((bar + 0.5) / _BAR_COUNT * 2.0 - 1.0)
		_bar.bg_color = gradient.sample(from_middle) if gradient else Color.WHITE
		_bar.bg_color.a = 1.0 if counts[bar] > 0 else 0.22
		draw_style_box(_bar, Rect2(bar * step + 2.0, floor_y - height, step - 4.0, height))
	_write(RhythmWording.error(-max_error), size.y - 4.0, HORIZONTAL_ALIGNMENT_LEFT, _DIM)
	_write("0", size.y - 4.0, HORIZONTAL_ALIGNMENT_CENTER, _DIM)
	_write(RhythmWording.error(max_error), size.y - 4.0, HORIZONTAL_ALIGNMENT_RIGHT, _DIM)
	if errors.is_empty():
		_write(tr("No hits"), font_size, HORIZONTAL_ALIGNMENT_CENTER, _DIM)
		return
	var x: float = _share(_find_mean()) * size.x
	draw_line(Vector2(x, text_room), Vector2(x, floor_y + 5.0), Color.WHITE, 2.0, true)
	draw_circle(Vector2(x, text_room), 4.0, Color.WHITE, true, -1.0, true)
	var mean: String = tr("Mean: %s") % RhythmWording.error(_find_mean())
	_write(mean, font_size, HORIZONTAL_ALIGNMENT_CENTER, Color.WHITE)


func _count() -> Array[int]:
	var counts: Array[int] = []
	counts.resize(_BAR_COUNT)
	for error: float in errors:
		counts[mini(int(_share(error) * _BAR_COUNT), _BAR_COUNT - 1)] += 1
	return counts


func _find_mean() -> float:
	var total: float = 0.0
	for error: float in errors:
		total += error
	return total / errors.size()


func _share(error: float) -> float:
	return clampf(inverse_lerp(-max_error, max_error, error), 0.0, 1.0)


func _write(text: String, y: float, alignment: HorizontalAlignment, color: Color) -> void:
	draw_string(
		get_theme_default_font(), Vector2(0.0, y), text, alignment, size.x, font_size, color
	)
