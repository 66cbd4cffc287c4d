## RhythmAnalyzer: from a file or a stream to its beat and its charts.
extends "../support/test_case.gd"

const RECORDING = "res://songs/paper_comets/paper_comets.ogg"

var analyzer = RhythmAnalyzer.new()
## Twelve seconds of ticks at 120 BPM, the first at 0.25 s.
var ticks = get_script().resource_path.get_base_dir() + "/samples/ticks"


## Notes each thread that calls it.
class WatchedStream:
	extends AudioStream

	var inner
	var threads = {}

	func _get_length():
		threads[OS.get_thread_caller_id()] = true
		return inner.get_length()

	func _instantiate_playback():
		threads[OS.get_thread_caller_id()] = true
		return inner.instantiate_playback()


func test_an_imported_song_gets_its_tempo_and_a_chart_that_plays_it():
	var shares = record(analyzer.progressed)
	assert_equal(await _analyze(RECORDING), RhythmAnalyzer.OUTCOME_SUCCEEDED)
	assert_near(analyzer.get_bpm(), 128.0, 0.05)
	assert_true(analyzer.get_confidence() > 0.5)
	assert_equal([analyzer.get_title(), analyzer.get_problem()], ["paper_comets", ""])
	assert_true(shares.size() > 0 and shares[-1] <= 1.0)
	assert_true(range(1, shares.size()).all(func(at): return shares[at] > shares[at - 1]))

	var chart = analyzer.generate("master", 8)
	assert_equal([chart.lane_count, chart.difficulty, chart.title], [8, "Master", "paper_comets"])
	assert_true(chart.get_note_count() > analyzer.generate("easy", 8).get_note_count())
	assert_equal(chart.get_stream(), load(RECORDING))
	assert_equal(ResourceSaver.save(chart, "user://master.rchart"), OK)
	var saved = load("user://master.rchart")
	assert_equal([saved.audio, _notes(saved)], [RECORDING, _notes(chart)])


func test_a_stream_and_its_file_agree_to_a_millisecond_whatever_the_servers_speed():
	DirAccess.copy_absolute(RECORDING, "user://song.ogg")
	var looping = AudioStreamMP3.load_from_file(ticks + ".mp3")
	looping.loop = true
	var wav = _clicks(48000)
	wav.save_to_wav("user://clicks.wav")
	var pairs = {
		"user://song.ogg": load(RECORDING), ticks + ".mp3": looping, "user://clicks.wav": wav
	}
	AudioServer.playback_speed_scale = 1.5
	for path in pairs:
		await _analyze(path)
		var from_file = analyzer.get_onsets()
		await _analyze(pairs[path])
		var from_stream = analyzer.get_onsets()
		for time in [from_file[2], from_file[-3]]:
			assert_near(from_stream[from_stream.bsearch(time - 0.01)], time, 0.001, path)
	AudioServer.playback_speed_scale = 1.0
	assert_true(looping.loop)


func test_a_flac_is_decoded_into_a_stream_that_its_charts_play():
	assert_equal(await _analyze(ticks + ".flac"), RhythmAnalyzer.OUTCOME_SUCCEEDED)
	assert_equal([analyzer.get_title(), analyzer.get_artist()], ["[b]Tick[/b] Tock", "Rhythm"])
	var stream = analyzer.get_stream()
	assert_near(stream.get_length(), 12.0, 0.001)
	var conductor = add(Conductor.new())
	var player = add(ChartPlayer.new())
	player.conductor = conductor
	player.chart = analyzer.generate("expert", 4)
	player.play()
	assert_equal(conductor.stream, stream)
	conductor.stop()

	assert_equal(await _analyze(stream), RhythmAnalyzer.OUTCOME_SUCCEEDED)
	assert_near(analyzer.get_bpm(), 120.0, 0.1)
	assert_near(fposmod(analyzer.create_chart(4).first_beat, 0.5), 0.25, 0.01)


func test_a_chart_keeps_a_song_that_godot_cannot_load_however_it_is_kept():
	var misnamed = _write("user://really_mp3.ogg", FileAccess.get_file_as_bytes(ticks + ".mp3"))
	var names = {ticks + ".flac": "ticks.wav", misnamed: "really_mp3.mp3"}
	DirAccess.make_dir_absolute("user://kept")
	for path in names:
		await _analyze(path)
		var chart = analyzer.generate("expert", 4)
		var copies = [chart.duplicate()]
		for file in ["a.rchart", "b.rchart", "a.tres"]:
			copies.append(_reload(chart, "user://kept/" + file))
		for copy in copies:
			assert_equal(copy.audio, names[path])
			assert_true(copy.get_stream().data == analyzer.get_stream().data, path)
			assert_near(copy.get_stream().get_length(), 12.0, 0.001)
	assert_equal(DirAccess.get_files_at("user://kept").size(), 5)


func test_a_chart_of_a_stream_with_no_file_says_that_its_rchart_has_no_audio():
	var clicks = _clicks(22050)
	await _analyze(clicks)
	var chart = analyzer.create_chart(4)
	assert_equal([chart.get_stream(), chart.duplicate().get_stream()], [clicks, clicks])
	expect_error("user://clicks.rchart: saved without audio")
	assert_equal(_reload(chart, "user://clicks.rchart").get_stream(), null)
	chart.audio = RECORDING
	assert_equal(_reload(chart, "user://clicks.rchart").get_stream(), load(RECORDING))


func test_a_file_inside_a_pack_is_read():
	var packer = PCKPacker.new()
	packer.pck_start("user://songs.pck")
	packer.add_file("res://packed/song.flac", ticks + ".flac")
	packer.flush()
	assert_true(ProjectSettings.load_resource_pack("user://songs.pck"))
	assert_equal(await _analyze("res://packed/song.flac"), RhythmAnalyzer.OUTCOME_SUCCEEDED)
	assert_near(analyzer.get_stream().get_length(), 12.0, 0.001)


func test_the_format_is_told_by_content_and_a_cut_off_end_does_no_harm():
	var ogg = FileAccess.get_file_as_bytes(RECORDING)
	var mp3 = FileAccess.get_file_as_bytes(ticks + ".mp3")
	var flac = FileAccess.get_file_as_bytes(ticks + ".flac")
	await _analyze(_write("user://really_mp3.ogg", mp3))
	assert_equal(analyzer.get_stream().get_class(), "AudioStreamMP3")
	await _analyze(_write("user://really_ogg", ogg))
	assert_equal(analyzer.get_stream().get_class(), "AudioStreamOggVorbis")
	for whole in [ogg, mp3, flac]:
		var cut = _write("user://cut.bin", whole.slice(0, whole.size() * 0.9))
		assert_equal(await _analyze(cut), RhythmAnalyzer.OUTCOME_SUCCEEDED)
		assert_near(analyzer.get_stream().get_length(), analyzer.get_onsets()[-1], 1.0)


func test_what_cannot_be_read_fails_with_a_plain_message_and_forgets_the_last_song():
	await _analyze(ticks + ".flac")
	var causes = {
		"user://gone.ogg": "gone.ogg: the file is missing",
		_write("user://empty.mp3", []): "empty.mp3: the file is empty",
		_write("user://text.wav", "la la la".to_utf8_buffer()): "text.wav: this is not an audio",
		"": "there is no file",
		null: "there is no stream",
		AudioStreamGenerator.new(): "the stream is empty, or has no end",
	}
	for source in causes:
		assert_equal(await _analyze(source), RhythmAnalyzer.OUTCOME_FAILED)
		assert_true(analyzer.get_problem().begins_with(causes[source]), analyzer.get_problem())
	assert_equal(
		[analyzer.get_stream(), analyzer.get_bpm(), analyzer.get_readings()], [null, 0, []]
	)
	expect_error("RhythmAnalyzer.generate: no song has been analysed")
	assert_equal(analyzer.generate("easy", 4), null)


func test_a_song_with_no_beat_can_be_charted_on_a_tempo_that_is_supplied():
	assert_equal(await _analyze(_clicks(22050, 2)), RhythmAnalyzer.OUTCOME_NO_STEADY_BEAT)
	assert_equal(analyzer.get_problem(), "no steady beat was found")
	expect_error("RhythmAnalyzer.generate: no steady beat")
	assert_equal(analyzer.generate("easy", 4), null)
	var grid = RhythmChart.create(1, 120)
	grid.first_beat = 0.25
	assert_equal(_notes(analyzer.generate_for(grid, "master")), [[0, 0, 0], [1, 0, 0]])


func test_choosing_a_reading_changes_the_tempo_of_later_charts():
	await _analyze(ticks + ".flac")
	var readings = analyzer.get_readings()
	assert_equal(readings[0].kind, "detected")
	assert_true(readings.size() > 2)
	for index in readings.size():
		var ratio = {"half": 0.5, "double": 2.0}.get(readings[index].kind, 1.0)
		analyzer.choose_reading(index)
		var chart = analyzer.generate("easy", 4)
		assert_near(analyzer.get_bpm(), readings[0].bpm * ratio)
		assert_equal(
			[chart.bpm, chart.first_beat], [readings[index].bpm, readings[index].first_beat]
		)
	expect_error("RhythmAnalyzer.choose_reading: index must be from 0")
	analyzer.choose_reading(readings.size())
	assert_equal(analyzer.get_bpm(), readings[-1].bpm)


func test_the_waveform_shows_each_tick_where_it_is():
	await _analyze(ticks + ".flac")
	var columns = analyzer.get_waveform(-0.4, 1.0, 7)
	var loud = range(7).filter(func(at): return columns[at].x < -0.3 and columns[at].y > 0.3)
	assert_equal(loud, [3, 5])
	expect_error("RhythmAnalyzer.get_waveform: columns must be")
	assert_equal(analyzer.get_waveform(0, 1, -1), [])


func test_the_seed_holds_and_a_range_shape_the_chart():
	await _analyze(RECORDING)
	var chart = analyzer.generate("expert", 4)
	var notes = _notes(chart)
	assert_equal(_notes(analyzer.generate_for(chart, "Expert")), notes)
	var part = _notes(analyzer.generate_for(chart, "expert", 16, 32))
	assert_equal(
		part.size(), notes.filter(func(note): return note[0] >= 16 and note[0] < 32).size()
	)
	analyzer.chart_seed = -5
	assert_true(_notes(analyzer.generate("expert", 4)) != notes)
	analyzer.use_holds = false
	assert_true(notes.any(func(note): return note[2] > 0))
	assert_true(_notes(analyzer.generate("expert", 4)).all(func(note): return note[2] == 0))
	expect_error("difficulty must be one of easy, basic, advanced, expert, master")
	assert_equal(analyzer.generate("hard", 4), null)
	expect_error("lane_count must be from 1 to 32")
	assert_equal(analyzer.generate("easy", 33), null)


func test_the_style_is_ring_until_keys_is_chosen():
	await _analyze(RECORDING)
	assert_equal(analyzer.style, "ring")
	var ring = _notes(analyzer.generate("master", 4))
	analyzer.style = "keys"
	var keys = analyzer.generate("master", 4)
	assert_true(keys.get_note_count() > 100 and _notes(keys) != ring)
	assert_equal(_notes(analyzer.generate_for(keys, "master")), _notes(keys))
	analyzer.style = "drums"
	expect_error('style must be ring or keys, not "drums"')
	assert_equal(analyzer.generate("master", 4), null)


func test_a_cached_analysis_without_the_voice_serves_ring_and_is_made_again_for_keys():
	analyzer.cache_folder = "user://cache/voiceless"
	await _analyze(ticks + ".flac")
	var kept = "user://cache/voiceless/%s.ranalysis" % analyzer.get_song_id()
	var whole = FileAccess.get_file_as_string(kept)
	var older = RegEx.create_from_string('"lead":\\{.*?\\},').sub(whole, "")
	assert_true(older.length() < whole.length())
	_write(kept, older.to_utf8_buffer())
	await _analyze(ticks + ".flac")
	assert_true(FileAccess.get_file_as_string(kept) == older)
	analyzer.style = "keys"
	await _analyze(ticks + ".flac")
	assert_true(FileAccess.get_file_as_string(kept) == whole)


func test_a_song_in_the_cache_is_not_analysed_again_under_any_name():
	analyzer.cache_folder = "user://cache/songs"
	for source in [ticks + ".flac", _clicks(22050)]:
		await _analyze(source)
		var notes = _notes(analyzer.generate("master", 4))
		var kept = "user://cache/songs/%s.ranalysis" % analyzer.get_song_id()
		var text = FileAccess.get_file_as_string(kept)
		var marked = RegEx.create_from_string('"confidence":[^,]*').sub(text, '"confidence":0.125')
		_write(kept, marked.to_utf8_buffer())
		if source is String:
			await _analyze(_write("user://renamed.flac", FileAccess.get_file_as_bytes(source)))
		else:
			await _analyze(source.duplicate())
		assert_equal(analyzer.get_confidence(), 0.125)
		assert_equal(_notes(analyzer.generate("master", 4)), notes)

		_write(kept, text.left(100).to_utf8_buffer())
		assert_equal(await _analyze(source), RhythmAnalyzer.OUTCOME_SUCCEEDED)
		assert_true(FileAccess.get_file_as_string(kept) == text, "a damaged file is made again")
	assert_equal(DirAccess.get_files_at("user://cache/songs").size(), 2)


func test_a_cache_that_cannot_be_written_only_warns():
	analyzer.cache_folder = _write("user://not_a_folder", [1])
	expect_error("RhythmAnalyzer.cache_folder")
	assert_equal(await _analyze(ticks + ".flac"), RhythmAnalyzer.OUTCOME_SUCCEEDED)


func test_each_analysis_finishes_once_even_if_cancelled_or_replaced():
	var outcomes = record(analyzer.finished)
	analyzer.analyze_file(RECORDING)
	assert_true(analyzer.is_busy())
	analyzer.cancel()
	analyzer.cancel()
	assert_equal([outcomes, analyzer.is_busy()], [[RhythmAnalyzer.OUTCOME_CANCELLED], false])
	analyzer.analyze_file(RECORDING)
	get_tree().paused = true
	await _analyze(ticks + ".flac")
	await frames(5)
	assert_equal(
		outcomes.slice(1), [RhythmAnalyzer.OUTCOME_CANCELLED, RhythmAnalyzer.OUTCOME_SUCCEEDED]
	)
	assert_equal(analyzer.get_artist(), "Rhythm")


func test_a_handler_may_cancel_restart_or_drop_the_analyzer():
	var outcomes = record(analyzer.finished)
	analyzer.progressed.connect(func(_share): analyzer.cancel(), CONNECT_ONE_SHOT)
	analyzer.finished.connect(func(_outcome): analyzer.analyze_file(""), CONNECT_ONE_SHOT)
	analyzer.analyze_file(RECORDING)
	await until(func(): return outcomes.size() == 2)
	assert_equal(outcomes, [RhythmAnalyzer.OUTCOME_CANCELLED, RhythmAnalyzer.OUTCOME_FAILED])

	var watch = weakref(analyzer)
	analyzer.progressed.connect(func(_share): analyzer = null)
	analyzer.analyze_file(RECORDING)
	await until(func(): return watch.get_ref() == null)
	assert_equal(outcomes.size(), 2)


func test_an_analysis_that_a_handler_starts_gets_its_signal_too():
	var outcomes = record(analyzer.finished)
	var restart = func(_outcome): analyzer.analyze_file(ticks + ".mp3")
	analyzer.analyze_file(RECORDING)
	analyzer.finished.connect(restart, CONNECT_ONE_SHOT)
	assert_equal(await _analyze(ticks + ".flac"), RhythmAnalyzer.OUTCOME_SUCCEEDED)
	assert_equal([outcomes.size(), analyzer.get_artist()], [3, "Rhythm"])

	analyzer.finished.connect(restart, CONNECT_ONE_SHOT)
	analyzer.analyze_file("")
	await until(func(): return outcomes.size() == 5)
	assert_equal(
		outcomes.slice(3), [RhythmAnalyzer.OUTCOME_FAILED, RhythmAnalyzer.OUTCOME_SUCCEEDED]
	)


func test_a_scripts_own_stream_is_played_only_on_the_main_thread():
	var stream = WatchedStream.new()
	stream.inner = _clicks(44100)
	assert_equal(await _analyze(stream), RhythmAnalyzer.OUTCOME_SUCCEEDED)
	assert_near(analyzer.get_bpm(), 120.0, 0.1)
	assert_equal(stream.threads.keys(), [OS.get_main_thread_id()])

	var playlist = AudioStreamPlaylist.new()
	playlist.stream_count = 1
	playlist.set_list_stream(0, stream)
	assert_equal(await _analyze(playlist), RhythmAnalyzer.OUTCOME_SUCCEEDED)
	assert_equal(stream.threads.keys(), [OS.get_main_thread_id()])


func _analyze(source):
	if source is String:
		analyzer.analyze_file(source)
	else:
		analyzer.analyze_stream(source)
	return await analyzer.finished


func _clicks(rate, count = 24):
	var data = PackedByteArray()
	data.resize(count * rate)
	for click in count:
		var start = int((0.25 + 0.5 * click) * rate)
		for frame in 400:
			data.encode_s16(2 * (start + frame), int(sin(frame * 0.3) * 60 * (400 - frame)))
	var stream = AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = rate
	stream.data = data
	return stream


func _write(path, bytes):
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	return path


func _reload(chart, path):
	assert_equal(ResourceSaver.save(chart, path), OK, path)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _notes(chart):
	return range(chart.get_note_count()).map(
		func(at):
			return [chart.get_note_beat(at), chart.get_note_lane(at), chart.get_note_length(at)]
	)
