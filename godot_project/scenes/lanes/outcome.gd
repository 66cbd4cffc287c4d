extends RefCounted
## How a song went, kept for the result screen after its judge has gone.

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
