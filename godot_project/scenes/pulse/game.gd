extends Control
## Pulse: press on every beat. This is all of its logic; docs/demos/pulse.md explains it.

signal warmed_up  ## A press in the intro, where nothing can go wrong.
signal intro_finished  ## Presses count from now on.
signal hit  ## A press within 100 ms of a beat.
signal failed  ## Any other press.
signal missed  ## A beat went by with no press.

const TEMPOS: PackedFloat64Array = [80.0, 92.0, 104.0, 72.0]
const BEATS_PER_TEMPO: int = 16

var is_intro: bool = true
var _beats_played: int = 0

@onready var _conductor: Conductor = $Conductor
@onready var _chart_player: ChartPlayer = $ChartPlayer
@onready var _judge: Judge = $Judge
@onready var _calibrator: Calibrator = $Calibrator


func _ready() -> void:
	_judge.rules = RhythmRules.preset("pulse")
	_chart_player.chart = RhythmChart.create(1, TEMPOS[0])
	_chart_player.play()
	_calibrator.start()
	_conductor.every(0.5).connect(_on_half_beat)


func _on_note_appeared(note: int) -> void:
	if note == _chart_player.get_note_count() - 1:
		_chart_player.append_note(_chart_player.get_note_beat(note) + 1.0, 0)


# Storing it would replace what the player measured on purpose, for every game.
func _on_calibrated(_lateness: float, _spread: float) -> void:
	_calibrator.apply(false)


# The intro ends between two beats, so that no beat is half in it.
func _on_half_beat(index: int) -> void:
	if is_intro and index % 2 == 1 and not _calibrator.is_measuring():
		is_intro = false
		_chart_player.append_note((index + 1) / 2.0, 0)
		intro_finished.emit()


func _on_beat(index: int) -> void:
	if not is_intro:
		_beats_played += 1
		if _beats_played % BEATS_PER_TEMPO == 0:
			var turn: int = floori(float(_beats_played) / BEATS_PER_TEMPO)
			_conductor.change_tempo(TEMPOS[turn % TEMPOS.size()], index + 4)


func _on_judged(result: RhythmHit) -> void:
	(missed if result.tier == &"miss" else hit).emit()


func _on_stray_pressed(_lane: int) -> void:
	(warmed_up if is_intro else failed).emit()
