extends Conductor
## Plays a song quietly behind a menu, over and over, and gives the backdrop its beat.

var _chart: RhythmChart
var _from: float

@onready var _player: ChartPlayer = $ChartPlayer


func _ready() -> void:
	finished.connect(_start)


## Plays the music of [param chart], starting [param from] seconds in.
func preview(chart: RhythmChart, from: float) -> void:
	_chart = chart
	_from = from
	_start()


func _start() -> void:
	# The chart player brings the tempo changes with it; the seek skips its lead-in.
	_player.chart = _chart
	_player.play(_from)
	seek(_from)
