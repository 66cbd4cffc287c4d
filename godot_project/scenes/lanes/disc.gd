extends Control
## Stands in for a cover: a turning record whose spokes show how busy each part of the song is.

const SPOKES: int = 48
const TURNS_PER_SECOND: float = 0.04

## The color of the spokes, once round.
@export var colors: Gradient

var _levels: Array[float] = []
var _shown_levels: Array[float] = []
var _angle: float = 0.0


func _init() -> void:
	_levels.resize(SPOKES)
	_shown_levels.resize(SPOKES)


func _process(delta: float) -> void:
	_angle = fmod(_angle + TAU * TURNS_PER_SECOND * delta, TAU)
	for spoke: int in SPOKES:
		_shown_levels[spoke] = move_toward(_shown_levels[spoke], _levels[spoke], delta * 4.0)
	queue_redraw()


func _draw() -> void:
	var center: Vector2 = size / 2.0
	var radius: float = minf(center.x, center.y)
	draw_circle(center, radius, get_theme_color(&"night", &"Palette"), true, -1.0, true)
	draw_circle(center, radius * 0.26, colors.sample(0.0), false, radius * 0.06, true)
	draw_circle(center, radius * 0.07, Color.WHITE, true, -1.0, true)
	for spoke: int in SPOKES:
		var share: float = float(spoke) / SPOKES
		var ray: Vector2 = Vector2.UP.rotated(_angle + TAU * share) * radius
		var tip: Vector2 = center + ray * lerpf(0.48, 0.92, _shown_levels[spoke])
		draw_line(center + ray * 0.42, tip, colors.sample(share), radius * 0.03, true)


## Grows the spokes into the shape of [param chart].
func show_chart(chart: RhythmChart) -> void:
	var duration: float = maxf(chart.get_duration(), 1.0)
	_levels.fill(0.0)
	for note: int in chart.get_note_count():
		_levels[clampi(int(chart.get_note_time(note) / duration * SPOKES), 0, SPOKES - 1)] += 1.0
	var busiest: float = maxf(_levels.max(), 1.0)
	for spoke: int in SPOKES:
		_levels[spoke] /= busiest
