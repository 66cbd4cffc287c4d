## Streams that are made of others, and sounds from one song to the next, by what is heard.
extends "../support/sound_case.gd"


func test_a_playlist_starts_in_the_track_that_the_time_falls_in():
	var list = AudioStreamPlaylist.new()
	list.stream_count = 3
	list.fade_time = 0.001
	for track in 3:
		list.set_list_stream(track, steps([0.1 * (track + 1)], 1.0))
	assert_equal((await _first_levels(list, 1.1, 0.3))[0], 20)


func test_looping_stems_are_in_step_after_a_seek_past_their_first_lap():
	var mix = AudioStreamSynchronized.new()
	mix.stream_count = 2
	mix.set_sync_stream(0, steps([0.1, 0.2], 0.5, true))
	mix.set_sync_stream(1, steps([0.01, 0.02], 0.5, true))
	assert_equal((await _first_levels(mix, 3.6, 0.6)).slice(0, 2), [22, 11])
	mix.set_sync_stream(1, steps([0.01, 0.02, 0.03], 0.5, true))
	assert_equal((await _first_levels(mix, 3.6, 0.6)).slice(0, 2), [22, 13])


func test_sounds_that_are_scheduled_before_each_play_are_heard_in_each():
	conductor.stream = silence(0.1)
	var sound = steps([0.5], 0.05)
	for song in 3:
		conductor.schedule_sound(sound, 0.2)
		conductor.play()
		await reach(0.5)
		assert_equal(heard_levels(), [50], song)


func test_an_interactive_stream_changes_clip_and_the_song_goes_on():
	var music = AudioStreamInteractive.new()
	music.clip_count = 2
	for clip in 2:
		music.set_clip_name(clip, ["calm", "chase"][clip])
		music.set_clip_stream(clip, steps([0.1 * (clip + 1)], 0.5, true))
	var any = AudioStreamInteractive.CLIP_ANY
	music.add_transition(any, any, 0, 1, AudioStreamInteractive.FADE_CROSS, 0.01)
	var seeks = record(conductor.seeked)
	assert_equal(await _first_levels(music, 0.0, 0.3), [10])
	conductor.switch_to_clip(&"chase")
	await reach(conductor.get_song_time() + 0.5)
	assert_equal(heard_levels()[-1], 20)
	assert_equal(seeks, [])
	expect_error("encore")
	conductor.switch_to_clip(&"encore")


func _first_levels(stream, from, duration):
	conductor.stop()
	await seconds(0.3)
	heard()
	conductor.stream = stream
	conductor.play(from)
	await reach(from + duration)
	return heard_levels()
