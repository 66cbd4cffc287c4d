extends "res://scenes/shared/menu.gd"
## The first screen: a button for each game, the settings, the language and the way out.

const Device := preload("res://scenes/shared/device.gd")
const MenuMusic := preload("res://scenes/shared/menu_music.gd")
const Profile := preload("res://scenes/shared/profile.gd")

const CALIBRATION_OFFER: String = "res://scenes/title/calibration_offer.tscn"

@onready var _music: MenuMusic = %MenuMusic
@onready var _logo: Control = %Logo


func _ready() -> void:
	super()
	_music.play_theme()
	%Notice.visible = not Profile.shared().get_problem().is_empty()
	if not Settings.get_value("has_offered_calibration"):
		Stage.go(CALIBRATION_OFFER)


func _process(_delta: float) -> void:
	%Games.columns = 4 if size.aspect() > 1.3 else 2
	_logo.pivot_offset = _logo.size / 2.0
	_logo.scale = Vector2.ONE * (1.0 + 0.025 * pow(1.0 - fposmod(_music.get_beat(), 1.0), 3.0))


func _on_game_pressed(scene_path: String) -> void:
	Stage.go(scene_path)


func _on_settings_pressed() -> void:
	Stage.go(Stage.SETTINGS)


func _on_language_pressed() -> void:
	Settings.change("language", "en" if Settings.get_language() == "es" else "es")


func _on_quit_pressed() -> void:
	get_tree().quit()


func _on_back_requested() -> void:
	# A phone's back gesture leaves the app; one Escape too many on a desktop should not.
	if Device.is_phone:
		get_tree().quit()
