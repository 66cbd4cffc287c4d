@tool
extends Control
## How early or late the hits were, as bars around zero, with a mark at their mean.

const Wording := preload("wording.gd")

## Odd, so that one bar is centred on zero.
const BAR_COUNT: int = 25
const TEXT_SIZE: int = 20
const TEXT_ROOM: float = 30.0

## The error at each end of the axis, in seconds. Larger errors go in the outer bars.
@export var reach: float = 0.1
## The color of the bars, from no error to [member reach].
@export var colors: Gradient

## The errors in seconds; negative is early.
var errors: PackedFloat64Array = []:
	set(value):
		errors = value
		queue_redraw()

var _bar: StyleBoxFlat = StyleBoxFlat.new()


func _draw() -> void:
	var floor_y: float = size.y - TEXT_ROOM
	var counts: Array[int] = get_counts()
	var tallest: int = maxi(counts.max(), 1)
	var step: float = size.x / BAR_COUNT
	_bar.set_corner_radius_all(3)
	for bar: int in BAR_COUNT:
		var height: float = maxf((floor_y - TEXT_ROOM - 8.0) * counts[bar] / tallest, 4.0)
		_bar.bg_color = colors.sample(absf((bar + 0.5) / BAR_COUNT * 2.0 - 1.0))
		_bar.bg_color.a = 1.0 if counts[bar] > 0 else 0.22
		draw_style_box(_bar, Rect2(bar * step + 2.0, floor_y - height, step - 4.0, height))
	var dim: Color = get_theme_color(&"font_color", &"Caption")
	_write(Wording.error(-reach), size.y - 4.0, HORIZONTAL_ALIGNMENT_LEFT, dim)
	_write("0", size.y - 4.0, HORIZONTAL_ALIGNMENT_CENTER, dim)
	_write(Wording.error(reach), size.y - 4.0, HORIZONTAL_ALIGNMENT_RIGHT, dim)
	if errors.is_empty():
		_write(tr("No hits"), TEXT_SIZE, HORIZONTAL_ALIGNMENT_CENTER, dim)
		return
	var x: float = _share(get_mean()) * size.x
	draw_line(Vector2(x, TEXT_ROOM), Vector2(x, floor_y + 5.0), Color.WHITE, 2.0, true)
	draw_circle(Vector2(x, TEXT_ROOM), 4.0, Color.WHITE, true, -1.0, true)
	var mean: String = tr("Mean: %s") % Wording.error(get_mean())
	_write(mean, TEXT_SIZE - 4.0, HORIZONTAL_ALIGNMENT_CENTER, Color.WHITE)


## How many errors each bar holds, earliest first.
func get_counts() -> Array[int]:
	var counts: Array[int] = []
	counts.resize(BAR_COUNT)
	for error: float in errors:
		counts[mini(int(_share(error) * BAR_COUNT), BAR_COUNT - 1)] += 1
	return counts


## The mean error in seconds, or 0 if there are none.
func get_mean() -> float:
	var total: float = 0.0
	for error: float in errors:
		total += error
	return total / maxi(errors.size(), 1)


func _share(error: float) -> float:
	return clampf(inverse_lerp(-reach, reach, error), 0.0, 1.0)


func _write(text: String, y: float, alignment: HorizontalAlignment, color: Color) -> void:
	draw_string(
		get_theme_default_font(), Vector2(0.0, y), text, alignment, size.x, TEXT_SIZE, color
	)
