extends RefCounted
## How a play went, kept for the result screen after its judge has gone.

const Profile := preload("profile.gd")

## The judge's score.
var score: int = 0
## The judge's accuracy, in percent.
var accuracy: float = 0.0
## The accuracy of a flawless play.
var best_accuracy: float = 100.0
## The longest combo.
var max_combo: int = 0
## The judge's rank.
var rank: String = ""
## The number of results that were not misses.
var hits: int = 0
## The number of results in each tier, and of misses.
var counts: Dictionary[StringName, int] = {}
## The error of each press that hit a note, in seconds.
var errors: PackedFloat64Array = []
## Whether the offsets have been corrected for these errors, which must happen only once.
var is_corrected: bool = false
## Whether the life ran out.
var has_failed: bool = false
## Its place among the best scores, from 0, or -1.
var place: int = -1

var _is_recorded: bool = false


## Notes one result's error. Releases are left out, as they have other windows.
func add_hit(hit: RhythmHit) -> void:
	if hit.pressed and hit.tier != &"miss" and not hit.is_tail:
		errors.append(hit.error)


## Copies the final figures.
func read_totals(judge: Judge) -> void:
	score = judge.score
	accuracy = judge.accuracy
	best_accuracy = judge.rules.tiers[0].weight
	max_combo = judge.max_combo
	rank = judge.get_rank()
	hits = 0
	for tier: RhythmTier in judge.rules.tiers:
		counts[tier.name] = judge.get_count(tier.name)
		hits += counts[tier.name]
	counts[&"miss"] = judge.get_count(&"miss")


## Adds it to the player's profile, in a table that is ordered by [param figure]. A second call
## updates that entry.
func record(game: String, key: String, figure: float) -> void:
	var details: Dictionary = {"accuracy": accuracy, "combo": max_combo, "rank": rank}
	if _is_recorded:
		place = Profile.shared().amend(figure, details, {"hits": hits})
	else:
		place = Profile.shared().record(game, key, figure, details, {"hits": hits})
	_is_recorded = true
	Online.sync_profile()


## Sends its replay to a leaderboard, if it has a board and something to show.
func send(board: String, replay: RhythmReplay) -> void:
	if score > 0 and not board.is_empty():
		Online.send_play(board, replay)


## Whether it beat every earlier play of its table, with something to show for it.
func is_record() -> bool:
	return place == 0 and hits > 0
