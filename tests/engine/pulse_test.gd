extends "../support/scene_case.gd"

const GAME = "res://scenes/pulse/game.tscn"

var conductor
var judge
var results


func before_each():
	super()
	await open(GAME)
	conductor = scene.get_node("Conductor")
	judge = scene.get_node("Judge")
	var heard = []
	results = heard
	for result in ["warmed_up", "hit", "failed", "missed"]:
		scene.connect(result, func(): heard.append(result))


func test_a_player_who_is_always_120_ms_late_hits_every_beat_after_the_intro():
	await _play(range(20), 0.12)
	assert_equal(results.count("warmed_up"), 20)
	assert_near(conductor.audio_offset, 0.12, 0.001)
	results.clear()
	await _play(range(20, 44), 0.12)
	assert_equal([results.count("hit"), results.size(), judge.combo], [24, 24, 24])
	assert_equal([20, 40].map(conductor.get_bpm_at), [80, 92])
	part("PauseMenu").quit_requested.emit()
	await arrive_at(Stage.TITLE)
	assert_equal(Profile.best_score("pulse", ""), 24)


func test_the_intro_leaves_the_stored_calibration_alone():
	var stored = add(Calibrator.new())
	stored.set_offsets(0.2, 0.03)
	for tap in 20:
		scene.get_node("Calibrator").add_error(0.12)
	assert_near(conductor.audio_offset + judge.input_offset, 0.12)
	assert_equal([stored.get_audio_offset(), stored.get_input_offset()], [0.2, 0.03])


func test_the_window_is_100_ms_and_a_miss_waits_for_it_to_close():
	for tap in 20:
		scene.get_node("Calibrator").add_error(0.0)
	await _play([0], 0.1)
	await _play([1], 0.1)
	await _play([2], -0.1)
	await _play([3], -0.101)
	results.pop_front()
	assert_equal(results, ["hit", "hit", "failed", "missed"])
	var due = conductor.beat_to_time(4)
	judge.advance_to(due + 0.1)
	assert_equal(results.size(), 4)
	judge.advance_to(due + 0.101)
	assert_equal(results.slice(4), ["missed"])
	assert_true(part("World").get_node("%MissSound").playing)


func test_an_uneven_intro_ends_and_changes_no_offset():
	await _skip_to(0)
	for tap in 20:
		judge.press_at(0, tap * 0.035)
	await _skip_to(0.5)
	assert_equal([scene.is_intro, conductor.audio_offset], [false, 0])
	assert_equal(results.count("warmed_up"), 20)


func test_resuming_gives_no_burst_of_beats():
	assert_true(conductor.metronome)
	conductor.rate = 4.0
	var beats = record(conductor.beat)
	await conductor.beat
	await frames()
	Hands.tap_key(KEY_ESCAPE)
	assert_true(conductor.is_paused())
	var heard = beats.size()
	await seconds(0.6)
	assert_equal(beats.size(), heard)
	var held_at = conductor.get_beat()
	conductor.resume(1.0)
	assert_near(conductor.get_beat(), held_at, 0.001)
	await conductor.beat
	assert_equal(beats[heard], beats[heard - 1] + 1)
	assert_true(conductor.get_beat() >= beats[heard] - 1e-4, "no beat comes before its time")


func test_a_key_a_pad_and_a_finger_are_all_the_one_button():
	Hands.tap_key(KEY_SPACE)
	Hands.tap_pad(JOY_BUTTON_A)
	Hands.touch(0, Vector2(300, 300), true)
	Hands.touch(0, Vector2(300, 300), false)
	assert_equal(results, ["warmed_up", "warmed_up", "warmed_up"])


## Presses [param lateness] after each beat's click leaves the engine, whatever the offset is.
## The test dates each press and goes on inside the conductor's signals, so no slow frame matters.
func _play(beats, lateness):
	for beat in beats:
		await _skip_to(beat - 0.5)
		var due = conductor.beat_to_time(beat)
		judge.press_at(0, due + lateness - conductor.audio_offset)
		judge.advance_to(due + 0.2)
		await _skip_to(beat)


func _skip_to(beat):
	conductor.seek(conductor.beat_to_time(beat) - 0.001)
	while await conductor.every(0.5) < beat * 2:
		pass
