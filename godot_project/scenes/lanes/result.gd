extends "res://scenes/shared/menu.gd"
## Shows how a song of Lanes went.

const Outcome := preload("outcome.gd")
const Setup := preload("setup.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const COUNT_UP_SECONDS: float = 0.9

## What was played.
var setup: Setup = Setup.new()
## How it went.
var outcome: Outcome = Outcome.new()


func _ready() -> void:
	super()
	%Verdict.text = _get_verdict()
	%Title.text = setup.song.get_title()
	%Difficulty.text = setup.describe()
	if outcome.is_record:
		%Difficulty.text += " · " + tr("New record!")
	%Accuracy.text = Wording.percent(outcome.accuracy)
	%BestCombo.text = Wording.number(outcome.max_combo)
	for tier: StringName in Outcome.TIERS:
		get_node("%" + tier.capitalize()).text = Wording.number(outcome.counts.get(tier, 0))
	%Histogram.errors = outcome.errors
	if not outcome.is_corrected:
		%Bias.offer(outcome.errors)
	%Replay.visible = outcome.replay != null and not setup.is_watching
	%Dial.self_modulate = get_theme_color(&"miss" if outcome.has_failed else &"perfect", &"Palette")
	%Rank.self_modulate = %Dial.self_modulate
	%Rank.text = ""
	var tween: Tween = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	tween.tween_method(_count_up, 0.0, 1.0, COUNT_UP_SECONDS)
	# A rank for part of a song would flatter it.
	tween.tween_callback(%Rank.pop.bind("×" if outcome.has_failed else outcome.rank))


func _get_verdict() -> String:
	if outcome.has_failed:
		return "Out of life"
	if outcome.max_combo == 0 or outcome.counts[&"miss"] > 0:
		return "Song complete"
	return "Full combo" if outcome.counts[&"good"] > 0 else "All perfect"


func _count_up(share: float) -> void:
	%Score.text = Wording.number(roundi(outcome.score * share))
	%Dial.share = outcome.accuracy / 100.0 * share


func _on_bias_corrected() -> void:
	outcome.is_corrected = true
	first_focus.grab_focus()


func _on_replay_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup, &"replayed": outcome})


func _on_retry_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Setup.SONG_CHOICE, {&"setup": setup})
