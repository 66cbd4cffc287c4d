extends RefCounted
## How a song went, kept for the result screen after its judge has gone.

const Profile := preload("res://scenes/shared/profile.gd")
const Setup := preload("setup.gd")

const TIERS: Array[StringName] = [&"perfect", &"good", &"miss"]

## The judge's score.
var score: int = 0
## The judge's accuracy, in percent.
var accuracy: float = 0.0
## The longest combo.
var max_combo: int = 0
## The judge's rank.
var rank: String = ""
## The number of results in each tier.
var counts: Dictionary[StringName, int] = {}
## The error of each press that hit a note, in seconds.
var errors: PackedFloat64Array = []
## Whether the life gauge ran out.
var has_failed: bool = false
## The inputs, to watch again.
var replay: RhythmReplay
## Whether the offsets have been corrected for these errors, which must happen only once.
var is_corrected: bool = false
## Whether it beat the best score of its chart.
var is_record: bool = false


## Notes one result's error. Releases are left out, as they have other windows.
func add_hit(hit: RhythmHit) -> void:
	if hit.tier != &"miss" and not hit.is_tail:
		errors.append(hit.error)


## Copies the final figures.
func read_totals(judge: Judge) -> void:
	score = judge.score
	accuracy = judge.accuracy
	max_combo = judge.max_combo
	rank = judge.get_rank()
	replay = judge.get_replay()
	for tier: StringName in TIERS:
		counts[tier] = judge.get_count(tier)


## Adds it to the player's profile.
func record(setup: Setup) -> void:
	var details: Dictionary = {"accuracy": accuracy, "combo": max_combo}
	var totals: Dictionary = {"hits": counts[&"perfect"] + counts[&"good"]}
	var place: int = Profile.shared().record(Setup.NAME, setup.get_key(), score, details, totals)
	is_record = place == 0 and score > 0
