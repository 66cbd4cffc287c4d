extends "../support/scene_case.gd"


func test_the_general_page_changes_volume_note_speed_and_language():
	await open(Stage.SETTINGS)
	Hands.click(part("MusicVolume").get_node("Less"))
	part("NoteSpeed").get_node("Slider").value = 2.0
	Hands.click(part("Spanish"))
	assert_equal(part("NoteSpeed").get_node("Figure").text, "×2,0")
	assert_near(AudioServer.get_bus_volume_linear(AudioServer.get_bus_index(&"Music")), 0.95)
	Settings.reload()
	await open(Setup.GAME)
	assert_near(part("ChartPlayer").lead_time, 0.75)


func test_the_offsets_and_switches_reach_the_game_even_if_the_player_leaves_at_once():
	await open(Stage.SETTINGS, {"page": 1})
	var page = part("Timing")
	Hands.click(page.get_node("%ShowTiming"))
	Hands.click(page.get_node("%PreciseInput"))
	page.get_node("%AudioOffset/Slider").value = 0.65
	Hands.click(page.get_node("%InputOffset/Less"))
	await open(Setup.GAME)
	assert_near(part("Conductor").audio_offset, 0.65)
	assert_near(part("Judge").input_offset, -0.001)
	assert_true(scene.find_child("TimingOverlay").visible and not part("Judge").precise_input)


func test_calibration_comes_back_to_the_timing_page_with_its_result():
	await open(Stage.SETTINGS, {"page": 1})
	Hands.click(part("Timing").get_node("%Calibrate"))
	await arrive_at(Stage.CALIBRATION)
	part("Calibration").get_node("%Calibrator").set_offsets(0.12, 0.0)
	Hands.tap_key(KEY_ESCAPE)
	await arrive_at(Stage.SETTINGS)
	assert_true(part("Timing").visible)
	assert_equal(part("Timing").get_node("%AudioOffset/Figure").text, "120 ms")


func test_a_rebound_key_and_pad_button_play_their_lane_and_a_taken_key_is_swapped():
	await open(Stage.SETTINGS, {"page": 2})
	Hands.click(_slot(0, 0))
	Hands.tap_key(KEY_K)
	Hands.click(_slot(1, 2))
	Hands.tap_pad(JOY_BUTTON_LEFT_SHOULDER)
	Hands.click(part("Slide"))
	assert_equal([_slot(0, 0).text, _slot(3, 0).text, _slot(1, 2).text], ["K", "D", "LB"])
	await open(Setup.GAME)
	var pressed = record(part("Judge").lane_pressed)
	[KEY_K, KEY_D].map(Hands.tap_key)
	[JOY_BUTTON_LEFT_SHOULDER, JOY_BUTTON_DPAD_DOWN].map(Hands.tap_pad)
	assert_equal(pressed, [0, 3, 1])
	assert_equal(part("Judge").get_lane_label(0), "K")
	assert_true(part("Lanes").slide)


func test_escape_cancels_a_rebinding_and_reset_undoes_one():
	await open(Stage.SETTINGS, {"page": 2})
	var ways_back = record(scene.back_requested)
	Hands.click(_slot(0, 0))
	Hands.tap_key(KEY_ESCAPE)
	assert_equal([_slot(0, 0).text, ways_back.size()], ["D", 0])
	Hands.click(_slot(0, 0))
	Hands.tap_key(KEY_SPACE)
	assert_equal(_slot(0, 0).text, "Space")
	Hands.click(part("BindingTable").get_node("%Reset"))
	assert_equal(_slot(0, 0).text, "D")


func _slot(lane, index):
	return part("BindingTable").get_node("%Rows").get_child(lane).get_child(index + 1)
