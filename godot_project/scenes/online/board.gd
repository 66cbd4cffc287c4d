extends "res://scenes/shared/menu.gd"
## The leaderboard of what a player has chosen in Lanes or Endless.

const Rival := preload("rival.gd")

## The Setup of either game.
var setup: RefCounted = preload("res://scenes/endless/setup.gd").new()


func _ready() -> void:
	super()
	%Subject.text = setup.describe_board()
	%Leaderboard.online = Online
	%Leaderboard.board = setup.get_board()
	%Leaderboard.show_player()


func _on_play_chosen(replay: RhythmReplay, entry: Dictionary, is_raced: bool) -> void:
	if not replay.fits(setup.get_chart()):
		%Subject.text = tr("That play is of another version of the chart.")
		return
	var rival: Rival = Rival.new()
	rival.name = entry["name"]
	rival.score = entry["score"]
	rival.replay = replay
	rival.is_raced = is_raced
	Stage.go(setup.GAME, {&"setup": setup, &"rival": rival})


func _on_back_requested() -> void:
	Stage.go(setup.get_menu(), {&"setup": setup})
