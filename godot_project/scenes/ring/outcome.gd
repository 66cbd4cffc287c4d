extends RefCounted
## How a song went, kept for the result screen after its judge has gone.

const Profile := preload("res://scenes/shared/profile.gd")
const Setup := preload("setup.gd")

## The tiers from the best, with their colors.
const TIERS: Dictionary[StringName, Color] = {
	&"critical": Color("fff3b8"),
	&"perfect": Color("ffb93d"),
	&"great": Color("ff7ac8"),
	&"good": Color("5cf2b0"),
	&"miss": Color("a9a4c4"),
}

## The mean weight, in percent.
var achievement: float = 0.0
## The judge's rank.
var rank: String = ""
## The longest combo.
var max_combo: int = 0
## The number of results in each tier.
var counts: Dictionary[StringName, int] = {}
## The error of each press that hit a note, in seconds.
var errors: PackedFloat64Array = []
## Whether it beat every earlier result of the song at this difficulty.
var is_record: bool = false


## Copies the final figures, and keeps them in the profile if the player earned them.
func close(judge: Judge, setup: Setup) -> void:
	achievement = judge.accuracy
	rank = judge.get_rank()
	max_combo = judge.max_combo
	for tier: StringName in TIERS:
		counts[tier] = judge.get_count(tier)
	if not judge.auto_hit and max_combo > 0:
		var details: Dictionary = {"rank": rank, "combo": max_combo}
		var key: String = setup.get_key()
		var totals: Dictionary = {"hits": setup.chart.get_note_count() - counts[&"miss"]}
		is_record = Profile.shared().record(Setup.GAME_NAME, key, achievement, details, totals) == 0
