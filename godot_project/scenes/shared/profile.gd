## The player's one [RhythmProfile], which all the games share.

const PATH: String = "user://profile.json"

const _HOLDER: StringName = &"rhythm_profile"


## The profile, which is read on first use.
static func shared() -> RhythmProfile:
	if not Engine.get_main_loop().has_meta(_HOLDER):
		reopen()
	return Engine.get_main_loop().get_meta(_HOLDER)


## Forgets the profile in memory, and reads its file.
static func reopen() -> void:
	Engine.get_main_loop().set_meta(_HOLDER, RhythmProfile.open(PATH))


## The highest score in one of a game's tables, or 0.
static func best_score(game: String, key: String) -> float:
	var table: Array[Dictionary] = shared().get_best(game, key)
	return 0.0 if table.is_empty() else table[0]["score"]
