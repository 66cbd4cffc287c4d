## Keys and gamepads, as the judge reads them.
extends "../support/level_case.gd"


func test_the_usual_keys_and_buttons_press_the_four_lanes():
	use_notes([])
	var lanes = record(judge.lane_pressed)
	[KEY_D, KEY_F, KEY_J, KEY_K, KEY_LEFT, KEY_DOWN, KEY_UP, KEY_RIGHT, KEY_Q].map(Hands.tap_key)
	[JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_A, JOY_BUTTON_Y, JOY_BUTTON_B].map(Hands.tap_pad)
	assert_equal(lanes, range(4) + range(4) + range(4))
	assert_equal(range(4).map(judge.get_lane_label), ["D", "F", "J", "K"])


func test_actions_replace_the_usual_keys_and_a_lane_may_have_none():
	use_notes([])
	var typed: Array[StringName] = [&"", &"ui_accept"]
	var lanes = record(judge.lane_pressed)
	for actions in [typed, ["", "ui_accept"], PackedStringArray(typed)]:
		judge.lane_actions = actions
		[KEY_D, KEY_ENTER, KEY_K].map(Hands.tap_key)
		judge.lane_actions = []
	assert_equal(lanes, [1, 1, 1])


func test_a_key_lets_go_of_its_lane_whatever_changed_while_it_was_down():
	var changes = [
		func(): player.chart = RhythmChart.create(6, 60.0),
		func(): judge.lane_actions = PackedStringArray(["ui_accept"]),
		remove_child.bind(judge),
	]
	for change in changes:
		use_notes([])
		judge.lane_actions.clear()
		Hands.key(KEY_D, true)
		assert_true(judge.is_lane_down(0))
		change.call()
		Hands.key(KEY_D, false)
		if not judge.is_inside_tree():
			add_child(judge)
		assert_true(not judge.is_lane_down(0), changes.find(change))


func test_a_held_key_is_one_press_however_it_repeats():
	await _play_slowly(range(21).map(func(index): return [1 + index * 0.1, 0]))
	for repeat in 6:
		var event = InputEventKey.new()
		event.physical_keycode = KEY_D
		event.pressed = true
		event.echo = repeat % 2 == 1
		Input.parse_input_event(event)
		Input.flush_buffered_events()
	Hands.key(KEY_D, false)
	assert_true(not judge.is_lane_down(0))
	judge.advance_to(10.0)
	assert_equal([&"perfect", &"miss"].map(judge.get_count), [1, 20])


func test_a_second_key_is_a_new_press_and_the_lane_stays_down_until_both_are_up():
	use_notes([])
	var presses = record(judge.lane_pressed)
	var releases = record(judge.lane_released)
	Hands.key(KEY_D, true)
	Hands.tap_key(KEY_LEFT)
	assert_equal([presses, releases], [[0, 0], []])
	Hands.key(KEY_D, false)
	assert_equal(releases, [0])


func test_a_hold_outlasts_a_pause_only_if_its_key_stays_down():
	var let_go = Hands.key.bind(KEY_D, false)
	var lose_focus = get_tree().root.propagate_notification.bind(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	for pause in [conductor.pause, get_tree().set_pause.bind(true)]:
		for case in [[let_go, "miss"], [func(): pass, "perfect"], [lose_focus, "miss"]]:
			await _play_slowly([[1, 0, 4]])
			Hands.key(KEY_D, true)
			pause.call()
			case[0].call()
			await seconds(0.3)
			assert_equal(tiers(), ["perfect"], "the grace does not run in a pause")
			get_tree().paused = false
			conductor.resume()
			judge.advance_to(6.0)
			assert_equal(tiers(), ["perfect", case[1]])
			assert_equal(judge.is_lane_down(0), case[1] == "perfect")
			let_go.call()


func test_a_press_that_waited_for_a_slow_frame_is_dated_in_its_middle_and_not_missed():
	use_notes([[1.0, 0], [1.0, 1]])
	judge.rules = RhythmRules.preset("endless")
	player.lead_time = 0.0
	player.play(0.7)
	await reach(0.71)
	var began = conductor.get_song_time()
	for code in [KEY_D, KEY_F]:
		var event = InputEventKey.new()
		event.physical_keycode = code
		event.pressed = true
		Input.parse_input_event(event)
	OS.delay_msec(800)
	await get_tree().process_frame
	var middle = (began + conductor.get_song_time()) / 2.0
	assert_true(conductor.get_song_time() > 1.35, "the notes' windows closed in the frame")
	assert_equal(hits.map(func(hit): return hit.pressed), [true, true])
	assert_near(hits[0].error, middle - 1.0, 0.08)
	assert_near(hits[1].error, hits[0].error, 0.001, "a chord is not split")
	Hands.key(KEY_D, false)
	Hands.key(KEY_F, false)


## Stands at the first note, for as long as the sound takes to arrive.
func _play_slowly(notes):
	await frames()
	use_notes(notes)
	conductor.audio_offset = 2.0
	player.play()
	conductor.seek(1.0)
