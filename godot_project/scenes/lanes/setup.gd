extends RefCounted
## What the player chose to play. It travels between the scenes of Lanes.

const Drill := preload("drill.gd")
const Origin := preload("origin.gd")
const Profile := preload("res://scenes/shared/profile.gd")
const Song := preload("res://scenes/shared/song.gd")

const SONG_CHOICE: String = "res://scenes/lanes/song_choice.tscn"
const DRILL_CHOICE: String = "res://scenes/lanes/drill_choice.tscn"
const GAME: String = "res://scenes/lanes/game.tscn"
const RESULT: String = "res://scenes/lanes/result.tscn"
## The game's name in the profile.
const NAME: String = "lanes"
const MAX_LIFE: int = 10

## The song.
var song: Song = Song.practice()
## One of its charts.
var chart: RhythmChart = song.charts[0]
## Whether misses can end the song.
var has_life_gauge: bool = false
## Whether the game plays itself.
var is_watching: bool = false
## The section that is being practised, if any.
var drill: Drill


## Whether the chart has no music of any kind, and so needs a metronome.
func is_silent() -> bool:
	return chart.audio.is_empty() and chart.stems.is_empty() and chart.sounds.is_empty()


## The menu that a game goes back to.
func get_menu() -> String:
	return DRILL_CHOICE if drill else SONG_CHOICE


## The rules that it is played by.
func make_rules() -> RhythmRules:
	var rules: RhythmRules = Origin.make_rules(chart)
	rules.max_life = MAX_LIFE if has_life_gauge and not drill else 0
	return rules


## The chart that a play from its leaderboard must be of.
func get_chart() -> RhythmChart:
	return chart


## The name of its leaderboard. A player's own songs have none, and nor has a part of a song.
func get_board() -> String:
	if drill or get_key().begins_with("own/"):
		return ""
	var board: String = get_key().get_basename().replace("/", "-")
	return board + "-life" if has_life_gauge else board


## What its leaderboard is of.
func describe_board() -> String:
	var parts: PackedStringArray = [song.get_title(), song.get_difficulty(chart)]
	if has_life_gauge:
		parts.append(tr("Life gauge"))
	return " · ".join(parts)


## The table of best scores that the chart has in the profile.
func get_key() -> String:
	if song.is_practice():
		return "practice"
	if chart.resource_path.begins_with(Song.FOLDER + "/"):
		return chart.resource_path.trim_prefix(Song.FOLDER + "/")
	# Not by its path, which is another on the player's other devices.
	var names: Array[String] = [song.get_title(), chart.artist, chart.difficulty]
	# Mines and fakes are an import option, which must not part a chart from its scores.
	var count: int = chart.get_note_count()
	if song.is_imported(chart):
		count = Origin.count_targets(chart)
	return "own/%s/%d/%d" % ["\n".join(names).md5_text(), chart.lane_count, count]


## The chart's highest score so far, or 0.
func get_best_score() -> int:
	return int(Profile.best_score(NAME, get_key()))


## The chart's difficulty, and a reminder if it is no ordinary game.
func describe(is_replay: bool = false) -> String:
	var difficulty: String = song.get_difficulty(chart)
	if drill:
		difficulty += " · %s %d%%" % [tr("Practice"), roundi(drill.speed * 100.0)]
	if is_replay:
		return "%s · %s" % [difficulty, tr("Replay")]
	return "%s · %s" % [difficulty, tr("Auto-play")] if is_watching else difficulty


## Chooses the same song and difficulty from a list that was read afresh, or else the first.
func choose_again(songs: Array[Song]) -> void:
	song = songs[maxi(songs.find_custom(song.is_same), 0)]
	if not song.open():
		song = songs[0]
	chart = song.charts[maxi(song.charts.find_custom(_is_like_chosen), 0)]


## Chooses a chart that came from no list of songs.
func choose_alone(lone_chart: RhythmChart) -> void:
	chart = lone_chart
	song = Song.new()
	song.charts.append(chart)
	song.folder = Song.FOLDER


func _is_like_chosen(other: RhythmChart) -> bool:
	return other.difficulty == chart.difficulty and other.lane_count == chart.lane_count
