## What holds a song back, and what lets it go on.
extends "../support/level_case.gd"

const LEAVE = [NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_FOCUS_OUT]
const RETURN = [NOTIFICATION_APPLICATION_FOCUS_IN, NOTIFICATION_WM_WINDOW_FOCUS_IN]


func test_pausing_the_tree_pauses_the_song_and_does_not_resume_one_paused_before():
	conductor.play()
	await reach(0.1)
	get_tree().paused = true
	var held = conductor.get_song_time()
	await seconds(0.2)
	assert_equal([conductor.is_paused(), conductor.get_song_time()], [true, held])
	get_tree().paused = false
	await reach(held + 0.1)
	conductor.pause()
	get_tree().paused = true
	get_tree().paused = false
	assert_true(conductor.is_paused())


func test_lost_focus_and_a_suspension_pause_the_song_and_say_so():
	use_notes(range(1, 60).map(func(beat): return [beat, 0]))
	var reasons = record(conductor.interrupted)
	player.play()
	for notice in [NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_PAUSED]:
		await frames(5)
		_tell([notice])
		var held = conductor.get_song_time()
		await seconds(0.3)
		assert_equal([conductor.is_paused(), conductor.get_song_time()], [true, held])
		conductor.resume()
	assert_equal(reasons.filter(func(why): return why != &"stalled"), ["focus_lost", "suspended"])


func test_the_song_counts_back_in_when_the_focus_returns():
	conductor.play()
	await reach(0.1)
	_tell(LEAVE)
	var held = conductor.get_song_time()
	_tell(RETURN)
	assert_equal([conductor.is_playing(), conductor.get_song_time()], [true, held])
	assert_true(conductor.get_count_in() > 0.5)
	await reach(held + 0.1)


func test_a_suspended_game_comes_back_paused_and_counts_in_at_a_press():
	for pauses_on_focus_loss in [true, false]:
		conductor.pause_on_focus_loss = pauses_on_focus_loss
		conductor.play()
		Hands.key(KEY_Q, true)
		_tell(LEAVE + [NOTIFICATION_APPLICATION_PAUSED, NOTIFICATION_APPLICATION_RESUMED] + RETURN)
		Hands.key(KEY_Q, false)
		await frames(3)
		assert_true(conductor.is_paused())
		Hands.tap_key(KEY_Q)
		await frames()
		assert_true(conductor.is_playing() and conductor.get_count_in() > 0.0)


func test_a_pause_that_the_game_made_or_took_over_is_the_games_to_end():
	conductor.play()
	conductor.pause()
	_tell(LEAVE + RETURN)
	assert_true(conductor.is_paused())
	for takes_over in [conductor.paused, conductor.interrupted]:
		takes_over.connect(func(_reason = null): conductor.pause())
		for notice in [NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_PAUSED]:
			conductor.resume()
			_tell([notice] + RETURN)
			Hands.tap_key(KEY_Q)
			await frames()
			assert_true(conductor.is_paused(), takes_over)
		takes_over.disconnect(takes_over.get_connections()[0].callable)


func test_a_game_that_pauses_the_tree_for_lost_focus_goes_on_with_the_tree():
	conductor.play()
	_tell(LEAVE)
	get_tree().paused = true
	var resumptions = record(conductor.resumed)
	_tell(RETURN)
	assert_equal(resumptions, [])
	get_tree().paused = false
	assert_true(conductor.is_playing())


func test_an_autoplayed_note_travels_its_whole_way_after_a_slow_start_up():
	for follow in [null, add(AudioStreamPlayer.new())]:
		conductor.follow = follow
		use_notes([[0, 0]])
		player.lead_time = 0.5
		_autoplay(player)
		assert_true(conductor.is_playing())
		for milliseconds in [300, 0, 400, 150]:
			OS.delay_msec(milliseconds)
			await frames(0)
			assert_equal([player.get_progress(0), hits], [0, []])
		await until(func(): return hits.size() == 1)


func test_autoplay_does_not_wait_for_ever_on_a_machine_whose_frames_are_all_slow():
	_autoplay(conductor)
	for frame in 15:
		OS.delay_msec(110)
		await frames(0)
	assert_true(conductor.get_song_time() > 0.0)


func test_a_song_that_is_paused_or_stopped_during_the_start_up_stays_so():
	for deed in [conductor.pause, conductor.stop]:
		conductor.stop()
		_autoplay(conductor)
		deed.call()
		await seconds(0.3)
		assert_equal([conductor.is_playing(), conductor.get_song_time()], [false, 0])


func _autoplay(node):
	node.autoplay = true
	remove_child(node)
	node.request_ready()
	add_child(node)


func _tell(notices):
	notices.map(get_tree().root.propagate_notification)
