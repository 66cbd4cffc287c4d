extends "res://scenes/shared/menu.gd"
## The score counts up beside the smallest, saddest flame.

const Outcome := preload("res://scenes/shared/outcome.gd")
const Palettes := preload("palettes.gd")
const Setup := preload("setup.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const COUNT_UP_SECONDS: float = 1.2

## What was played.
var setup: Setup = Setup.new()
## How it went.
var outcome: Outcome = Outcome.new()


func _ready() -> void:
	super()
	Palettes.paint(self)
	%Mode.text = setup.describe()
	%Combo.text = tr("Best combo: %d") % outcome.max_combo
	%Scores.show_scores(setup, outcome.place)
	%Record.self_modulate = Palettes.get_chosen().accent
	var tween: Tween = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	tween.tween_method(_show_score, 0, outcome.score, COUNT_UP_SECONDS)
	if outcome.is_record():
		tween.tween_callback(%Record.pop.bind("New record!"))


func _show_score(value: int) -> void:
	%Score.text = Wording.number(value)


func _on_retry_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Setup.HOME, {&"setup": setup})
