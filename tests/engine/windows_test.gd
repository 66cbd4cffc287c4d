## Windows' own paths, names and locks.
# test: needs windows
extends "../support/test_case.gd"

const Samples = preload("../support/chart_samples.gd")
const RECORDING = "res://songs/paper_comets/paper_comets.ogg"

## With a drive letter and backslashes, as a file dropped on the window has.
var home = OS.get_user_data_dir().replace("/", "\\")


func test_songs_are_found_and_played_by_a_windows_path():
	assert_equal(home.substr(1, 2), ":\\")
	var osu = Samples.text("stairs.osu").replace("Stairs.ogg", "IN\\Tone.wav")
	Samples.write("user://songs/曲 é/a.osu", osu)
	_tone("user://songs/曲 é/in/tone.wav")
	var found = RhythmChartFile.find(home + "\\songs\\")
	assert_equal(found.size(), 1)
	for path in [found[0], home + "\\songs\\曲 é\\a.osu", home.to_lower() + "\\SONGS/曲 é\\A.OSU"]:
		var file = RhythmChartFile.open(path)
		assert_true("audio" not in str(file.get_warnings()), file.get_warnings())
		if assert_equal(file.get_problem(), "", path):
			assert_near(file.get_charts()[0].get_stream().get_length(), 3.0, 0.001, path)


func test_a_song_is_analysed_and_its_chart_saved_by_a_windows_path():
	DirAccess.make_dir_recursive_absolute("user://charts")
	DirAccess.copy_absolute(RECORDING, "user://My Song.ogg")
	var analyzer = RhythmAnalyzer.new()
	analyzer.analyze_file(home + "\\My Song.ogg")
	await until(func(): return not analyzer.is_busy(), 60)
	assert_equal(analyzer.get_problem(), "")
	var path = home + "\\charts\\a.rchart"
	assert_equal(ResourceSaver.save(analyzer.create_chart(4), path), OK)
	var chart = RhythmChartFile.open(path).get_charts()[0]
	assert_equal(chart.audio, "My Song.ogg")
	assert_near(chart.get_stream().get_length(), load(RECORDING).get_length(), 0.01)


func test_a_packs_audio_may_have_a_name_that_windows_refuses():
	for names in [["aux.ogg", "_aux.ogg"], ["why?.ogg", "why_.ogg"]]:
		Samples.write_pack("user://pack.osz", RECORDING, names[0])
		var chart = RhythmChartFile.open("user://pack.osz").get_charts()[0]
		assert_equal(ResourceSaver.save(chart, "user://unpacked.rchart"), OK)
		chart = RhythmChartFile.open("user://unpacked.rchart").get_charts()[0]
		assert_equal(chart.audio, names[1])
		assert_near(chart.get_stream().get_length(), load(RECORDING).get_length(), 0.01)


func test_nothing_is_saved_to_a_device():
	var refusal = RhythmProfile.open("user://profile.json").export_to(home + "\\nul.json")
	assert_true("Windows does not allow that name" in refusal, refusal)


func test_an_open_chart_is_left_whole_and_saved_once_it_is_closed():
	var path = "user://open.rchart"
	var chart = RhythmChart.create(4, 120)
	ResourceSaver.save(chart, path)
	var held = FileAccess.open(path, FileAccess.READ)
	chart.add_note(1, 0)
	expect_error("open in another program")
	assert_true(ResourceSaver.save(chart, path) != OK)
	assert_equal(RhythmChartFile.open(path).get_charts()[0].get_note_count(), 0)
	held.close()
	assert_equal(ResourceSaver.save(chart, path), OK)
	assert_equal(RhythmChartFile.open(path).get_charts()[0].get_note_count(), 1)


func test_a_play_is_kept_though_the_profile_was_open():
	var path = "user://held.json"
	var profile = RhythmProfile.open(path)
	profile.record("ring", "a", 1)
	var held = FileAccess.open(path, FileAccess.READ)
	expect_error("cannot be saved")
	profile.record("ring", "a", 2)
	assert_true("open in another program" in profile.get_problem(), profile.get_problem())
	held.close()
	profile.record("ring", "a", 3)
	assert_equal(RhythmProfile.open(path).get_total("ring", "plays"), 3)


func _tone(path):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	RhythmSynth.tone(440, 3.0).save_to_wav(path)
