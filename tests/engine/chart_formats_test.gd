## Reading other programs' charts at run time, as a game does with a player's songs.
extends "../support/test_case.gd"

const RECORDING = "res://songs/paper_comets/paper_comets.ogg"
const Samples = preload("../support/chart_samples.gd")


func test_load_gives_the_first_chart_with_its_audio_in_any_letter_case():
	Samples.write("user://a/song.SSC", Samples.text("stairs.ssc"))
	DirAccess.copy_absolute(RECORDING, "user://a/STAIRS.ogg")
	for warning in ["mines left out: 1 (line 22)", "inside warps", "keysounds"]:
		expect_error(warning)
	var chart = load("user://a/song.SSC")
	assert_equal([chart.title, chart.difficulty, chart.audio], ["Re: Stairs", "Hard", "STAIRS.ogg"])
	assert_near(chart.get_note_end_time(1), 2.5)
	assert_near(chart.get_stream().get_length(), load(RECORDING).get_length())


func test_a_file_gives_every_chart_and_its_warnings_without_logging():
	Samples.write("user://b/song.ssc", Samples.text("stairs.ssc"))
	var file = RhythmChartFile.open("user://b/song.ssc")
	assert_equal(file.get_charts().map(func(chart): return chart.lane_count), [4, 5])
	assert_equal([file.get_problem(), file.get_warnings().size()], ["", 3])
	assert_equal(file.get_charts()[1].get_scroll_speed(1.0), 2.0)


func test_a_refusal_names_the_file_the_place_and_the_cause():
	Samples.write("user://c/drums.osu", Samples.text("stairs.osu").replace("Mode: 3", "Mode: 1"))
	var causes = {
		"user://c/drums.osu": "line 6: the map is for taiko",
		"user://c/none.sm": "the file is missing",
		"res://scenes/shared/song.gd": "a chart's name must end in",
	}
	for path in causes:
		var file = RhythmChartFile.open(path)
		assert_equal(file.get_charts(), [])
		assert_true(
			file.get_problem().begins_with("%s: %s" % [path, causes[path]]), file.get_problem()
		)


func test_a_script_chooses_a_midi_track_and_its_lanes():
	Samples.write("user://d/tune.mid", Samples.midi())
	DirAccess.copy_absolute(RECORDING, "user://d/Tune.ogg")
	assert_equal(RhythmChartFile.open("user://d/tune.mid").get_charts().size(), 2)
	var charts = RhythmChartFile.open("user://d/tune.mid", 2, 4, "36=3").get_charts()
	assert_equal([charts.size(), charts[0].get_note_lane(0), charts[0].audio], [1, 3, "Tune.ogg"])
	assert_true(
		"must be like" in RhythmChartFile.open("user://d/tune.mid", 0, 0, "x").get_problem()
	)


func test_a_pack_plays_its_own_audio_and_takes_it_along_when_saved():
	Samples.write_pack("user://e/set.osz", RECORDING)
	Samples.write("user://e/Stairs.ogg", "another file")
	var chart = RhythmChartFile.open("user://e/set.osz").get_charts()[1]
	assert_equal(ResourceSaver.save(chart, "user://e/easy.rchart"), OK)
	for copy in [chart, chart.duplicate(), load("user://e/easy.rchart")]:
		assert_equal(copy.difficulty, "Easy")
		assert_near(copy.get_stream().get_length(), load(RECORDING).get_length())
	assert_equal(FileAccess.get_file_as_string("user://e/Stairs.ogg"), "another file")


func test_a_pack_keeps_its_audio_on_the_disk_until_it_is_played_or_stored():
	Samples.write_pack("user://g/set.osz", RECORDING)
	var chart = RhythmChartFile.open("user://g/set.osz").get_charts()[0]
	assert_equal(ResourceSaver.save(chart, "user://g/kept.res"), OK)
	var unplayed = RhythmChartFile.open("user://g/set.osz").get_charts()[0]
	DirAccess.remove_absolute("user://g/set.osz")
	assert_near(load("user://g/kept.res").get_stream().get_length(), load(RECORDING).get_length())
	expect_error("the file is missing")
	assert_equal(unplayed.get_stream(), null)


func test_a_chart_shares_audio_within_its_library_and_no_link_leads_out():
	var map = Samples.text("stairs.osu")
	Samples.write("user://h/songs/b/shared.osu", map.replace("Stairs.ogg", "../sounds/A.ogg"))
	Samples.write("user://h/songs/b/linked.osu", map.replace("Stairs.ogg", "link.ogg"))
	DirAccess.make_dir_absolute("user://h/songs/sounds")
	for path in ["user://h/songs/sounds/a.ogg", "user://h/private.ogg"]:
		DirAccess.copy_absolute(RECORDING, path)
	var file = RhythmChartFile.open("user://h/songs/b/shared.osu", 0, 0, "", "user://h/songs")
	for chart in [file.get_charts()[0], file.get_charts()[0].duplicate()]:
		assert_near(chart.get_stream().get_length(), load(RECORDING).get_length())

	# Windows lets only some users make links.
	if OS.get_name() != "Windows":
		var private = ProjectSettings.globalize_path("user://h/private.ogg")
		DirAccess.open("user://h").create_link(private, "user://h/songs/b/link.ogg")
		file = RhythmChartFile.open("user://h/songs/b/linked.osu", 0, 0, "", "user://h/songs")
		assert_true(file.get_warnings()[0].ends_with("by a link"))
		assert_equal(file.get_charts()[0].get_stream(), null)


func test_find_lists_the_charts_under_a_folder():
	for name in ["b/c/x.MID", "a/x.sm", "a/X.ssc", "a/y.sm", "a/y.ogg", "a/._y.sm", "z.osz"]:
		Samples.write("user://f/" + name, "")
	var expected = ["a/X.ssc", "a/y.sm", "b/c/x.MID", "z.osz"]
	assert_equal(
		RhythmChartFile.find("user://f"), expected.map(func(name): return "user://f/" + name)
	)
	assert_equal(RhythmChartFile.find("user://none"), [])
