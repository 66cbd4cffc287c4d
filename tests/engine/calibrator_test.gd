extends "../support/level_case.gd"

var calibrator
var results
var failures


func before_each():
	DirAccess.remove_absolute("user://rhythm_calibration.json")
	super()
	calibrator = _wired_calibrator(conductor, judge)
	results = record(calibrator.finished)
	failures = record(calibrator.failed)


func test_slips_are_ignored_and_nothing_changes_until_it_is_applied():
	calibrator.tap_count = 24
	for lateness in [-0.1, 0.3, 0.65, 0.7]:
		var before = conductor.audio_offset
		calibrator.start()
		for tap in 24:
			calibrator.add_error(lateness + (0.3 if tap in [3, 11] else 0.02 * sin(tap * 2.4)))
		assert_near(results[-1][0], lateness, 0.01)
		assert_near(results[-1][1], 0.015, 0.005)
		assert_equal(conductor.audio_offset, before)
		calibrator.apply()
		assert_near(conductor.audio_offset, lateness, 0.01)


func test_a_result_can_be_applied_without_storing_it():
	var other = _wired_calibrator(add(Conductor.new()), null)
	calibrator.set_offsets(0.2, 0.03)
	var changes = record(calibrator.offsets_changed)
	for tap in 20:
		calibrator.add_error(0.1)
	calibrator.apply(false)
	assert_near(conductor.audio_offset, 0.07)
	assert_equal([other.get_audio_offset(), add(Calibrator.new()).get_audio_offset()], [0.2, 0.2])
	assert_equal(changes.size(), 1)


func test_random_tapping_is_refused_with_a_reason():
	for tap in 20:
		calibrator.add_error(fmod(tap * 0.618, 1.0) - 0.15)
	assert_equal([results, failures.size()], [[], 1])
	assert_true(failures[0].length() > 20)
	expect_error("there is no result")
	calibrator.apply()


func test_sound_and_picture_share_out_the_two_offsets_in_either_order():
	var modes = [Calibrator.MODE_AUDIO, Calibrator.MODE_VISUAL]
	for order in [[0, 1], [1, 0]]:
		calibrator.set_offsets(0.0, 0.0)
		for which in order:
			calibrator.mode = modes[which]
			_measure([0.2, 0.03][which])
		assert_near(conductor.audio_offset, 0.17)
		assert_near(judge.input_offset, 0.03)


func test_tapping_650_ms_after_the_clicks_gives_the_same_answer_twice():
	calibrator.tap_count = 3
	conductor.bpm = 133.0
	for attempt in 2:
		calibrator.start()
		var lateness = 0.0
		for click in 3:
			await reach(click + 0.65 - conductor.audio_offset - 0.1)
			while conductor.get_song_time() + conductor.audio_offset < click + 0.65:
				OS.delay_usec(200)
			lateness = maxf(lateness, conductor.get_song_time() + conductor.audio_offset - click)
			calibrator.tap()
		calibrator.apply()
		assert_near(conductor.audio_offset, 0.65, lateness - 0.65 + 0.01)
	assert_equal([conductor.bpm, conductor.metronome, conductor.is_playing()], [133, false, false])


func test_the_hidden_mode_measures_ordinary_presses_even_those_that_miss():
	use_notes(range(1, 42).map(func(beat): return [beat, 0]))
	calibrator.mode = Calibrator.MODE_HIDDEN
	judge.input_offset = 0.02
	calibrator.start()
	for beat in range(1, 21):
		judge.press_at(0, beat + 0.15)
	assert_near(results[0][0], 0.15)
	calibrator.apply()
	assert_near(conductor.audio_offset + judge.input_offset, 0.15)


func test_the_hidden_mode_does_not_hear_a_judge_that_it_has_left():
	use_notes([[1, 0]])
	calibrator.mode = Calibrator.MODE_HIDDEN
	calibrator.start()
	calibrator.judge = null
	calibrator.start()
	var taps = record(calibrator.tapped)
	judge.press_at(0, 1.0)
	assert_equal(taps, [])


func test_a_later_level_starts_with_the_stored_offsets_and_profiles_can_be_swapped():
	_measure(0.25)
	calibrator.save_profile("Earbuds [b]")
	_measure(0.01)
	calibrator.save_profile("Speakers")
	var other = add(Conductor.new())
	_wired_calibrator(other, null)
	assert_near(other.audio_offset, 0.01)
	assert_equal(calibrator.get_profiles(), ["Earbuds [b]", "Speakers"])
	calibrator.use_profile("Earbuds [b]")
	assert_near(other.audio_offset, 0.25)
	assert_equal(calibrator.get_profile(), "Earbuds [b]")


func test_a_larger_audio_offset_makes_song_time_earlier_by_as_much():
	conductor.play()
	await reach(0.3)
	var before = [conductor.get_song_time(), Time.get_ticks_usec()]
	conductor.audio_offset = -0.08
	var moved = conductor.get_song_time() - before[0]
	assert_near(moved, 0.08, 0.001 + (Time.get_ticks_usec() - before[1]) / 1e6)


func test_a_second_player_keeps_an_input_offset_of_their_own():
	calibrator.set_offsets(0.1, 0.01)
	var second = _second_player()
	for tap in 20:
		second.add_error(0.15)
	second.apply()
	assert_equal([conductor.audio_offset, judge.input_offset], [0.1, 0.01])
	assert_near(_second_player().judge.input_offset, 0.05)


func _second_player():
	var second = Calibrator.new()
	second.player = 1
	second.conductor = conductor
	second.judge = add(Judge.new())
	return add(second)


func test_losing_focus_ends_a_measurement_with_a_reason():
	calibrator.start()
	get_tree().root.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	assert_equal([failures.size(), calibrator.is_measuring()], [1, false])


func _wired_calibrator(its_conductor, its_judge):
	var node = Calibrator.new()
	node.conductor = its_conductor
	node.judge = its_judge
	return add(node)


func _measure(lateness):
	calibrator.start()
	for tap in calibrator.tap_count:
		calibrator.add_error(lateness)
	calibrator.apply()
