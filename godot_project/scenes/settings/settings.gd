extends "res://scenes/shared/menu.gd"
## The settings of all the games, on several pages. Each change takes effect and is saved at once.

const MenuMusic := preload("res://scenes/shared/menu_music.gd")

## The scene to go back to.
var back_path: String = Stage.TITLE
## What that scene needs to carry on where it was.
var back_properties: Dictionary[StringName, Variant] = {}
## The page to open on, from 0.
var page: int = 0

@onready var _music: MenuMusic = %MenuMusic
@onready var _tabs: Container = %Tabs
@onready var _pages: TabContainer = %Pages


func _ready() -> void:
	%OnlineTab.visible = not Online.server.is_empty()
	first_focus = _tabs.get_child(page)
	first_focus.button_pressed = true
	_on_tab_pressed(page)
	super()
	_music.play_theme()
	(%Spanish if Settings.get_language() == "es" else %English).button_pressed = true
	%Notice.visible = Settings.has_set_file_aside()


func _on_tab_pressed(index: int) -> void:
	page = index
	_pages.current_tab = index


func _on_language_pressed(language: String) -> void:
	Settings.change("language", language)


func _on_calibration_requested() -> void:
	var here: Dictionary[StringName, Variant] = {
		&"back_path": back_path, &"back_properties": back_properties, &"page": page
	}
	Stage.visit(Stage.CALIBRATION, here)


func _on_back_requested() -> void:
	Stage.go(back_path, back_properties)
