extends "res://scenes/shared/menu.gd"
## The score counts up beside the smallest, saddest flame.

const Palettes := preload("palettes.gd")
const Setup := preload("setup.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const COUNT_UP_SECONDS: float = 1.2

## What was played.
var setup: Setup = Setup.new()
## The run's score.
var score: int = 0
## The run's longest combo.
var max_combo: int = 0
## The run's place among the best scores, from 0, or -1.
var place: int = -1


func _ready() -> void:
	super()
	Palettes.paint(self)
	%Mode.text = setup.describe()
	%Combo.text = tr("Best combo: %d") % max_combo
	%Scores.show_scores(setup, place)
	%Record.self_modulate = Palettes.get_chosen().accent
	var tween: Tween = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	tween.tween_method(_show_score, 0, score, COUNT_UP_SECONDS)
	if place == 0 and score > 0:
		tween.tween_callback(%Record.pop.bind("New record!"))


func _show_score(value: int) -> void:
	%Score.text = Wording.number(value)


func _on_retry_pressed() -> void:
	setup.date = Time.get_date_string_from_system()
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Setup.HOME, {&"setup": setup})
