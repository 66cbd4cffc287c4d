## Bad values, missing nodes, and handlers that do anything at all.
extends "../support/level_case.gd"


func test_each_bad_value_gives_one_message_and_the_song_goes_on():
	use_notes([[1, 0]], 240.0)
	player.lead_time = 0.1
	judge.auto_hit = true
	player.play()
	var refusals = {
		"Judge.press: lane": judge.press.bind(4),
		"Judge.release_at: lane": judge.release_at.bind(-1, 0.0),
		"Judge.press_at: song_time": judge.press_at.bind(0, NAN),
		"Judge.advance_to": judge.advance_to.bind(NAN),
		"input_offset": judge.set_input_offset.bind(INF),
		"no tier named": judge.get_count.bind(&"superb"),
		"Conductor: bpm": conductor.set_bpm.bind(0.0),
		"Conductor.change_tempo": conductor.change_tempo.bind(NAN, 4.0),
		"Conductor: rate": conductor.set_rate.bind(0.0),
		"audio_offset": conductor.set_audio_offset.bind(NAN),
		"Conductor.seek": conductor.seek.bind(NAN),
		"Conductor.set_loop": conductor.set_loop.bind(4.0, 2.0),
		"Conductor.every": conductor.every.bind(0.0),
		"Conductor.schedule_sound": conductor.schedule_sound.bind(null, 1.0),
		"Conductor.switch_to_clip": conductor.switch_to_clip.bind(&"chase"),
		"ChartPlayer.play": player.play.bind(NAN),
		"ChartPlayer.get_progress": player.get_progress.bind(1),
		"ChartPlayer.append_note": player.append_note.bind(8.0, 9),
	}
	for message in refusals:
		expect_error(message)
		refusals[message].call()
	await until(func(): return judge.score == 300)


func test_an_unwired_node_says_what_to_set_once():
	expect_error("ChartPlayer.conductor is not set")
	var lone_player = add(ChartPlayer.new())
	lone_player.play()
	lone_player.play()
	expect_error("Judge.chart_player is not set")
	var lone_judge = add(Judge.new())
	lone_judge.press(0)
	lone_judge.advance_to(1.0)
	expect_error("there is no chart")
	player.play()
	await frames(2)


func test_a_node_freed_in_mid_song_is_reported_once():
	use_notes([[0, 0], [1, 1], [50, 2]], 600.0)
	player.lead_time = 0.1
	player.play()
	await until(func(): return hits.size() == 2)
	expect_error("ChartPlayer.conductor was freed")
	conductor.free()
	await frames(3)
	judge.press(0)
	expect_error("Judge.chart_player was freed")
	player.free()
	await frames(3)
	judge.press(0)
	assert_equal(judge.get_count(&"miss"), 2)


func test_missing_audio_is_named_and_the_chart_plays_in_silence():
	use_notes([[1, 0]], 600.0).audio = "user://absent.ogg"
	player.lead_time = 0.1
	judge.auto_hit = true
	expect_error("absent.ogg")
	player.play()
	await until(func(): return judge.score == 300)


func test_a_handler_may_free_all_three_nodes():
	use_notes([[0, 0], [0, 1], [0, 2]], 600.0)
	player.lead_time = 0.1
	judge.auto_hit = true
	judge.judged.connect(func(_hit): [conductor, player, judge].map(func(node): node.queue_free()))
	player.play()
	await until(func(): return not is_instance_valid(judge))
	assert_equal(hits.size(), 3)


func test_any_handler_may_call_anything():
	var chart = use_notes(range(200).map(func(at): return [at / 2.0, at % 4, at % 3 / 2.0]), 1200.0)
	chart.add_cue(3.0, &"cue")
	conductor.stream = silence(0.4)
	player.lead_time = 0.05
	var random = RandomNumberGenerator.new()
	random.seed = 5
	var deeds = [
		conductor.pause,
		conductor.resume,
		conductor.stop,
		conductor.play,
		conductor.clear_loop,
		conductor.get_beat,
		player.play,
		judge.reset,
		judge.get_trace,
		player.set_chart.bind(chart),
		conductor.set_loop.bind(0.0, 2.0),
		func(): conductor.seek(random.randf()),
		func(): conductor.change_tempo(random.randf_range(600, 1800), random.randi_range(0, 9)),
		func(): conductor.rate = random.randf_range(0.5, 2.0),
		func(): player.append_note(player.get_note_beat(player.get_note_count() - 1) + 1, 0),
		func(): judge.press(random.randi_range(0, 3)),
		func(): judge.release(random.randi_range(0, 3)),
		func(): judge.press_at(random.randi_range(0, 3), random.randf()),
		func(): judge.advance_to(random.randf()),
		func(): judge.auto_hit = not judge.auto_hit,
		func(): judge.play_replay(judge.get_replay()),
	]
	var budget = [0]
	var meddle = func(_first = null, _second = null):
		if budget[0] > 0:
			budget[0] -= 1
			deeds[random.randi_range(0, deeds.size() - 1)].call()
	for node in [conductor, player, judge]:
		for info in ClassDB.class_get_signal_list(node.get_class(), true):
			node.connect(info.name, meddle)
	for turn in 400:
		budget[0] = 6
		if not conductor.is_playing():
			player.play()
		meddle.call()
		await frames(0)
	budget[0] = 0
	conductor.clear_loop()
	use_notes([[1, 0]], 600.0)
	judge.auto_hit = true
	player.play()
	await until(func(): return judge.score == 300)


func test_a_handler_of_the_judge_may_free_the_conductor_at_once():
	use_notes([[0, 0], [50, 1]], 600.0)
	player.lead_time = 0.1
	judge.auto_hit = true
	judge.judged.connect(func(_hit): conductor.free())
	expect_error("ChartPlayer.conductor was freed")
	player.play()
	await until(func(): return not is_instance_valid(conductor))
	await frames(2)
