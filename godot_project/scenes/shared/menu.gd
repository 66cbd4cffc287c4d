extends Control
## The base of a full-screen menu: button sounds, the first focus, and the way back.

## Escape, the pad's cancel button or Android's back gesture was used.
signal back_requested

const BackButton := preload("res://addons/rhythm/scenes/shared/back_button.gd")

## The control that keys and pads start on.
@export var first_focus: Control


func _ready() -> void:
	first_focus.grab_focus()
	Stage.dress_buttons(self)


func _notification(what: int) -> void:
	if BackButton.is_pressed(self, what):
		back_requested.emit()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		back_requested.emit()
