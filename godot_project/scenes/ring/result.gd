extends "res://scenes/shared/menu.gd"
## Shows how a song of Ring went.

const Outcome := preload("outcome.gd")
const Setup := preload("setup.gd")
const Wording := preload("wording.gd")

const COUNT_UP_SECONDS: float = 0.9
## The rank's type is smaller for each of its letters, so that it stays inside the dial.
const RANK_SIZE: int = 180
const RANK_SHRINK: int = 26
const MOST_ACHIEVEMENT: float = 101.0

## What was played.
var setup: Setup = Setup.new()
## How it went.
var outcome: Outcome = Outcome.new()


func _ready() -> void:
	super()
	%Title.text = setup.title
	%Difficulty.text = setup.describe()
	%BestCombo.text = Wording.number(outcome.max_combo)
	%Best.text = tr("New best!") if outcome.is_record else Wording.best(setup.get_best())
	var total: int = setup.chart.get_note_count()
	for tier: StringName in Outcome.TIERS:
		var row: Control = %Tiers.get_node(tier.capitalize())
		var count: int = outcome.counts.get(tier, 0)
		row.modulate = Outcome.TIERS[tier]
		row.get_node(^"Name").text = tier.capitalize()
		row.get_node(^"Count").text = Wording.number(count)
		row.get_node(^"Share").value = float(count) / maxi(total, 1)
	%Histogram.errors = outcome.errors
	%Histogram.visible = not outcome.errors.is_empty()
	%Bias.offer(outcome.errors)
	%Rank.text = ""
	%Rank.add_theme_font_size_override(
		&"font_size", RANK_SIZE - RANK_SHRINK * outcome.rank.length()
	)
	var tween: Tween = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	tween.tween_method(_count_up, 0.0, outcome.achievement, COUNT_UP_SECONDS)
	tween.tween_callback(%Rank.pop.bind(outcome.rank))


func _count_up(achievement: float) -> void:
	%Achievement.text = Wording.achievement(achievement)
	%Dial.share = achievement / MOST_ACHIEVEMENT


func _on_retry_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Setup.MENU, {&"setup": setup})
