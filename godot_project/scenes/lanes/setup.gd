extends RefCounted
## What the player chose to play. It travels between the scenes of Lanes.

const Song := preload("res://scenes/shared/song.gd")

const SONG_CHOICE: String = "res://scenes/lanes/song_choice.tscn"
const GAME: String = "res://scenes/lanes/game.tscn"
const RESULT: String = "res://scenes/lanes/result.tscn"

## The song.
var song: Song = Song.practice()
## One of its charts.
var chart: RhythmChart = song.charts[0]
## Whether misses can end the song.
var has_life_gauge: bool = false
## Whether the game plays itself.
var is_watching: bool = false


## The chart's difficulty, and a reminder if the game is playing itself.
func describe(is_replay: bool = false) -> String:
	var difficulty: String = song.get_difficulty(chart)
	if is_replay:
		return "%s · %s" % [difficulty, tr("Replay")]
	return "%s · %s" % [difficulty, tr("Auto-play")] if is_watching else difficulty
