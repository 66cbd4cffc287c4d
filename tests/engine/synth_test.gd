## RhythmSynth's streams.
extends "../support/test_case.gd"


func test_a_tone_plays_at_its_pitch_for_its_length():
	var stream = RhythmSynth.tone(440, 0.5)
	assert_near(stream.get_length(), 0.5, 1e-4)
	var playback = stream.instantiate_playback()
	playback.start()
	var sound = playback.mix_audio(1.0, int(AudioServer.get_mix_rate() / 4))
	var rises = range(1, sound.size()).filter(
		func(at): return sound[at - 1].x < 0 and sound[at].x >= 0
	)
	assert_near(rises.size(), 110, 1)


func test_each_constant_gives_its_own_sound():
	var sounds = {}
	for wave in [RhythmSynth.WAVE_SINE, RhythmSynth.WAVE_TRIANGLE, RhythmSynth.WAVE_SQUARE]:
		sounds[RhythmSynth.tone(440, 0.1, wave).data] = true
	for kind in [
		RhythmSynth.DRUM_KICK,
		RhythmSynth.DRUM_SNARE,
		RhythmSynth.DRUM_HI_HAT,
		RhythmSynth.DRUM_WOOD_BLOCK
	]:
		sounds[RhythmSynth.drum(kind).data] = true
	assert_equal(sounds.size(), 7)
	assert_near(RhythmSynth.drum(RhythmSynth.DRUM_HI_HAT).get_length(), 0.05, 1e-4)


func test_bad_values_are_refused():
	for name in ["frequency", "seconds", "wave", "kind"]:
		expect_error(name + " must be from")
	var sounds = [RhythmSynth.tone(NAN, 1), RhythmSynth.tone(440, 1e9), RhythmSynth.tone(440, 1, 3)]
	assert_equal(sounds + [RhythmSynth.drum(-1)], [null, null, null, null])
