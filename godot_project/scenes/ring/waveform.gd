extends Control
## A song's loudness from start to end, with a dot for each note in a row for each lane.

const Layout := preload("layout.gd")

const BARS: int = 96
## The share of the height that the notes get.
const NOTE_SHARE: float = 0.42

## The color of the bars, from the start to the end.
@export var colors: Gradient
## The color of the left hand's notes, and of the right's.
@export var hand_colors: PackedColorArray = [Color("ff4f9a"), Color("35e0ff")]

var _outline: PackedVector2Array = []
var _chart: RhythmChart
var _length: float = 1.0


func _draw() -> void:
	var wave_height: float = size.y * (1.0 - NOTE_SHARE) - 6.0
	var step: float = size.x / BARS
	for bar: int in _outline.size():
		var height: float = maxf((_outline[bar].y - _outline[bar].x) / 2.0 * wave_height, 2.0)
		var box: Rect2 = Rect2(bar * step, (wave_height - height) / 2.0, step * 0.6, height)
		draw_rect(box, colors.sample(float(bar) / BARS))
	if _chart == null:
		return
	var row: float = size.y * NOTE_SHARE / Layout.LANES
	for note: int in _chart.get_note_count():
		var lane: int = _chart.get_note_lane(note)
		var x: float = _chart.get_note_time(note) / _length * size.x
		var dot: Rect2 = Rect2(x, size.y - row * (lane + 1), 2.0, row * 0.7)
		draw_rect(dot, hand_colors[Layout.get_hand(lane)])


## Shows an analysed song, and one of its charts.
func show_song(analyzer: RhythmAnalyzer, chart: RhythmChart) -> void:
	_length = analyzer.get_stream().get_length()
	_outline = analyzer.get_waveform(0.0, _length, BARS)
	_chart = chart
	queue_redraw()
