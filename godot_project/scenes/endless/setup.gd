extends RefCounted
## What the player chose to play. It travels between the scenes of Endless.

const Profile := preload("res://scenes/shared/profile.gd")

const HOME: String = "res://scenes/endless/home.tscn"
const LESSON: String = "res://scenes/endless/lesson.tscn"
const GAME: String = "res://scenes/endless/game.tscn"
const GAME_OVER: String = "res://scenes/endless/game_over.tscn"

## The game's name in the profile.
const NAME: String = "endless"
const DAILY: String = "daily"
## The tempo that each mode starts at.
const TEMPOS: Dictionary[String, int] = {"easy": 66, "normal": 80, "hard": 100, DAILY: 80}
const LANE_COUNT: int = 4
const FEWEST_LIVES: int = 3

## One of [constant TEMPOS].
var mode: String = "easy"
## The local date of the daily challenge, as 2025-01-31. A run that passes midnight keeps it.
var date: String = ""


## The lives that a run starts with.
static func get_lives() -> int:
	return maxi(FEWEST_LIVES, Profile.shared().get_streak())


## Makes the daily challenge today's.
func catch_up_with_date() -> void:
	date = Time.get_date_string_from_system()


## The table of best scores that a run competes in.
func get_key() -> String:
	return "%s/%s" % [DAILY, date] if mode == DAILY else mode


## What picks the lanes. In the daily challenge it is the same for everyone.
func get_seed() -> int:
	return RhythmEndless.get_day_seed(date) if mode == DAILY else randi()


## The menu that a game goes back to.
func get_menu() -> String:
	return HOME


## The chart that a run starts from, which has no notes.
func get_chart() -> RhythmChart:
	return RhythmChart.create(LANE_COUNT, TEMPOS[mode])


## The name of its leaderboard. Each board of Endless has a daily challenge, and ours is Normal's.
func get_board() -> String:
	return "endless-normal-" + date if mode == DAILY else "endless-" + mode


## What its leaderboard is of. It counts the same lives for everyone, whatever their streak.
func describe_board() -> String:
	return "%s · %s" % [describe(), tr("A run counts until its third miss.")]


## The mode's name, in the player's language.
func describe() -> String:
	return tr("Daily challenge") if mode == DAILY else tr(mode.capitalize())
