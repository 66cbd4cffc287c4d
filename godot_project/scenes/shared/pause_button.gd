extends Button
## Pauses a song at a click, or at the touch of any finger.

## The song to pause.
@export var conductor: Conductor


func _pressed() -> void:
	conductor.pause()


# Only the first finger becomes a mouse, and that one may be playing.
func _gui_input(event: InputEvent) -> void:
	if event is InputEventScreenTouch and event.is_pressed():
		conductor.pause()
