extends "res://scenes/shared/result.gd"
## Shows how a song of Lanes went.

const Setup := preload("setup.gd")

## What was played.
var setup: Setup = Setup.new()
## The player's inputs, to watch again. Auto-play has none.
var replay: RhythmReplay


func _ready() -> void:
	super()
	%Verdict.text = _get_verdict()
	%Title.text = setup.song.get_title()
	%Difficulty.text = setup.describe()
	if outcome.is_record():
		%Difficulty.text += " · " + tr("New record!")
	%Accuracy.text = Wording.percent(outcome.accuracy)
	for tier: StringName in outcome.counts:
		get_node("%" + tier.capitalize()).text = Wording.number(outcome.counts[tier])
	%Replay.visible = replay != null


func _get_verdict() -> String:
	if outcome.has_failed:
		return "Out of life"
	if outcome.hits == 0 or outcome.counts[&"miss"] > 0:
		return "Song complete"
	return "Full combo" if outcome.counts[&"good"] > 0 else "All perfect"


func _on_counted(share: float) -> void:
	%Score.text = Wording.number(roundi(outcome.score * share))


func _on_replay_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup, &"outcome": outcome, &"replay": replay})


func _on_retry_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(setup.get_menu(), {&"setup": setup})
