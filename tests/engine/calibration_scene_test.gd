extends "../support/test_case.gd"

const Hands = preload("../support/hands.gd")
const CALIBRATION = preload("res://addons/rhythm/scenes/calibration.tscn")

var screen


func before_each():
	get_window().size = Vector2i(1280, 720)
	DirAccess.remove_absolute("user://rhythm_calibration.json")
	screen = add(CALIBRATION.instantiate())
	await frames()


func test_a_sound_measurement_is_plotted_stored_on_request_and_tested():
	Hands.tap_key(KEY_ENTER)
	assert_true(_part("Conductor").metronome and not _part("Note").visible, "nothing moves")
	_tap_late_by(0.3, 20)
	assert_equal(_part("Plot").taps.size(), 20)
	assert_equal(_part("Message").text, "Mean: 300 ms late  (±10 ms)")
	assert_equal(_offsets(), ["0 ms", "0 ms"])
	await _press("Accept")
	assert_equal(_offsets(), ["300 ms", "0 ms"])
	assert_true(_part("Conductor").is_playing() and _part("Conductor").metronome)
	assert_true(_part("Note").visible)
	_tap_late_by(0.28, 12)
	assert_equal(_part("Message").text, "Mean: 20 ms early  (±10 ms)")
	await _press("Accept")
	assert_true(_part("Menu").visible and not _part("Conductor").is_playing())
	assert_equal(_offsets(), ["300 ms", "0 ms"], "the test stores nothing")


func test_the_picture_is_measured_in_silence_and_takes_its_share_of_the_sound():
	for step in [["Sound", 0.2], ["Picture", 0.03]]:
		await _press(step[0])
		assert_equal(_part("Conductor").metronome, step[0] == "Sound")
		assert_equal(_part("Note").visible, step[0] == "Picture")
		_tap_late_by(step[1], 20)
		await _press("Accept")
		Hands.tap_key(KEY_ESCAPE)
	assert_equal(_offsets(), ["170 ms", "30 ms"])
	await _press("Reset")
	assert_equal(_offsets(), ["0 ms", "0 ms"])


func test_each_key_button_click_and_finger_is_one_tap():
	await _press("Sound")
	await until(func(): return _part("Conductor").get_song_time() > 0.0)
	Hands.key(KEY_SPACE, true)
	Hands.tap_key(KEY_SPACE)
	Hands.tap_key(KEY_VOLUMEUP)
	Hands.tap_pad(JOY_BUTTON_X)
	Hands.click(_part("Plot"))
	for is_down in [true, false]:
		Hands.touch(0, Vector2(10, 10), is_down)
	assert_equal(_part("Plot").taps.size(), 4)
	Hands.click(_part("Back"))
	assert_true(_part("Menu").visible and not _part("Conductor").is_playing())


func test_random_tapping_is_refused_and_a_tap_too_many_presses_no_button():
	await _press("Sound")
	for tap in 20:
		_part("Calibrator").add_error(tap * 0.04)
	Hands.tap_key(KEY_SPACE)
	Hands.click(_part("Again"))
	assert_true("too uneven" in _part("Message").text and not _part("Accept").visible)
	await _press("Again")
	assert_true(_part("Calibrator").is_measuring() and _part("Plot").taps.is_empty())


func test_lost_focus_ends_each_kind_of_run():
	for kind in ["Sound", "Picture", "Test"]:
		await _press(kind)
		screen.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
		await until(func(): return _part("Again").visible)
		assert_equal(_part("Message").text, "The measurement was interrupted.", kind)
		Hands.tap_key(KEY_ESCAPE)


func test_it_works_in_a_paused_tree_and_is_quiet_when_hidden():
	var closings = record(screen.closed)
	get_tree().paused = true
	await _press("Sound")
	await until(func(): return _part("Conductor").get_song_time() > -0.5)
	screen.hide()
	Hands.tap_key(KEY_ESCAPE)
	assert_true(not _part("Conductor").is_playing() and closings.is_empty())
	screen.show()
	Hands.tap_key(KEY_ESCAPE)
	assert_equal(closings.size(), 1)


func test_profiles_are_kept_under_any_name_chosen_and_deleted():
	var profiles = _part("Profiles")
	var list = profiles.get_node("%List")
	for entry in [[0.18, " [b]Añil[/b] "], [0.02, ""]]:
		_part("Calibrator").set_offsets(entry[0], 0.0)
		profiles.get_node("%Name").text = entry[1]
		Hands.click(profiles.get_node("%Keep"))
	assert_equal(range(list.item_count).map(list.get_item_text), ["Profile 1", "[b]Añil[/b]"])
	list.get_popup().index_pressed.emit(1)
	assert_equal(_offsets(), ["180 ms", "0 ms"])
	Hands.click(profiles.get_node("%Delete"))
	assert_equal([list.item_count, list.text], [1, "None"])


func _tap_late_by(lateness, count):
	for tap in count:
		_part("Calibrator").add_error(lateness + (0.01 if tap % 2 else -0.01))


func _press(unique_name):
	await until(func(): return not _part(unique_name).disabled)
	await frames()
	Hands.click(_part(unique_name))


func _offsets():
	return [_part("AudioOffset").text, _part("InputOffset").text]


func _part(unique_name):
	return screen.get_node("%" + unique_name)
