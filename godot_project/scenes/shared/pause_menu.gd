extends Control
## Opens whenever its conductor pauses, as on lost focus, and counts 3-2-1 back into the song.

## The player wants to start the song again.
signal restart_requested
## The player wants to leave the song.
signal quit_requested

const BackButton := preload("res://addons/rhythm/scenes/shared/back_button.gd")
const PopLabel := preload("pop_label.gd")

const COUNTS: int = 3
const SECONDS_PER_COUNT: float = 0.6

## The song to pause.
@export var conductor: Conductor
## The words on the last button.
@export var quit_text: String = "Leave the song"

var _count: int = 0

@onready var _menu: Control = %Menu
@onready var _resume_button: Button = %Resume
@onready var _count_label: PopLabel = %Count
@onready var _tick: AudioStreamPlayer = %Tick


func _ready() -> void:
	_menu.hide()
	%Quit.text = quit_text
	_tick.stream = RhythmSynth.drum(RhythmSynth.DRUM_WOOD_BLOCK)
	conductor.paused.connect(_open)
	Stage.dress_buttons(self)


func _process(_delta: float) -> void:
	var count: int = 0 if _menu.visible else ceili(conductor.get_count_in() / SECONDS_PER_COUNT)
	count = mini(count, COUNTS)
	if count != _count:
		_count = count
		_count_label.pop(str(count) if count > 0 else "")
		if count > 0:
			_tick.play()


func _notification(what: int) -> void:
	if BackButton.is_pressed(self, what):
		toggle()


func _unhandled_input(event: InputEvent) -> void:
	# The pad's cancel button is also a lane, so it only closes the menu.
	if (
		event.is_action_pressed(&"pause")
		or (_menu.visible and event.is_action_pressed(&"ui_cancel"))
	):
		get_viewport().set_input_as_handled()
		toggle()


## Pauses the song, or counts back into it if the menu is open. A song that is over is left.
func toggle() -> void:
	if _menu.visible:
		_menu.hide()
		conductor.resume(COUNTS * SECONDS_PER_COUNT)
	elif conductor.is_playing():
		conductor.pause()
	else:
		quit_requested.emit()


func _open() -> void:
	# This keeps the song from going on by itself when the focus returns.
	conductor.pause()
	_menu.show()
	_resume_button.grab_focus()
	create_tween().tween_property(_menu, "modulate:a", 1.0, 0.12).from(0.0)


func _on_restart_pressed() -> void:
	restart_requested.emit()


func _on_quit_pressed() -> void:
	quit_requested.emit()
