## Handlers and threads that once confused the nodes.
extends "../support/level_case.gd"


func test_a_reset_in_the_finished_handler_gives_one_finish_for_each_game():
	use_notes([[1, 0]], 600.0)
	player.lead_time = 0.1
	var counts = []
	judge.finished.connect(
		func():
			judge.reset()
			counts.append(judge.get_count(&"miss"))
	)
	for game in 2:
		player.play()
		await reach(0.6)
		assert_equal(counts.size(), game + 1)
	assert_equal(counts, [0, 0])


func test_the_rest_of_a_chord_is_not_missed_after_a_seek_from_its_first_miss():
	use_notes([[2, 0], [2, 1]], 600.0)
	player.lead_time = 0.1
	var story = []
	judge.judged.connect(
		func(hit):
			story.append(hit.note_index)
			if story.size() == 1:
				conductor.seek(0.0)
	)
	conductor.seeked.connect(func(_time): story.append("seeked"))
	player.play()
	await reach(0.6)
	assert_equal(story, [0, 1, "seeked", 0, 1])


func test_a_handler_may_change_the_tree_whatever_caused_its_signal():
	use_notes([[50, 0]])
	var added = []
	var change_tree = func(_argument = null): added.append(add(Node.new()))
	for source in [conductor.paused, conductor.resumed, conductor.interrupted, judge.lane_released]:
		source.connect(change_tree)
	player.play()
	for is_paused in [true, false]:
		get_tree().paused = is_paused
		await frames()
	assert_equal(added.size(), 2)
	judge.press(0)
	get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	await frames()
	assert_true(added.size() >= 5 and added.all(func(node): return node.is_inside_tree()))


func test_a_phone_tells_of_its_suspension_before_it_sleeps():
	var reasons = record(conductor.interrupted)
	conductor.interrupted.connect(func(_reason): add(Node.new()))
	conductor.play()
	await frames()
	for notice in [NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_APPLICATION_PAUSED]:
		get_tree().root.propagate_notification(notice)
	assert_equal(reasons.filter(func(why): return why != &"stalled"), ["focus_lost", "suspended"])


func test_a_worker_thread_may_read_and_is_refused_what_emits():
	use_notes(range(400).map(func(beat): return [beat, beat % 4]), 6000.0)
	judge.auto_hit = true
	judge.judged.connect(func(hit): player.get_progress(hit.note_index))
	player.play()
	var worker = Thread.new()
	var read = func():
		var most = 0.0
		while conductor.get_song_time() < 1.0:
			most = maxf(most, player.get_progress(0) + judge.score * 0)
		conductor.stop()
		return most
	expect_error("Conductor.stop: it emits signals")
	worker.start(read)
	await until(func(): return not worker.is_alive(), 30.0)
	assert_true(worker.wait_to_finish() > 1.0 and conductor.is_playing())


func test_endless_recursion_gets_one_error():
	use_notes([[50, 0]])
	expect_error("keeps causing its own signal")
	player.notes_cleared.connect(player.play)
	player.play()
	player.notes_cleared.disconnect(player.play)
	expect_error("keeps causing its own signal")
	judge.lane_pressed.connect(judge.press)
	judge.press(0)
	await reach(0.1)


func test_a_ghost_leaves_the_song_alone_and_a_watched_replay_gives_the_rate_back():
	use_notes([[1, 0]], 600.0)
	player.lead_time = 0.1
	conductor.rate = 1.5
	player.play()
	await reach(0.4)
	var replay = judge.get_replay()
	conductor.rate = 1.0
	judge.play_replay(replay)
	player.play()
	await reach(0.4)
	assert_equal(conductor.rate, 1.5)
	var ghost = add(Judge.new())
	ghost.chart_player = player
	ghost.play_replay(replay)
	player.play()
	await reach(0.4)
	assert_equal([conductor.rate, ghost.get_count(&"miss")], [1.0, 1])


func test_a_lane_that_an_axis_holds_comes_up_though_the_actions_have_changed():
	use_notes([[50, 0]])
	InputMap.add_action(&"tilt")
	InputMap.action_add_event(&"tilt", _axis(1.0))
	for actions in [[], [&"ui_accept"], [&"", &"tilt"]]:
		judge.lane_actions = [&"tilt"]
		Hands._send(_axis(1.0))
		assert_true(judge.is_lane_down(0))
		judge.lane_actions = actions
		Hands._send(_axis(0.0))
		assert_true(not judge.is_lane_down(0), actions)
	InputMap.erase_action(&"tilt")


func _axis(value):
	var event = InputEventJoypadMotion.new()
	event.axis = JOY_AXIS_RIGHT_X
	event.axis_value = value
	return event
