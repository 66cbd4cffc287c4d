## A phone's ways, by injected events.
# test: timeout 180
extends "../support/ring_case.gd"

const Device = preload("res://scenes/shared/device.gd")
const OFFER = "res://scenes/title/calibration_offer.tscn"


func before_each():
	super()
	Device.is_phone = true
	Device.pretended_safe_area = Rect2i(Vector2i.ZERO, get_window().size)


func test_calibration_is_offered_on_the_first_run_alone():
	get_tree().change_scene_to_file(Stage.TITLE)
	await arrive_at(OFFER)
	Hands.click(part("Calibrate"))
	await arrive_at(Stage.CALIBRATION)
	_tell(NOTIFICATION_WM_GO_BACK_REQUEST)
	await arrive_at(Stage.TITLE)
	Settings.reload()
	await open(Stage.TITLE)
	await seconds(0.6)
	assert_equal(scene.scene_file_path, Stage.TITLE)


func test_every_menu_keeps_its_buttons_clear_of_a_notch_and_goes_back():
	Settings.change("has_offered_calibration", true)
	var safe = Rect2i(200, 60, 1000, 600)
	Device.pretended_safe_area = safe
	for path in [Stage.SETTINGS, Setup.SONG_CHOICE, Ring.MENU, "res://scenes/endless/home.tscn"]:
		await open(path)
		var buttons = scene.find_children("*", "Button", true, false).filter(_is_in_sight)
		assert_true(buttons.size() > 2, path)
		for button in buttons:
			var place = button.get_global_transform() * Rect2(Vector2.ZERO, button.size)
			assert_true(Rect2(safe).encloses(place), "%s %s" % [path, button.name])
		_tell(NOTIFICATION_WM_GO_BACK_REQUEST)
		await arrive_at(Stage.TITLE)


func test_every_game_pauses_on_back_and_on_an_interruption_and_counts_back_in():
	for game in ["lanes", "ring", "endless", "pulse"]:
		if game == "ring":
			await start([[400, 0]])
		else:
			await open("res://scenes/%s/game.tscn" % game)
		var pause_menu = scene.find_child("PauseMenu")
		var conductor = pause_menu.conductor
		await until(conductor.is_playing)
		var interruptions = [NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_APPLICATION_PAUSED]
		for notice in [NOTIFICATION_WM_GO_BACK_REQUEST] + interruptions:
			_tell(notice)
			_tell(NOTIFICATION_APPLICATION_RESUMED)
			_tell(NOTIFICATION_APPLICATION_FOCUS_IN)
			Hands.tap_key(KEY_F12)
			await frames()
			assert_true(conductor.is_paused() and pause_menu.get_node("%Menu").visible, game)
			_tell(NOTIFICATION_WM_GO_BACK_REQUEST)
			assert_true(conductor.is_playing() and conductor.get_count_in() > 1.0, game)


func test_back_leaves_a_lesson_that_is_over():
	await open("res://scenes/endless/lesson.tscn")
	part("Run").stop()
	_tell(NOTIFICATION_WM_GO_BACK_REQUEST)
	await arrive_at("res://scenes/endless/home.tscn")


## Android's picker gives an address with no file name or extension, which only the engine can open.
func test_a_picked_song_needs_neither_an_extension_nor_a_path_of_the_system():
	DirAccess.rename_absolute(write_song("song.wav"), "user://audio%3A1042")
	await open(Ring.MENU)
	await analysis()
	part("Opener").get_node("%Dialog").file_selected.emit("user://audio%3A1042")
	await analysis()
	assert_near(scene.setup.chart.bpm, 120.0, 0.1)
	assert_near(scene.setup.chart.get_stream().get_length(), 12.0, 0.1)


func _tell(notice):
	get_tree().root.propagate_notification(notice)


func _is_in_sight(button):
	return button.is_visible_in_tree() and button.get_viewport() == get_viewport()
