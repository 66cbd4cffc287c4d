## Stems, jumps, single sounds and kept pitch, by what is heard.
# test: timeout 180
extends "../support/sound_case.gd"

var mix_rate = int(AudioServer.get_mix_rate())


func before_each():
	super()
	# The last test's song is still fading out.
	await seconds(0.25)
	heard()


func test_stems_cancel_to_the_sample_through_random_seeks_loops_and_rates():
	var random = RandomNumberGenerator.new()
	random.seed = 17
	var noise = range(4 * 32000).map(func(_frame): return random.randi_range(-8000, 8000))
	# The right channel does not cancel, and shows that they sound.
	conductor.stream = wave(noise, 32000, noise)
	conductor.stems = {"inverse": wave(noise.map(func(it): return -it), 32000, noise)}
	var loops = record(conductor.looped)
	conductor.play()
	for turn in 100:
		var beat = random.randf_range(0.0, 6.0)
		conductor.rate = random.randf_range(0.5, 2.0)
		conductor.clear_loop()
		conductor.seek(conductor.beat_to_time(beat))
		if turn % 2:
			conductor.set_loop(beat, beat + random.randf_range(0.05, 0.1))
		if turn % 10 == 0:
			conductor.pause()
			conductor.resume()
		await until(func(): return capture.get_frames_available() > 0)
		await seconds(0.2 if turn % 10 == 1 else 0.0)
		var peak = Vector2.ZERO
		for frame in capture.get_buffer(capture.get_frames_available()):
			peak = peak.max(frame.abs())
		assert_equal(peak.x, 0.0, turn)
		assert_true(peak.y > 0.3 or turn == 0, turn)
	assert_true(loops.size() > 5)


func test_stems_of_other_sample_rates_are_together_after_a_seek_and_do_not_drift():
	for rate in [48000, 22050]:
		var data = PackedByteArray()
		data.resize(rate * 61 * 4)
		data.encode_s16(rate * 60 * 4 + (0 if rate == 48000 else 2), 30000)
		var stem = wave([], rate, [])
		stem.data = data
		conductor.stems[str(rate)] = stem
	conductor.rate = 8.0
	conductor.play(0.1234)
	conductor.rate = 7.7
	await reach(55.0)
	heard()
	conductor.rate = 0.9
	await reach(60.2)
	var frames = Array(capture.get_buffer(capture.get_frames_available()))
	var sides = [frames.map(func(it): return it.x), frames.map(func(it): return it.y)]
	assert_true(sides[0].max() > 0.3 and sides[1].max() > 0.3)
	assert_near(sides[0].find(sides[0].max()), sides[1].find(sides[1].max()), 1)


func test_changes_of_volume_in_one_frame_all_take_effect_without_a_click():
	conductor.stems = {"a": steps([0.1], 3.0), &"b": steps([0.2], 3.0), "c": steps([0.4], 3.0)}
	conductor.set_stem_volume("c", -INF)
	conductor.play()
	await reach(0.2)
	assert_equal(heard_levels(), [30])
	conductor.set_stem_volume("a", -INF)
	conductor.set_stem_volume(&"b", linear_to_db(0.5))
	conductor.set_stem_volume("c", 0.0)
	await reach(0.6)
	var sound = heard()
	assert_near(sound[-1], 0.5, 0.001)
	assert_true(
		range(1, sound.size()).all(func(at): return absf(sound[at] - sound[at - 1]) < 0.002)
	)
	assert_near(conductor.get_stem_volume("b"), linear_to_db(0.5), 0.001)
	expect_error('the song has no stem "d"')
	conductor.set_stem_volume("d", 0.0)


func test_a_judge_mutes_its_stem_from_a_miss_to_a_hit_and_a_chart_keeps_the_designers_music():
	conductor.stream = steps([0.1], 5.0)
	conductor.stems = {"vocals": steps([0.2], 5.0)}
	judge.stem = "vocals"
	use_notes([[0.3, 0], [1.0, 0], [1.6, 0]])
	player.lead_time = 0.1
	player.play()
	await reach(0.8)
	judge.press_at(0, 1.0)
	await reach(2.1)
	player.play()
	await reach(0.2)
	assert_equal(heard_levels(), [30, 10, 30, 10, 30])


func test_a_broken_stem_is_named_once_and_the_song_plays_on():
	conductor.stream = steps([0.1], 1.0)
	conductor.stems = {"empty": AudioStreamOggVorbis.new(), "none": null, "bass": steps([0.2], 1.0)}
	expect_error('"empty": it holds no sound')
	expect_error('"none": it is not an AudioStream')
	conductor.play()
	conductor.seek(0.1)
	await reach(0.4)
	assert_equal(heard_levels(), [30])


func test_a_jump_and_a_loop_lose_and_repeat_no_sample():
	var count = func(frame): return frame % 30011 + 1
	conductor.stream = wave(range(6 * mix_rate).map(count))
	# A beat is a whole number of frames, but no round number of seconds.
	conductor.bpm = 60.0 * mix_rate / 19301
	var frame_of = func(beat): return roundi(conductor.beat_to_time(beat) * mix_rate)
	var events = []
	conductor.beat.connect(events.append)
	conductor.jumped.connect(events.append.bind("jumped"))
	conductor.play()
	assert_true(conductor.jump_at(2, 9))
	conductor.set_loop(9, 11)
	await conductor.looped
	assert_true(not conductor.jump_at(conductor.get_beat(), 0), "too late")
	await seconds(0.2)
	var sound = heard().map(func(it): return roundi(it * 32767)).filter(func(it): return it != 0)
	var expected = range(frame_of.call(2)) + range(frame_of.call(9), frame_of.call(11))
	expected = (expected + range(frame_of.call(9), frame_of.call(9) + 1000)).map(count)
	var wrong = range(expected.size()).filter(func(at): return sound[at] != expected[at])
	assert_equal(wrong.slice(0, 5).map(func(at): return [at, sound[at], expected[at]]), [])
	assert_equal(events.slice(0, 6), [0, 1, "jumped", 9, 10, 9])


func test_a_randomizer_gives_each_of_its_sounds_with_no_song_playing():
	var pick = AudioStreamRandomizer.new()
	for level in [0.1, 0.2]:
		pick.add_stream(-1, steps([level], 0.05))
	for turn in 4:
		conductor.play_sound(pick)
		await seconds(0.3)
	assert_true(heard_levels() in [[10, 20, 10, 20], [20, 10, 20, 10]])


func test_a_tone_keeps_its_pitch_only_when_asked():
	conductor.stream = wave(
		range(3 * mix_rate).map(func(at): return 9000 * sin(TAU * 440 * at / mix_rate))
	)
	assert_true(not conductor.keep_pitch)
	conductor.rate = 0.5
	conductor.play()
	for pitch in [220.0, 440.0, 220.0]:
		conductor.keep_pitch = pitch == 440.0
		await seconds(0.4)
		heard()
		await seconds(0.4)
		var sound = heard()
		var rises = range(1, sound.size()).filter(
			func(at): return sound[at - 1] < 0 and sound[at] >= 0
		)
		assert_near((rises.size() - 1.0) * mix_rate / (rises[-1] - rises[0]), pitch, pitch * 0.01)
