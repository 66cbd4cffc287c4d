extends Node
## Gives a game the player's timing settings: input between frames, and the overlay.

## The game's judge.
@export var judge: Judge


func _ready() -> void:
	judge.precise_input = Settings.get_value("precise_input")
	$TimingOverlay.judge = judge
	$TimingOverlay.visible = Settings.get_value("show_timing")
