extends RefCounted
## A play from a leaderboard, to watch or to race.

const Ghost := preload("ghost.gd")

const GHOST: PackedScene = preload("ghost.tscn")

## Whose play it is.
var name: String = ""
## What the board counted.
var score: int = 0
## The play.
var replay: RhythmReplay
## Whether the player plays too, with the replay as a ghost.
var is_raced: bool = false


## Puts the rival beside a game that has begun: its ghost, or its name if it is only watched.
func join(player: Judge, column: Container) -> void:
	var ghost: Ghost = GHOST.instantiate()
	column.add_child(ghost)
	ghost.show_name(name)
	if is_raced:
		ghost.race(replay, score, player)
