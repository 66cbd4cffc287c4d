extends RefCounted
## What the player chose to play. It travels between the scenes of Ring.

const Governor := preload("tunnel/governor.gd")
const Layout := preload("layout.gd")
const Profile := preload("res://scenes/shared/profile.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const MENU: String = "res://scenes/ring/menu.tscn"
const OPTIONS: String = "res://scenes/ring/options.tscn"
const GAME: String = "res://scenes/ring/game.tscn"
const RESULT: String = "res://scenes/ring/result.tscn"
## The game's name in the profile.
const NAME: String = "ring"
## For how many seconds a note is in view at the usual note speed, from the easiest difficulty.
const TRAVEL_TIMES: Dictionary[String, float] = {
	"easy": 9.0, "basic": 8.5, "advanced": 8.0, "expert": 5.5, "master": 4.0
}
## An achievement is shown with this many decimals.
const ACHIEVEMENT_PLACES: int = 2
const LONGEST_NAME: int = 120

## The song's file.
var path: String = ""
## Its title and artist, each as one line of plain text.
var title: String = ""
var artist: String = ""
## Its analysis, or null until a song has been opened.
var analyzer: RhythmAnalyzer
## One of [constant TRAVEL_TIMES].
var difficulty: String = "easy"
## The song's notes at that difficulty.
var chart: RhythmChart = RhythmChart.create(Layout.LANES, 120.0)
## Whether the game plays itself.
var is_watching: bool = false
## What earlier songs have shown of the device's speed.
var governor: Governor = Governor.new()


## Text from a file's name or tags, as one line of a bounded length.
static func one_line(text: String) -> String:
	var breaks: RegEx = RegEx.create_from_string(r"[\s\p{Cc}\p{Zl}\p{Zp}]+")
	return breaks.sub(text.left(LONGEST_NAME), " ", true).strip_edges()


## Takes up a song whose analysis has succeeded.
func set_song(song_path: String, analysis: RhythmAnalyzer) -> void:
	path = song_path
	analyzer = analysis
	analyzer.use_holds = false
	title = one_line(analyzer.get_title())
	artist = one_line(analyzer.get_artist())
	set_difficulty(difficulty)


## Makes the song's chart for a difficulty.
func set_difficulty(wanted: String) -> void:
	difficulty = wanted
	if analyzer != null:
		chart = analyzer.generate(difficulty, Layout.LANES)


## The name of the profile's table for this song and difficulty, whatever the file is called.
func get_key() -> String:
	return "%s/%s" % ["" if analyzer == null else analyzer.get_song_id(), difficulty]


## A line about the best result so far, or about having none.
func describe_best() -> String:
	var table: Array[Dictionary] = Profile.shared().get_best(NAME, get_key())
	if table.is_empty():
		return tr("No result yet")
	var achievement: String = Wording.percent(table[0]["score"], ACHIEVEMENT_PLACES)
	return "%s · %s" % [tr("Best: %s") % achievement, table[0]["details"].get("rank", "")]


## The difficulty, and a reminder if the game is playing itself.
func describe() -> String:
	var level: String = tr(difficulty.capitalize())
	return "%s · %s" % [level, tr("Auto-play")] if is_watching else level
