extends Control
## How busy each bar of a chart is, with the bars of a section lit.

const GAP: float = 0.25
const LEAST_HEIGHT: float = 4.0
const UNLIT: Color = Color(1.0, 1.0, 1.0, 0.18)

## The notes in each bar.
var counts: PackedInt32Array

var _from_bar: int = 0
var _to_bar: int = 0


func _draw() -> void:
	var most: int = Array(counts).reduce(func(a: int, b: int) -> int: return maxi(a, b), 1)
	var width: float = size.x / maxi(counts.size(), 1)
	var lit: Color = get_theme_color(&"good", &"Palette")
	for bar: int in counts.size():
		var height: float = lerpf(LEAST_HEIGHT, size.y, float(counts[bar]) / most)
		var column := Rect2(width * (bar + GAP / 2.0), size.y - height, width * (1.0 - GAP), height)
		draw_rect(column, lit if bar >= _from_bar and bar < _to_bar else UNLIT)


## Lights the bars from one up to another.
func show_section(from_bar: int, to_bar: int) -> void:
	_from_bar = from_bar
	_to_bar = to_bar
	queue_redraw()
