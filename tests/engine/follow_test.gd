## A conductor that keeps time with a designer's own player.
extends "../support/level_case.gd"

var music


func before_each():
	super()
	music = add(AudioStreamPlayer.new())
	music.stream = silence(20.0)
	conductor.bpm = 600.0
	conductor.follow = music


func test_the_conductor_does_what_the_player_does():
	var beats = record(conductor.beat)
	music.play()
	var times = []
	while times.is_empty() or times[-1] < 1.0:
		await frames(0)
		times.append(conductor.get_song_time())
	assert_true(range(1, times.size()).all(func(at): return times[at] >= times[at - 1]))
	assert_near(conductor.get_song_time(), music.get_playback_position(), 0.25)
	assert_equal(beats.slice(0, 5), range(5))
	music.stream_paused = true
	await until(conductor.is_paused)
	music.stream_paused = false
	await until(conductor.is_playing)
	var seeks = record(conductor.seeked)
	music.seek(10.0)
	await until(func(): return not seeks.is_empty())
	assert_near(seeks[0], 10.0, 0.5)
	music.stop()
	await until(func(): return not conductor.is_playing())


func test_the_player_does_what_the_conductor_does():
	conductor.lead_in = 0.5
	conductor.rate = 2.0
	conductor.play()
	assert_equal([music.playing, music.pitch_scale], [false, 2])
	await reach(0.5)
	assert_true(music.playing)
	conductor.pause()
	assert_true(music.stream_paused)
	conductor.seek(8.0)
	conductor.resume()
	await reach(8.5)
	assert_near(music.get_playback_position(), conductor.get_song_time(), 0.5)
	conductor.stop()
	assert_true(not music.playing)


func test_a_rate_that_was_set_before_the_player_is_kept():
	conductor.follow = null
	conductor.rate = 0.5
	conductor.follow = music
	await frames()
	assert_equal([conductor.rate, music.pitch_scale], [0.5, 0.5])


func test_the_end_of_its_stream_is_told_once():
	music.stream = silence(0.5)
	var endings = record(conductor.finished)
	music.play()
	await reach(1.0)
	await frames()
	assert_equal(endings.size(), 1)


func test_a_player_freed_in_mid_song_is_reported_once_and_the_song_goes_on():
	music.play()
	await reach(0.2)
	expect_error("Conductor.follow was freed")
	music.free()
	await reach(0.6)
