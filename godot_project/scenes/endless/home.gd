extends "res://scenes/shared/menu.gd"
## The mascot at its hearth, the streak, the themes, the modes and their best scores.

const Flame := preload("flame.gd")
const Lesson := preload("lesson.gd")
const Palettes := preload("palettes.gd")
const Profile := preload("res://scenes/shared/profile.gd")
const Setup := preload("setup.gd")

## The choice to start from.
var setup: Setup = Setup.new()

@onready var _flame: Flame = %Hearth.flame


func _ready() -> void:
	super()
	var streak: int = Profile.shared().get_streak()
	_flame.lives = Setup.get_lives()
	%Hearth.custom_minimum_size.y = maxf(_flame.get_height() + 70.0, 190.0)
	%Streak.text = tr("Streak: %d · Lives: %d") % [streak, _flame.lives]
	for mode: Button in %Modes.get_children():
		mode.button_pressed = mode.name.to_lower() == setup.mode
	for swatch: Button in %Swatches.get_children():
		swatch.button_pressed = swatch.sample == Palettes.get_chosen()
	_paint()
	_on_mode_pressed(setup.mode)


func _paint() -> void:
	Palettes.paint(self)
	%ThemeName.text = Palettes.get_chosen().title


func _on_mode_pressed(mode: String) -> void:
	setup.mode = mode
	setup.catch_up_with_date()
	%Scores.show_scores(setup)
	%About.text = tr("From %d BPM, and faster as you score.") % Setup.TEMPOS[mode]
	if mode == Setup.DAILY:
		%About.text = "Everyone gets the same notes today."


func _on_swatch_pressed(id: String) -> void:
	Profile.shared().set_choice(Palettes.CHOICE, id)
	_flame.feel(Flame.Mood.FLARING)
	_paint()


func _on_play_pressed() -> void:
	var is_new: bool = Profile.shared().get_choice(Lesson.CHOICE).is_empty()
	Stage.go(Setup.LESSON if is_new else Setup.GAME, {&"setup": setup})


func _on_lesson_pressed() -> void:
	Stage.go(Setup.LESSON, {&"setup": setup})


func _on_settings_pressed() -> void:
	Stage.visit(Stage.SETTINGS, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Stage.TITLE)
