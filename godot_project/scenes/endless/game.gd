extends Control
## One run of Endless, from the countdown to the last life.

const Field := preload("field.gd")
const Flame := preload("flame.gd")
const Lives := preload("lives.gd")
const Outcome := preload("res://scenes/shared/outcome.gd")
const Palettes := preload("palettes.gd")
const Rival := preload("res://scenes/online/rival.gd")
const Run := preload("run.gd")
const Setup := preload("setup.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const BANNERS: Dictionary[int, String] = {
	5: "Warming up!", 10: "On fire!", 25: "Blazing!", 50: "Wildfire!"
}
## Past those, a banner comes at every multiple of this.
const LONG_COMBO: int = 50
const OUTRO_SECONDS: float = 1.3

## What to play.
var setup: Setup = Setup.new()
## A run from the leaderboard to watch or to race, if any.
var rival: Rival

var _is_over: bool = false
var _outcome: Outcome = Outcome.new()

@onready var _is_replay: bool = rival != null and not rival.is_raced
@onready var _run: Run = %Run
@onready var _judge: Judge = _run.judge
@onready var _field: Field = %Field
@onready var _lives: Lives = %Lives


func _ready() -> void:
	if rival == null:
		setup.catch_up_with_date()
	Palettes.paint(self)
	%PauseMenu.theme = theme
	%Banner.self_modulate = Palettes.get_chosen().accent
	%Mode.text = setup.describe()
	_lives.most = Setup.get_lives()
	_run.start(Setup.TEMPOS[setup.mode], _lives.most, setup.get_seed())
	if _is_replay:
		_run.watch(rival.replay)
		_lives.most = ceili(_judge.life)
		# A run that was left early ends with its last note.
		_judge.finished.connect(_on_life_depleted)
	if rival != null:
		rival.join(_judge, %Mode.get_parent())
	_show_totals()


func _notification(what: int) -> void:
	# A phone may end a suspended game without another word.
	if what in [NOTIFICATION_WM_CLOSE_REQUEST, NOTIFICATION_APPLICATION_PAUSED]:
		_record()


func _show_totals() -> void:
	_lives.left = ceili(_judge.life)
	_field.flame.lives = _lives.left
	%Score.text = Wording.number(_judge.score)
	%Combo.pop(tr("Combo %d") % _judge.combo if _judge.combo > 1 else "")


# A run that is left early counts too, unless nothing happened in it.
func _record() -> void:
	if _is_over or _is_replay or (_judge.score == 0 and _judge.life > 0.0):
		return
	_outcome.read_totals(_judge)
	_outcome.record(Setup.NAME, setup.get_key(), _outcome.score)
	_outcome.send(setup.get_board(), _judge.get_replay())


func _leave(path: String, next_rival: Rival = null) -> void:
	_record()
	_is_over = true
	Stage.go(path, {&"setup": setup, &"rival": next_rival})


func _on_beat(index: int) -> void:
	%Tempo.text = Wording.tempo(_run.conductor.bpm)
	if index < 0 and index >= -Run.COUNT_IN_BEATS:
		%Count.pop(tr("Go!") if index == -1 else str(-index - 1))


func _on_judged(hit: RhythmHit) -> void:
	_show_totals()
	%Tier.pop(hit.tier.capitalize())
	if _judge.combo in BANNERS:
		%Banner.pop(BANNERS[_judge.combo])
	elif _judge.combo > 0 and _judge.combo % LONG_COMBO == 0:
		%Banner.pop(tr("%d in a row!") % _judge.combo)


func _on_strayed(_lane: int) -> void:
	_show_totals()
	%Tier.pop("Miss")


func _on_life_depleted() -> void:
	if _is_over:
		return
	_record()
	_is_over = true
	var result: Dictionary[StringName, Variant] = {&"setup": setup, &"outcome": _outcome}
	_run.stop()
	_field.flame.usual_mood = Flame.Mood.SAD
	# The wait also keeps a player who is still drumming from pressing a menu's button.
	var next: String = Stage.BOARD if _is_replay else Setup.GAME_OVER
	create_tween().tween_callback(Stage.go.bind(next, result)).set_delay(OUTRO_SECONDS)


func _on_restart_requested() -> void:
	_leave(Setup.GAME, rival)


func _on_quit_requested() -> void:
	_leave(Stage.BOARD if _is_replay else Setup.HOME)
