extends Control
## The lateness of each tap, from left to right. It changes only when the player taps.

## The seconds between grid lines, of which two lie on each side of the middle.
const STEP: float = 0.05
const REACH: float = 2.5 * STEP
const FONT_SIZE: int = 17
const LABEL_WIDTH: float = 84.0
const MARGIN: float = 16.0
const DIM: Color = Color("b3a9e0")
const TAP: Color = Color("35e0ff")
const MEAN: Color = Color("ffd35c")

## The surface under the plot.
@export var surface: StyleBox

## The lateness of each tap so far, in seconds.
var taps: PackedFloat64Array = []

var _count: int = 1
var _aims_at_zero: bool = false
var _middle: float = 0.0
var _mean: float = NAN
var _spread: float = 0.0


func _draw() -> void:
	draw_style_box(surface, Rect2(Vector2.ZERO, size))
	for line: int in range(-2, 3):
		_draw_grid_line(_middle + line * STEP, _aims_at_zero and line == 0)
	if not is_nan(_mean):
		var top: Vector2 = Vector2(LABEL_WIDTH, _y(_mean + _spread))
		var bottom: Vector2 = Vector2(size.x - MARGIN, _y(_mean - _spread))
		draw_rect(Rect2(top, bottom - top), Color(MEAN, 0.16))
		draw_line(Vector2(top.x, _y(_mean)), Vector2(bottom.x, _y(_mean)), MEAN, 2.0, true)
	for tap: int in _count:
		var x: float = lerpf(LABEL_WIDTH, size.x - MARGIN, (tap + 0.5) / _count)
		var is_made: bool = tap < taps.size()
		draw_circle(
			Vector2(x, size.y - MARGIN), 3.0, Color(DIM, 1.0 if is_made else 0.25), true, -1.0, true
		)
		if is_made:
			var is_inside: bool = absf(taps[tap] - _middle) <= REACH
			draw_circle(
				Vector2(x, _y(taps[tap])), 6.0, TAP, is_inside, -1.0 if is_inside else 1.5, true
			)


## Empties the plot, for [param count] taps. Unless it [param aims_at_zero] it follows the taps, so
## that the player has no line to steer by.
func begin(count: int, aims_at_zero: bool) -> void:
	taps.clear()
	_count = count
	_aims_at_zero = aims_at_zero
	_middle = 0.0
	_mean = NAN
	queue_redraw()


## Plots one more tap.
func add(lateness: float) -> void:
	taps.append(lateness)
	var sorted: PackedFloat64Array = taps.duplicate()
	sorted.sort()
	var median: float = sorted[sorted.size() >> 1]
	if not _aims_at_zero and absf(median - _middle) > STEP:
		_middle = snappedf(median, STEP)
	queue_redraw()


## Marks the mean, and the spread around it.
func show_result(mean: float, spread: float) -> void:
	_mean = mean
	_spread = spread
	queue_redraw()


func _draw_grid_line(lateness: float, is_aim: bool) -> void:
	var y: float = _y(lateness)
	var color: Color = Color(1, 1, 1, 0.9 if is_aim else 0.1)
	draw_line(Vector2(LABEL_WIDTH, y), Vector2(size.x - MARGIN, y), color, 1.0, true)
	draw_string(
		get_theme_default_font(),
		Vector2(0.0, y + FONT_SIZE * 0.3),
		RhythmWording.milliseconds(lateness),
		HORIZONTAL_ALIGNMENT_RIGHT,
		LABEL_WIDTH - 10.0,
		FONT_SIZE,
		DIM
	)


func _y(lateness: float) -> float:
	var share: float = clampf(inverse_lerp(REACH, -REACH, lateness - _middle), 0.0, 1.0)
	return lerpf(MARGIN, size.y - 2.0 * MARGIN, share)
