## Every audio file of the tests in a game, against the answers that `rhythm check` is held to.
extends "../support/level_case.gd"

const Samples = preload("../support/chart_samples.gd")
const Sounds = preload("../support/sounds.gd")

## Past 64 MiB as 16-bit stereo, which is where a song is no longer held in memory.
const LONG_SECONDS = 400


func test_whatever_check_calls_ok_plays_whole_in_a_chart_and_the_rest_is_refused():
	var answers = Sounds.answers()
	for name in answers:
		var chart = _chart_of(name, Sounds.bytes(name))
		if "refusal" in answers[name]:
			expect_error(answers[name].refusal)
			assert_equal(chart.get_stream(), null, name)
		else:
			_assert_plays(chart.get_stream(), answers[name], name)


func test_the_analyzer_gives_the_same_answers():
	var answers = Sounds.answers()
	var analyzer = RhythmAnalyzer.new()
	for name in answers:
		Samples.write("user://" + name, Sounds.bytes(name))
		analyzer.analyze_file("user://" + name)
		var has_failed = await analyzer.finished == RhythmAnalyzer.OUTCOME_FAILED
		if "refusal" in answers[name]:
			assert_true(has_failed and answers[name].refusal in analyzer.get_problem(), name)
			continue
		_assert_plays(analyzer.get_stream(), answers[name], name)
		for time in answers[name].bursts:
			assert_true(analyzer.get_waveform(time - 0.02, time - 0.005, 1)[0].y < 0.05, name)
			assert_true(analyzer.get_waveform(time, time + 0.005, 1)[0].y > 0.05, name)


func test_a_long_song_is_decoded_as_it_plays_and_keeps_its_time():
	var chart = _long_chart()
	var memory = OS.get_static_memory_usage()
	var stream = chart.get_stream()
	assert_true(OS.get_static_memory_usage() - memory < 1 << 20)
	assert_near(stream.get_length(), LONG_SECONDS, 0.001)
	for from in [0, LONG_SECONDS - 1]:
		assert_near(Sounds.bursts(stream, from)[0], from + 0.25, 0.001)

	var analyzer = RhythmAnalyzer.new()
	analyzer.analyze_stream(stream)
	await analyzer.finished
	assert_near(analyzer.get_onsets()[-1], LONG_SECONDS - 0.75, 0.04)

	var capture = AudioEffectCapture.new()
	capture.buffer_length = 10.0
	AudioServer.add_bus_effect(0, capture)
	var ends = record(conductor.finished)
	player.chart = chart
	player.play(LONG_SECONDS - 1.0)
	await until(func(): return ends.size() == 1)
	AudioServer.remove_bus_effect(0, AudioServer.get_bus_effect_count(0) - 1)
	var played = Array(capture.get_buffer(capture.get_frames_available()))
	assert_true(played.any(func(frame): return frame.x > 0.1))
	assert_near(conductor.get_song_time(), LONG_SECONDS, 0.5)


func test_a_worker_that_loads_audio_hides_none_of_the_games_errors():
	var chart = _chart_of("song.ogg", Sounds.bytes("vorbis.ogg"))
	var loads = func():
		for attempt in 200:
			chart.duplicate().get_stream()
	var worker = Thread.new()
	worker.start(loads)
	var was_always_printing = true
	while worker.is_alive():
		was_always_printing = was_always_printing and Engine.print_error_messages
	worker.wait_to_finish()
	assert_true(was_always_printing)


func test_quitting_while_a_long_song_plays_neither_crashes_nor_leaks():
	player.chart = _long_chart()
	player.play(1.0)
	await reach(1.1)
	quits_without_cleanup = true


func _assert_plays(stream, answer, name):
	assert_near(stream.get_length(), answer.seconds, 0.001, name)
	var bursts = Sounds.bursts(stream)
	if assert_equal(bursts.size(), answer.bursts.size(), name):
		for index in bursts.size():
			assert_near(bursts[index], answer.bursts[index], 0.001, name)


func _chart_of(name, bytes):
	Samples.write("user://" + name, bytes)
	var chart = RhythmChart.create(4, 60)
	chart.audio = "user://" + name
	return chart


# A stereo WAV with no sizes, as from a pipe. It has a burst 0.25 s into its first and last seconds.
func _long_chart():
	var header = "52494646 ffffffff 57415645 666d7420 10000000 0100 0200 44ac0000 10b10200 0400 1000"
	var chart = _chart_of("long.wav", (header + "64617461 ffffffff").replace(" ", "").hex_decode())
	var file = FileAccess.open(chart.audio, FileAccess.READ_WRITE)
	file.resize(44 + LONG_SECONDS * 44100 * 4)
	for second in [0, LONG_SECONDS - 1]:
		file.seek(44 + int((second + 0.25) * 44100) * 4)
		for sample in 2000:
			file.store_16(int(16000 * cos(sample * 0.1)) & 0xFFFF)
	return chart
