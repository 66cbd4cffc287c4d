extends Control
## The figures around the lanes: score, combo, accuracy, life, progress and the last result.

const PopLabel := preload("res://scenes/shared/pop_label.gd")
const Setup := preload("setup.gd")
const Wording := preload("res://scenes/shared/wording.gd")

## Shorter runs are not worth announcing.
const LEAST_COMBO: int = 2
## The share of life under which the gauge turns red.
const LOW_LIFE: float = 0.35

## The judge whose figures are shown.
@export var judge: Judge

var _shown_score: float = 0.0

@onready var _progress: ProgressBar = %Progress
@onready var _score: Label = %Score
@onready var _accuracy: Label = %Accuracy
@onready var _multiplier: PopLabel = %Multiplier
@onready var _combo: PopLabel = %Combo
@onready var _tier: PopLabel = %Tier
@onready var _error: PopLabel = %Error
@onready var _count: PopLabel = %Count
@onready var _life: ProgressBar = %Life


func _process(delta: float) -> void:
	var catch_up: float = 1.0 - exp(-14.0 * delta)
	_shown_score = lerpf(_shown_score, judge.score, catch_up)
	_score.text = Wording.number(roundi(_shown_score))
	_life.value = lerpf(_life.value, judge.life, catch_up)
	_life.self_modulate = get_theme_color(
		&"miss" if _life.ratio < LOW_LIFE else &"life", &"Palette"
	)


## Names the song, and starts following the judge.
func begin(setup: Setup, is_replay: bool) -> void:
	%Title.text = setup.song.get_title()
	%Difficulty.text = setup.describe(is_replay)
	%LifeGauge.visible = judge.rules.max_life > 0
	_life.max_value = maxf(judge.rules.max_life, 1.0)
	_life.value = _life.max_value
	_accuracy.text = Wording.percent(100.0)
	clear_middle()
	%Pause.conductor = judge.chart_player.conductor
	judge.judged.connect(_on_judged)


## Leaves the middle of the screen empty until the next result or count.
func clear_middle() -> void:
	for label: Label in [_combo, _tier, _error, _count]:
		label.modulate.a = 0.0


## Shows how much of the song has gone by, from 0 to 1.
func show_progress(share: float) -> void:
	_progress.value = share


## Shows one number of the count-in.
func show_count(number: int) -> void:
	_count.pop(str(number))


## Says that the life gauge has run out.
func show_failure() -> void:
	for label: Label in [_combo, _tier, _error]:
		label.hide()
	%Failure.pop("Out of life")


func _on_judged(hit: RhythmHit) -> void:
	if hit.tier == &"passed":
		return
	_accuracy.text = Wording.percent(judge.accuracy)
	_tier.self_modulate = get_theme_color(hit.tier, &"Palette")
	_tier.pop(hit.tier.capitalize())
	_error.pop(Wording.error(hit.error) if hit.pressed else "")
	if judge.combo >= LEAST_COMBO:
		_combo.pop(str(judge.combo))
	else:
		_combo.modulate.a = 0.0
	var multiplier: String = "×%d" % judge.multiplier
	if _multiplier.text != multiplier:
		_multiplier.pop(multiplier)
