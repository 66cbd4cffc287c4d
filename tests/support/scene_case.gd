## The base of tests that go through the demo's real scenes, as a player does.
extends "test_case.gd"

const Hands = preload("hands.gd")
const Profile = preload("res://scenes/shared/profile.gd")
const Setup = preload("res://scenes/lanes/setup.gd")

## The scene that is on screen.
var scene:
	get:
		return get_tree().current_scene


func before_each():
	get_window().size = Vector2i(1280, 720)
	for file in DirAccess.get_files_at("user://"):
		DirAccess.remove_absolute("user://".path_join(file))
	TranslationServer.set_locale("en")
	Settings.reload()
	Profile.reopen()


## Await it to put a scene on screen.
func open(path, properties = {}):
	Stage.go(path, Dictionary(properties, TYPE_STRING_NAME, "", null, TYPE_NIL, "", null))
	await arrive_at(path)


## Await it for the change of scene that is coming, which must lead to [param path].
func arrive_at(path):
	var changes = record(Stage.scene_changed)
	await until(func(): return not changes.is_empty(), 30.0)
	assert_equal(scene.scene_file_path, path)


## The node of the scene that has this unique name.
func part(unique_name):
	return scene.get_node("%" + unique_name)


## What a label or button says in the present language.
func words_of(control):
	return control.atr(control.text)


## A choice of song whose notes, at 120 BPM, are each [code][beat, lane, length][/code].
func setup_of(notes, lane_count = 4):
	var setup = Setup.new()
	setup.chart = RhythmChart.create(lane_count, 120.0)
	for note in notes:
		setup.chart.add_note.callv(note)
	setup.song.charts[0] = setup.chart
	return setup


## Await it to skip what is left of a game of Lanes.
func skip_to_result():
	part("Conductor").seek(scene.setup.chart.get_duration() + scene.OUTRO_SECONDS)
	await arrive_at(Setup.RESULT)
