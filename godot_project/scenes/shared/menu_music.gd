extends Conductor
## Plays a song quietly behind a menu, over and over, and gives the backdrop its beat.

const Song := preload("song.gd")

const FADE_SECONDS: float = 0.6
const SILENCE_DB: float = -40.0

var _chart: RhythmChart
var _from: float
var _fade: Tween

@onready var _player: ChartPlayer = $ChartPlayer
@onready var _level_db: float = volume_db


func _ready() -> void:
	finished.connect(_start)


## Plays the first song from its start.
func play_theme() -> void:
	preview(Song.list()[0].charts[0], 0.0)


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
	if _fade != null:
		_fade.kill()
	volume_db = SILENCE_DB
	_fade = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	_fade.tween_property(self, "volume_db", _level_db, FADE_SECONDS)
