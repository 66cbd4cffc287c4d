## The transport in the real engine. The dummy driver tests its logic, and the core its precision.
extends "../support/level_case.gd"

var beats


func before_each():
	super()
	beats = record(conductor.beat)
	conductor.bpm = 600.0


func test_a_slow_frame_loses_no_beat_bar_or_fraction():
	var bars = record(conductor.bar)
	var halves = record(conductor.every(0.5))
	conductor.lead_in = 0.2
	conductor.play()
	assert_true(conductor.is_playing())
	assert_near(conductor.get_song_time(), -0.2)
	await reach(0.1)
	OS.delay_msec(700)
	await until(func(): return halves.has(17))
	assert_equal(beats.slice(0, 11), range(-2, 9))
	assert_equal(bars.slice(0, 3), [0, 1, 2])
	assert_equal(halves.slice(0, 22), range(-4, 18))


func test_song_time_moves_within_a_frame_and_ignores_the_time_scale():
	Engine.time_scale = 0.01
	conductor.play()
	await reach(0.3)
	var before = conductor.get_song_time()
	OS.delay_msec(300)
	assert_true(conductor.get_song_time() - before > 0.15)
	Engine.time_scale = 1.0


func test_pauses_apply_the_offset_once_and_repeat_no_beat():
	conductor.audio_offset = 0.2
	conductor.stream = silence(10.0)
	conductor.play()
	for pause in 4:
		await reach(0.2 * (pause + 1))
		var before = conductor.get_song_time()
		conductor.pause()
		var held = conductor.get_song_time()
		await seconds(0.15)
		assert_equal(conductor.get_song_time(), held)
		conductor.resume()
		assert_true(before <= held and held <= conductor.get_song_time())
	assert_equal(beats, range(beats.size()))


func test_a_count_in_holds_the_song():
	conductor.play()
	await reach(0.1)
	conductor.pause()
	var held = conductor.get_song_time()
	conductor.resume(1.0)
	var began = Time.get_ticks_msec()
	assert_near(conductor.get_count_in(), 1.0, 0.2)
	await reach(held + 0.001)
	assert_true(Time.get_ticks_msec() - began > 800)
	assert_equal(conductor.get_count_in(), 0)


func test_a_seek_reads_true_at_once_and_skips_in_silence():
	use_notes([[1, 0], [6, 1], [30, 2]], 60.0)
	var seeks = record(conductor.seeked)
	player.play(30.0)
	conductor.pause()
	conductor.seek(5.0)
	assert_equal(conductor.get_song_time(), 5.0)
	conductor.resume()
	await until(func(): return beats.has(5))
	beats.clear()
	conductor.seek(60.0)
	await reach(60.2)
	assert_equal([seeks, beats[0], hits], [[5.0, 60.0], 60, []])


func test_a_loop_gives_each_beat_and_note_once_a_pass():
	use_notes([[0, 0], [3, 1], [4, 2]], 600.0)
	conductor.stream = silence(2.0)
	judge.auto_hit = true
	player.lead_time = 0.05
	var loops = record(conductor.looped)
	player.play()
	conductor.set_loop(0.0, 4.0)
	await until(func(): return loops.size() >= 3)
	assert_equal(beats.slice(0, 12), [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3])
	assert_equal(hits.slice(0, 6).map(func(hit): return hit.note_index), [0, 1, 0, 1, 0, 1])
	conductor.clear_loop()
	await until(func(): return hits[-1].note_index == 2)


func test_the_end_is_told_once_and_the_clock_runs_on():
	conductor.stream = silence(0.3)
	var endings = record(conductor.finished)
	conductor.play()
	await reach(0.7)
	await frames()
	assert_equal([endings.size(), conductor.is_playing()], [1, true])
	conductor.stop()
	assert_equal([conductor.get_song_time(), conductor.is_playing()], [0, false])


func test_a_looping_stream_counts_on():
	var stream = silence(0.2)
	stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
	stream.loop_end = 8820
	conductor.stream = stream
	var endings = record(conductor.finished)
	conductor.play()
	await until(func(): return beats.size() >= 8)
	assert_equal([beats.slice(0, 8), endings], [range(8), []])


func test_the_rate_sets_how_much_song_passes_in_a_second():
	conductor.stream = silence(10.0)
	for rate in [0.25, 2.0]:
		conductor.rate = rate
		conductor.play()
		await reach(0.2 * rate)
		var began = [conductor.get_song_time(), Time.get_ticks_usec()]
		await seconds(1.0)
		var speed = (
			(conductor.get_song_time() - began[0]) * 1e6 / (Time.get_ticks_usec() - began[1])
		)
		assert_near(speed / rate, 1.0, 0.3, rate)


func test_a_stalled_device_halts_the_clock_and_says_so():
	var reasons = record(conductor.interrupted)
	conductor.play()
	await reach(0.5)
	AudioServer.lock()
	var before = conductor.get_song_time()
	await seconds(1.5)
	var halted = conductor.get_song_time()
	AudioServer.unlock()
	assert_true(halted - before < 0.4, halted - before)
	assert_true(reasons.has(&"stalled"))
	await reach(halted + 0.3)
	assert_equal(beats, range(beats.size()))


func test_a_conductor_that_is_moved_in_the_tree_plays_on():
	conductor.stream = silence(10.0)
	conductor.play()
	await reach(0.25)
	conductor.reparent(add(Node.new()))
	await until(func(): return beats.size() >= 6)
	assert_equal(beats, range(beats.size()))
