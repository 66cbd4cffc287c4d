## How a RhythmChart finds its audio, and keeps it wherever the chart goes.
extends "../support/test_case.gd"

const SONG = "res://songs/paper_comets/"
const RECORDING = SONG + "paper_comets.ogg"


func test_the_songs_charts_load_with_their_imported_audio():
	for difficulty in ["Easy", "Normal", "Hard"]:
		var path = SONG + difficulty.to_lower() + ".rchart"
		var chart = load(path)
		assert_equal([chart.difficulty, chart.audio], [difficulty, "paper_comets.ogg"])
		assert_equal(chart.get_stream(), load(RECORDING))
		assert_true(chart.get_duration() > 50 and chart.get_duration() < _length(chart))
		assert_equal(ResourceLoader.get_dependencies(path), [RECORDING])


func test_a_players_chart_finds_audio_in_or_under_its_folder():
	_tone("user://a/Sub/tone.WAV", 0.5)
	DirAccess.copy_absolute(RECORDING, "user://a/song.ogg")
	for folder in ["user://a", OS.get_user_data_dir() + "/a"]:
		assert_near(_length(_chart(folder, "./Sub\\tone.WAV")), 0.5)
		assert_near(_length(_chart(folder, "song.ogg")), load(RECORDING).get_length())


func test_a_players_chart_finds_an_mp3():
	# Silent frames of 1,152 samples: MPEG-1 layer 3, 128 kbit/s, 48 kHz.
	var frame = PackedByteArray([0xFF, 0xFB, 0x94, 0x00])
	frame.resize(384)
	var file = FileAccess.open("user://silence.mp3", FileAccess.WRITE)
	for index in 50:
		file.store_buffer(frame)
	file.close()
	assert_near(_length(_chart("user://", "silence.mp3")), 1.2, 0.05)


func test_a_players_chart_reaches_nothing_outside_its_folder_but_the_games_audio():
	_tone("user://outside.wav", 0.5)
	var names = {
		"../outside.wav": "in or under the chart's folder",
		"..\\outside.wav": "in or under the chart's folder",
		"user://outside.wav": "must be relative",
		OS.get_user_data_dir() + "/outside.wav": "must be relative",
		"res://../outside.wav": "inside the project",
		"res://scenes/shared/song.gd": "must be an .ogg, .mp3 or .wav",
		"stream.tres": "must be an .ogg, .mp3 or .wav",
	}
	for audio in names:
		var chart = _chart("user://b", audio)
		for copy in [chart, chart.duplicate(), _reload(chart, "user://b/again.rchart")]:
			expect_error("audio")
			assert_equal(copy.get_stream(), null, audio)
		expect_error(names[audio])
		chart.get_stream()
	assert_equal(_chart("user://b", RECORDING).get_stream(), load(RECORDING))


func test_missing_or_broken_audio_gives_one_error():
	var chart = _chart("user://c", "late.wav")
	expect_error("user://c/late.wav: the file is missing")
	assert_equal(chart.get_stream(), null)
	_tone("user://c/late.wav", 0.5)
	assert_near(_length(chart), 0.5)
	for audio in ["bad.ogg", "bad.mp3", "bad.wav"]:
		chart.audio = audio
		for content in ["", "not a sound ".repeat(100)]:
			FileAccess.open("user://c/" + audio, FileAccess.WRITE).store_string(content)
			expect_error(audio + ": the audio is broken")
			assert_equal(chart.get_stream(), null)
	chart.audio = "res://absent.ogg"
	expect_error("res://absent.ogg: the file is missing")
	assert_equal(chart.get_stream(), null)


func test_audio_past_two_hours_is_refused():
	var stream = RhythmSynth.tone(440, 0.2)
	stream.mix_rate = 1
	stream.save_to_wav("user://long.wav")
	expect_error("limit of 2 hours")
	assert_equal(_chart("user://", "long.wav").get_stream(), null)


func test_the_stream_is_kept_until_the_audio_changes():
	_tone("user://d/one.wav", 0.5)
	_tone("user://e/two.wav", 0.25)
	var chart = _chart("user://d", "one.wav")
	assert_equal(chart.get_stream(), chart.get_stream())
	chart.audio = "user://e/two.wav"
	assert_near(_length(chart), 0.25)
	chart.audio = "one.wav"
	assert_near(_length(chart), 0.5)
	chart.audio = ResourceUID.id_to_text(ResourceLoader.get_resource_uid(RECORDING))
	assert_equal(chart.audio, RECORDING)
	chart.audio = ""
	assert_equal(chart.get_stream(), null)


func test_a_chart_made_in_code_has_a_folder_once_it_is_saved():
	_tone("user://f/tone.wav", 0.5)
	var chart = RhythmChart.create(4, 120)
	chart.audio = "tone.wav"
	expect_error("needs a full path")
	assert_equal(chart.get_stream(), null)
	assert_near(_length(_reload(chart, "user://f/a.tres").duplicate()), 0.5)
	assert_near(_length(_reload(chart, "user://f/a.rchart")), 0.5)
	assert_near(_length(chart), 0.5)


func test_copies_and_scenes_keep_the_audio():
	_tone("user://g/tone.wav", 0.5)
	var in_code = RhythmChart.create(4, 120)
	in_code.audio = "user://g/tone.wav"
	for chart in [load(SONG + "easy.rchart"), _chart("user://g", "tone.wav"), in_code]:
		var holder = add(Node.new())
		holder.set_meta("chart", chart.duplicate())
		var scene = PackedScene.new()
		scene.pack(holder)
		var embedded = add(_reload(scene, "user://level.tscn").instantiate()).get_meta("chart")
		for copy in [chart.duplicate(), embedded, _reload(chart, "user://copy.tres")]:
			assert_near(_length(copy), _length(chart))


func test_a_tres_moved_with_its_audio_finds_it():
	_tone("user://h/tone.wav", 0.5)
	ResourceSaver.save(_chart("user://h", "tone.wav"), "user://h/chart.tres")
	DirAccess.rename_absolute("user://h", "user://moved")
	assert_near(_length(load("user://moved/chart.tres")), 0.5)


func test_saving_a_project_chart_elsewhere_points_back_at_its_audio():
	var chart = load(SONG + "easy.rchart")
	var path = "res://.godot/chart_audio_test_%d.rchart" % OS.get_process_id()
	var copies = [_reload(chart, path), _reload(chart, "user://easy.rchart")]
	DirAccess.remove_absolute(path)
	assert_equal(copies[0].audio, "../songs/paper_comets/paper_comets.ogg")
	assert_equal(copies[1].audio, RECORDING)
	for copy in copies:
		assert_equal(copy.get_stream(), load(RECORDING))
	assert_equal(chart.audio, "paper_comets.ogg")


func test_saving_a_players_chart_elsewhere_copies_its_audio_once_and_over_nothing():
	_tone("user://i/tone.wav", 0.5)
	_tone("user://j/tone.wav", 0.25)
	var chart = _chart("user://i", "tone.wav")
	assert_equal(_reload(chart, "user://above.rchart").audio, "i/tone.wav")
	for time in 2:
		assert_near(_length(_reload(chart, "user://j/a.rchart")), 0.5)
	assert_equal(DirAccess.get_files_at("user://j"), ["a.rchart", "tone.wav", "tone_2.wav"])
	assert_near(_length(_chart("user://j", "tone.wav")), 0.25)


func _chart(folder, audio):
	DirAccess.make_dir_recursive_absolute(folder)
	var fields = {version = 1, lanes = 4, tempo = [{beat = 0, bpm = 120}], notes = []}
	fields.audio = audio
	var path = folder.path_join("chart.rchart")
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(fields))
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _tone(path, length):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	RhythmSynth.tone(440, length).save_to_wav("user://draft.wav")
	DirAccess.rename_absolute("user://draft.wav", path)


func _length(chart):
	var stream = chart.get_stream()
	return stream.get_length() if stream else NAN


func _reload(resource, path):
	assert_equal(ResourceSaver.save(resource, path), OK, path)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
