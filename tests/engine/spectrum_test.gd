extends "../support/test_case.gd"

var conductor
var spectrum


func before_each():
	conductor = add(Conductor.new())
	conductor.bus = &"Music"
	spectrum = RhythmSpectrum.new()
	spectrum.conductor = conductor
	spectrum.band_count = 8
	add(spectrum)


func test_a_tone_raises_its_own_band_and_then_all_falls_silent():
	for case in [[270.0, 2], [1100.0, 4], [10000.0, 7]]:
		conductor.stream = _steady_tone(case[0], 0.02)
		conductor.play()
		await until(func(): return _loudest() > 0.15)
		await seconds(0.4)
		assert_equal(spectrum.get_levels().find(_loudest()), case[1], case[0])
		conductor.stop()
		await until(func(): return _loudest() == 0.0)


func test_a_sound_is_a_transient_as_it_starts_and_not_while_it_lasts():
	conductor.stream = _steady_tone(441.0, 0.8)
	conductor.play()
	await until(func(): return spectrum.get_transient() > 0.3)
	await until(func(): return spectrum.get_transient() == 0.0 and _loudest() > 0.9)


func test_the_audio_offset_holds_the_spectrum_back_with_the_song_time():
	conductor.audio_offset = 0.7
	conductor.lead_in = 0.3
	conductor.stream = _steady_tone(441.0, 0.5)
	conductor.play()
	await until(func(): return _loudest() > 0.5)
	# Not held back, it would rise at -0.7. The dummy driver mixes a tenth of a second at a time.
	assert_true(conductor.get_song_time() > -0.3, conductor.get_song_time())


func test_it_moves_with_the_bus_and_leaves_no_effect_behind():
	var effects = func(): return range(3).map(AudioServer.get_bus_effect_count)
	await frames(2)
	assert_equal(effects.call(), [0, 1, 0])
	var player = add(AudioStreamPlayer.new())
	player.bus = &"Effects"
	conductor.follow = player
	await frames(2)
	assert_equal(effects.call(), [0, 0, 1])
	conductor.free()
	await frames(2)
	spectrum.free()
	assert_equal(effects.call(), [0, 0, 0])


func _loudest():
	return Array(spectrum.get_levels()).max()


func _steady_tone(hertz, level):
	var data = PackedByteArray()
	data.resize(44100 * 2)
	for frame in 44100:
		data.encode_s16(frame * 2, int(sin(TAU * hertz * frame / 44100.0) * level * 32767.0))
	var tone = AudioStreamWAV.new()
	tone.format = AudioStreamWAV.FORMAT_16_BITS
	tone.data = data
	tone.loop_mode = AudioStreamWAV.LOOP_FORWARD
	tone.loop_end = 44100
	return tone
