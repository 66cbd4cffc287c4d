extends Button
## Opens the leaderboard of its scene's [code]setup[/code]. It is hidden where there is no board.


func _ready() -> void:
	refresh.call_deferred()


func _pressed() -> void:
	Stage.go(Stage.BOARD, {&"setup": owner.get(&"setup")})


## Follows a change of the setup.
func refresh() -> void:
	visible = Online.is_enabled() and not owner.get(&"setup").get_board().is_empty()
