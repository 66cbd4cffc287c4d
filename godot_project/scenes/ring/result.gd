extends "res://scenes/shared/result.gd"
## Shows how a song of Ring went.

const Setup := preload("setup.gd")

## What was played.
var setup: Setup = Setup.new()


func _ready() -> void:
	super()
	%Title.text = setup.title
	%Difficulty.text = setup.describe()
	%Best.text = tr("New record!") if outcome.is_record() else setup.describe_best()
	var total: float = maxf(setup.chart.get_note_count(), 1.0)
	for tier: StringName in outcome.counts:
		var row: Control = %Tiers.get_node(tier.capitalize())
		row.modulate = get_theme_color(tier, &"RingTiers")
		row.get_node(^"Name").text = tier.capitalize()
		row.get_node(^"Count").text = Wording.number(outcome.counts[tier])
		row.get_node(^"Share").value = outcome.counts[tier] / total


func _on_counted(share: float) -> void:
	%Achievement.text = Wording.percent(outcome.accuracy * share, Setup.ACHIEVEMENT_PLACES)


func _on_retry_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Setup.MENU, {&"setup": setup})
