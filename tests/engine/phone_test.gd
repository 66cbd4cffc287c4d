## A phone's ways, by injected events.
# test: timeout 180
extends "../support/ring_case.gd"

const Device = preload("res://scenes/shared/device.gd")
const OFFER = "res://scenes/title/calibration_offer.tscn"
## What Android sends as the player leaves the game, and comes back.
const SUSPEND = [
	NOTIFICATION_WM_WINDOW_FOCUS_OUT,
	NOTIFICATION_APPLICATION_FOCUS_OUT,
	NOTIFICATION_APPLICATION_PAUSED
]
const WAKE = [
	NOTIFICATION_APPLICATION_RESUMED,
	NOTIFICATION_WM_WINDOW_FOCUS_IN,
	NOTIFICATION_APPLICATION_FOCUS_IN
]


class AndroidRuntime:
	extends Object

	var kept = {}

	# gdlint: ignore=function-name
	func updatePersistableUriPermission(uri, persist):
		kept[uri] = persist


func before_each():
	super()
	Device.is_phone = true
	Device.pretended_safe_area = Rect2i(Vector2i.ZERO, get_window().size)


func test_calibration_is_offered_on_the_first_run_alone():
	for is_phone in [true, false]:
		before_each()
		Device.is_phone = is_phone
		await _run_twice()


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
		await _press_back()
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
		for interrupt in [
			_press_back, _tell.bind(SUSPEND.slice(0, 2) + WAKE.slice(1)), _tell.bind(SUSPEND + WAKE)
		]:
			await interrupt.call()
			Hands.tap_key(KEY_F12)
			await frames()
			assert_true(conductor.is_paused() and pause_menu.get_node("%Menu").visible, game)
			await _press_back()
			assert_true(conductor.is_playing() and conductor.get_count_in() > 1.0, game)


func test_back_leaves_a_lesson_that_is_over():
	await open("res://scenes/endless/lesson.tscn")
	part("Run").stop()
	await _press_back()
	await arrive_at("res://scenes/endless/home.tscn")


func test_back_ends_a_measurement_without_leaving_calibration():
	await open(Stage.CALIBRATION)
	var closings = record(part("Calibration").closed)
	Hands.click(part("Calibration").get_node("%Sound"))
	assert_true(part("Calibration").get_node("%Run").visible)
	await _press_back()
	assert_equal([part("Calibration").get_node("%Menu").visible, closings], [true, []])


func test_a_suspended_run_of_endless_is_saved_and_counts_once():
	await open("res://scenes/endless/game.tscn")
	var run = part("Run")
	run.extend_to(5.0)
	for note in 3:
		run.judge.press_at(
			run.chart_player.get_note_lane(note), run.chart_player.get_note_time(note)
		)
		_tell(SUSPEND)
		assert_equal(_saved("endless", "easy"), [[10 * (note + 1)], 1, note + 1])
		_tell(WAKE)
		part("PauseMenu").toggle()
	part("PauseMenu").quit_requested.emit()
	await arrive_at("res://scenes/endless/home.tscn")
	assert_equal(_saved("endless", "easy"), [[30], 1, 3])


func test_a_suspended_play_of_pulse_is_saved_and_counts_once():
	await open("res://scenes/pulse/game.tscn")
	for tap in 20:
		scene.get_node("Calibrator").add_error(0.0)
	await until(func(): return not scene.is_intro)
	assert_true(not part("Hud").get_node("%Offsets").visible)
	var conductor = scene.get_node("Conductor")
	for hits in [1, 2]:
		var beat = await conductor.beat
		scene.get_node("Judge").press_at(0, conductor.beat_to_time(beat))
		_tell(SUSPEND)
		assert_equal(_saved("pulse", ""), [[hits], 1, hits])
		_tell(WAKE)
		conductor.resume()
	part("PauseMenu").quit_requested.emit()
	await arrive_at(Stage.TITLE)
	assert_equal(_saved("pulse", ""), [[2], 1, 2])


func test_a_remembered_song_keeps_its_permission_until_it_is_forgotten():
	var runtime = AndroidRuntime.new()
	Engine.register_singleton(&"AndroidRuntime", runtime)
	var shelf = load("res://scenes/ring/shelf.gd").new()
	shelf.add("user://plain.ogg", "")
	for song in shelf.MOST_SONGS + 1:
		shelf.add("content://media/%d" % song, "")
	assert_equal(runtime.kept.values().count(true), shelf.MOST_SONGS)
	assert_equal(
		[runtime.kept.size(), runtime.kept.find_key(false)],
		[shelf.MOST_SONGS + 1, "content://media/0"]
	)
	Engine.unregister_singleton(&"AndroidRuntime")
	runtime.free()


func test_the_profile_is_exported_to_the_very_address_that_was_granted():
	var real_dialog = Device.show_file_dialog
	Device.show_file_dialog = func(_title, _folder, _name, _hidden, mode, _filters, answer):
		assert_equal(mode, DisplayServer.FILE_DIALOG_MODE_SAVE_FILE)
		answer.call(false, [], 0)
		answer.call(true, ["user://document%3A77"], 0)
	Profile.shared().record("pulse", "", 1)
	await open(Stage.SETTINGS, {"page": 3})
	Hands.click(part("Profile").get_node("%Export"))
	Device.show_file_dialog = real_dialog
	assert_equal(RhythmProfile.open("user://document%3A77").get_total("pulse", "plays"), 1)


## Android's picker gives an address with no file name or extension, which only the engine can open.
func test_a_picked_song_needs_neither_an_extension_nor_a_path_of_the_system():
	DirAccess.rename_absolute(write_song("song.wav"), "user://audio%3A1042")
	await open(Ring.MENU)
	await analysis()
	part("Opener").get_node("%Dialog").file_selected.emit("user://audio%3A1042")
	await analysis()
	assert_near(scene.setup.chart.bpm, 120.0, 0.1)
	assert_near(scene.setup.chart.get_stream().get_length(), 12.0, 0.1)


func _run_twice():
	get_tree().change_scene_to_file(Stage.TITLE)
	await arrive_at(OFFER)
	Hands.click(part("Calibrate"))
	await arrive_at(Stage.CALIBRATION)
	await _press_back()
	await arrive_at(Stage.TITLE)
	Settings.reload()
	get_tree().change_scene_to_file(Stage.TITLE)
	await seconds(0.6)
	assert_equal(scene.scene_file_path, Stage.TITLE)


## Android 16 announces each press twice.
func _press_back():
	await seconds(0.25)
	_tell([NOTIFICATION_WM_GO_BACK_REQUEST])
	OS.delay_msec(15)
	_tell([NOTIFICATION_WM_GO_BACK_REQUEST])


## The best scores and the counts of plays and hits that a killed game would leave.
func _saved(game, key):
	var profile = RhythmProfile.open(Profile.PATH)
	var scores = profile.get_best(game, key).map(func(best): return best.score)
	return [scores, profile.get_total(game, "plays"), profile.get_total(game, "hits")]


func _tell(notices):
	for notice in notices:
		get_tree().root.propagate_notification(notice)


func _is_in_sight(button):
	return button.is_visible_in_tree() and button.get_viewport() == get_viewport()
