extends "../support/scene_case.gd"

## Each lane's two keys and two pad buttons.
const CONTROLS = [
	[KEY_D, KEY_LEFT, JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_X],
	[KEY_F, KEY_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A],
	[KEY_J, KEY_UP, JOY_BUTTON_DPAD_UP, JOY_BUTTON_Y],
	[KEY_K, KEY_RIGHT, JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_B],
]
## A beat so far in that the song never gets there by itself.
const FAR = 200


func test_keys_pads_the_mouse_and_fingers_all_play_the_lanes_in_any_window():
	await open(Setup.GAME, {"setup": setup_of([[FAR, 0]])})
	for shape in [Vector2i(1280, 720), Vector2i(540, 1170)]:
		get_window().size = shape
		await frames(2)
		for lane in 4:
			var pressed = record(part("Judge").lane_pressed)
			CONTROLS[lane].slice(0, 2).map(Hands.tap_key)
			CONTROLS[lane].slice(2).map(Hands.tap_pad)
			for is_down in [true, false]:
				Hands.mouse(_on_target(lane), is_down)
			Hands.touch(lane, _on_target(lane), true)
			assert_equal(pressed, [lane, lane, lane, lane, lane, lane], shape)
		assert_true(range(4).all(part("Judge").is_lane_down), "four fingers")
		for lane in 4:
			Hands.touch(lane, _on_target(lane), false)
		assert_true(not range(4).any(part("Judge").is_lane_down))
	assert_true(part("Conductor").is_playing(), "no lane's control pauses the song")


func test_a_chart_of_six_lanes_takes_its_usual_keys():
	await open(Setup.GAME, {"setup": setup_of([[FAR, 5]], 6)})
	var pressed = record(part("Judge").lane_pressed)
	[KEY_S, KEY_D, KEY_F, KEY_J, KEY_K, KEY_L].map(Hands.tap_key)
	assert_equal(pressed, range(6))


func test_the_count_in_is_four_three_two_one():
	await open(Setup.GAME, {"setup": setup_of([[FAR, 0]])})
	var counts = []
	var conductor = part("Conductor")
	conductor.beat.connect(func(_index): counts.append(_hud("Count")))
	conductor.seek(-2.1)
	conductor.rate = 4.0
	await until(func(): return counts.size() >= 4)
	assert_equal(counts.slice(0, 4), ["4", "3", "2", "1"])


func test_the_display_shows_the_tier_its_error_the_combo_and_the_multiplier():
	await open(Setup.GAME, {"setup": setup_of(range(10).map(func(beat): return [FAR + beat, 0]))})
	for beat in 10:
		part("Judge").press_at(0, (FAR + beat) * 0.5 - 0.023)
	assert_equal(
		["Tier", "Error", "Combo", "Multiplier"].map(_hud), ["Perfect", "23 ms early", "10", "×2"]
	)
	await until(func(): return _hud("Score") == "3,300")


func test_escape_pauses_and_counts_back_in():
	await open(Setup.GAME, {"setup": setup_of([[FAR, 0]])})
	var conductor = part("Conductor")
	part("Hud").get_node("%Combo").pop("12")
	Hands.tap_key(KEY_ESCAPE)
	var time = conductor.get_song_time()
	await frames(3)
	assert_true(conductor.is_paused() and _pause("Menu").visible)
	Hands.tap_key(KEY_ENTER)
	assert_true(conductor.get_count_in() > 0.0 and not _pause("Menu").visible)
	assert_equal(conductor.get_song_time(), time)
	assert_equal(part("Hud").get_node("%Combo").modulate.a, 0.0, "the count has the middle")
	await until(func(): return _pause("Count").text != "")
	await until(func(): return conductor.get_song_time() > time and _pause("Count").text == "")


func test_lost_focus_opens_the_pause_menu_which_restarts_and_leaves_the_song():
	await open(Setup.GAME, {"setup": setup_of([[FAR, 0]])})
	part("Judge").press_at(0, FAR * 0.5)
	scene.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	await frames()
	Hands.click(_pause("Restart"))
	await arrive_at(Setup.GAME)
	assert_equal(part("Judge").score, 0)
	Hands.tap_pad(JOY_BUTTON_START)
	await frames()
	Hands.click(_pause("Quit"))
	await arrive_at(Setup.SONG_CHOICE)


func test_a_second_finger_reaches_the_pause_button():
	await open(Setup.GAME, {"setup": setup_of([[FAR, 0]])})
	var button = part("Hud").get_node("%Pause").get_global_rect().get_center()
	var pressed = record(part("Judge").lane_pressed)
	Hands.touch(0, _on_target(0), true)
	Hands.touch(1, button, true)
	Hands.touch(1, button, false)
	Hands.touch(0, _on_target(0), false)
	assert_true(part("Conductor").is_paused())
	assert_equal(pressed, [0])
	assert_true(not part("Judge").is_lane_down(0))


func test_a_chart_that_is_handed_to_the_player_replaces_the_practice_song():
	var game = load(Setup.GAME).instantiate()
	var chart = load("res://songs/paper_comets/hard.rchart")
	game.get_node("%ChartPlayer").chart = chart
	add(game)
	assert_equal([game.setup.chart, game.setup.song.get_title()], [chart, "Paper Comets"])


func _on_target(lane):
	var lanes = part("Lanes")
	var width = minf(lanes.max_lane_width, lanes.size.x / 4.5)
	return Vector2(lanes.size.x / 2 + (lane - 1.5) * width, lanes.size.y - lanes.line_margin)


func _hud(unique_name):
	return words_of(part("Hud").get_node("%" + unique_name))


func _pause(unique_name):
	return part("PauseMenu").get_node("%" + unique_name)
