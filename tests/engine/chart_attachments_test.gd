## A chart's cover, stems and sounds: where they may be, and that they follow it.
extends "../support/test_case.gd"

const Samples = preload("../support/chart_samples.gd")


func test_a_cover_and_sounds_follow_a_chart_out_of_a_folder_and_out_of_a_pack():
	var files = Samples.keys_files()
	for name in files:
		Samples.write("user://a/" + name, files[name])
	Samples.write_zip("user://b/keys.osz", files)
	for path in ["user://a/keys.osu", "user://b/keys.osz"]:
		var chart = RhythmChartFile.open(path).get_charts()[0]
		assert_equal([chart.level, chart.charter, chart.data.beatmap_id], [8, "Rhythm", 12])
		assert_equal(chart.get_cover_texture().get_size(), Vector2(6, 4))
		var folder = "user://saved/%s/" % path.get_extension()
		Samples.write(folder + "kick.wav", "another file")
		assert_equal(ResourceSaver.save(chart, folder + "keys.rchart"), OK)
		var saved = load(folder + "keys.rchart")
		assert_equal(saved.get_cover_texture().get_image().get_pixel(0, 0), Color.RED)
		for note in [[0, "kick.wav"], [1, "drums/Snare.wav"]]:
			var file = saved.sounds[saved.get_note_sound(note[0])]
			assert_equal(FileAccess.get_file_as_string(folder + file), note[1])


func test_a_stored_chart_keeps_the_files_of_its_pack():
	Samples.write_zip("user://c/keys.osz", Samples.keys_files())
	var chart = RhythmChartFile.open("user://c/keys.osz").get_charts()[0]
	assert_equal(ResourceSaver.save(chart, "user://c/kept.res"), OK)
	DirAccess.remove_absolute("user://c/keys.osz")
	var kept = load("user://c/kept.res")
	assert_equal(kept.get_cover_texture().get_width(), 6)
	assert_equal(ResourceSaver.save(kept, "user://c/keys.rchart"), OK)
	assert_equal(FileAccess.get_file_as_string("user://c/pad.ogg"), "pad.ogg")


func test_a_strangers_cover_stays_out_of_reach_and_a_scripts_own_does_not():
	Samples.write("user://private.png", Samples.keys_files()["art, big.png"])
	Samples.write("user://d/song/voice.wav", "voice")
	var fields = {version = 2, lanes = 1, tempo = [{beat = 0, bpm = 60}], notes = []}
	fields.merge({cover = "user://private.png", stems = {voice = "voice.wav"}})
	Samples.write("user://d/song/a.rchart", JSON.stringify(fields))
	var chart = RhythmChartFile.open("user://d/song/a.rchart").get_charts()[0]
	expect_error("must be relative to the chart")
	assert_equal(chart.get_cover_texture(), null)
	chart.audio = "user://d/song/voice.wav"
	assert_true(chart.cover != "user://private.png")

	chart.cover = "user://private.png"
	assert_equal(chart.get_cover_texture().get_width(), 6)
	DirAccess.make_dir_absolute("user://e")
	assert_equal(ResourceSaver.save(chart, "user://e/a.rchart"), OK)
	var saved = load("user://e/a.rchart")
	assert_equal([saved.cover, saved.stems], ["private.png", {"voice": "voice.wav"}])
	assert_equal(saved.get_cover_texture().get_width(), 6)


func test_a_missing_cover_is_null_and_a_broken_one_is_an_error():
	var chart = RhythmChart.create(1, 60.0)
	chart.cover = "user://broken.png"
	assert_equal(chart.get_cover_texture(), null)
	Samples.write(chart.cover, "no picture")
	expect_error("user://broken.png: the cover is no PNG")
	assert_equal(chart.get_cover_texture(), null)
