extends RefCounted
## What the player chose to play. It travels between the scenes of Lanes.

const Profile := preload("res://scenes/shared/profile.gd")
const Song := preload("res://scenes/shared/song.gd")

const SONG_CHOICE: String = "res://scenes/lanes/song_choice.tscn"
const GAME: String = "res://scenes/lanes/game.tscn"
const RESULT: String = "res://scenes/lanes/result.tscn"
## The game's name in the profile.
const NAME: String = "lanes"

## The song.
var song: Song = Song.practice()
## One of its charts.
var chart: RhythmChart = song.charts[0]
## Whether misses can end the song.
var has_life_gauge: bool = false
## Whether the game plays itself.
var is_watching: bool = false


## The table of best scores that the chart has in the profile.
func get_key() -> String:
	return "practice" if song.is_practice() else chart.resource_path.trim_prefix(Song.FOLDER + "/")


## The chart's highest score so far, or 0.
func get_best_score() -> int:
	return int(Profile.best_score(NAME, get_key()))


## The chart's difficulty, and a reminder if the game is playing itself.
func describe(is_replay: bool = false) -> String:
	var difficulty: String = song.get_difficulty(chart)
	if is_replay:
		return "%s · %s" % [difficulty, tr("Replay")]
	return "%s · %s" % [difficulty, tr("Auto-play")] if is_watching else difficulty


## Chooses a chart that came from no list of songs.
func choose_alone(lone_chart: RhythmChart) -> void:
	chart = lone_chart
	song = Song.new()
	song.charts.append(chart)
	song.folder = Song.FOLDER
