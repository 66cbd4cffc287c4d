## RhythmChart as a script builds, saves and loads it.
extends "../support/test_case.gd"

const SMALLEST = '{"version": 1, "lanes": 4, "tempo": [{"beat": 0, "bpm": %s}], "notes": [%s]}'


func test_notes_are_ordered_and_follow_the_tempo():
	var chart = RhythmChart.create(4, 120)
	assert_equal([chart.add_note(4, 1, 2), chart.add_note(4, 0), chart.add_note(1, 3)], [0, 0, 0])
	assert_equal(range(3).map(chart.get_note_lane), [3, 0, 1])
	chart.first_beat = 0.25
	chart.add_tempo_change(2, 60, 3)
	chart.add_stop(4, 0.5)
	chart.add_delay(1, 1)
	assert_equal(range(3).map(chart.get_note_time), [1.75, 4.25, 4.25])
	assert_equal([chart.get_note_end_time(2), chart.get_duration()], [6.75, 6.75])
	chart.bpm = 60
	assert_equal([chart.get_note_time(2), chart.beats_per_bar], [5.25, 4])


func test_the_practice_chart_has_no_audio():
	var chart = RhythmChart.from_seed(2024)
	assert_equal([chart.get_note_count(), chart.bpm, chart.get_stream()], [86, 112, null])


func test_a_refused_value_gives_one_error_and_changes_nothing():
	var chart = _example()
	var before = _text(chart)
	var changes = record(chart.changed)
	var looped = {}
	looped.again = looped
	var attempts = {
		"lane must be from 0 to 3, not 4": chart.add_note.bind(0, 4),
		"lane must be from 0 to 3, not -1": chart.add_note.bind(0, -1),
		"add_note: beat must be": chart.add_note.bind(NAN, 0),
		"length must be": chart.add_note.bind(0, 0, -1),
		"add_cue: beat must be": chart.add_cue.bind(INF, "drop"),
		"RhythmChart: bpm must be": chart.set_bpm.bind(0),
		"add_tempo_change: bpm must be": chart.add_tempo_change.bind(4, NAN),
		"seconds must be": chart.add_stop.bind(4, -1),
		"its time in seconds": chart.add_stop.bind(0, 1e7),
		"first_beat must be": chart.set_first_beat.bind(NAN),
		"preview_time must be": chart.set_preview_time.bind(NAN),
		"beats_per_bar must be": chart.set_beats_per_bar.bind(0),
		"2 lanes are too few": chart.set_lane_count.bind(2),
		"note index 2 is out of range": chart.get_note_time.bind(2),
		"note index -1 is out of range": chart.set_note_kind.bind(-1, "gold"),
		"not Vector2": chart.set_note_data.bind(0, {"at": Vector2.ONE}),
		"must be finite": chart.set_note_data.bind(0, {"coins": NAN}),
		"must be text": chart.set_note_data.bind(0, {1: 2}),
		"contains itself": chart.set_note_data.bind(0, looped),
	}
	for message in attempts:
		expect_error(message)
		attempts[message].call()
	looped.clear()
	assert_equal(_text(chart), before)
	assert_equal(changes.size(), 0)


func test_create_refuses_bad_values():
	expect_error("lane_count must be from 1 to 32, not 33")
	expect_error("bpm must be")
	assert_equal([RhythmChart.create(33, 120), RhythmChart.create(4, 0)], [null, null])


func test_each_edit_emits_changed_and_a_handler_may_read_the_chart():
	var chart = RhythmChart.create(4, 120)
	var counts = []
	var count = func(): counts.append(chart.get_note_count())
	chart.changed.connect(count)
	chart.title = "New"
	chart.add_note(0, 0)
	chart.bpm = 90
	chart.changed.disconnect(count)
	assert_equal(counts, [0, 1, 1])


func test_data_keeps_its_types_and_is_a_copy():
	var chart = _example()
	var typed: Dictionary[String, Array] = {"list": [1, 2.0, "é", null, true, {"big": 1 << 62}]}
	chart.set_note_data(0, typed)
	chart.get_note_data(0).clear()
	var data = _reload(chart, "user://data.rchart").get_note_data(0)
	assert_equal(var_to_str(data.list), var_to_str(typed.list))


func test_the_deepest_data_allowed_can_be_loaded_again():
	var chart = _example()
	var data = {}
	for level in 123:
		data = {"in": data}
	chart.set_note_data(0, data)
	expect_error("limit of 124 levels")
	chart.set_note_data(0, {"in": data})
	assert_true(_reload(chart, "user://deep.rchart").get_note_count() == 2)


func test_every_way_of_keeping_a_chart_keeps_all_of_it():
	var chart = _example()
	var folder = "res://.godot/chart_test_%d" % OS.get_process_id()
	DirAccess.make_dir_recursive_absolute(folder)
	var paths = [folder + "/a.rchart", OS.get_user_data_dir() + "/absolute.rchart"]
	paths += ["user://a.RCHART", "user://a.tres", "user://a.res"]
	var copies = paths.map(func(path): return _reload(chart, path))
	DirAccess.remove_absolute(paths[0])
	DirAccess.remove_absolute(folder)
	for copy in copies + [chart.duplicate(), chart.duplicate(true)]:
		assert_equal(_text(copy), _text(chart))
		assert_equal([copy.title, copy.get_note_kind(1)], ['A "song"', "gold"])
		copy.add_note(9, 0)
	assert_equal(chart.get_note_count(), 2)


func test_a_reload_in_place_and_a_threaded_load_see_the_file():
	_write("user://live.rchart", SMALLEST % [120, ""])
	ResourceLoader.load_threaded_request("user://live.rchart")
	var chart = ResourceLoader.load_threaded_get("user://live.rchart")
	assert_equal(chart.bpm, 120)
	_write("user://live.rchart", SMALLEST % [90, ""])
	ResourceLoader.load("user://live.rchart", "", ResourceLoader.CACHE_MODE_REPLACE)
	assert_equal(chart.bpm, 90)


func test_a_chart_rewritten_by_godots_json_still_loads():
	var chart = RhythmChart.from_seed(1)
	chart.beats_per_bar = 3
	_write("user://json.rchart", JSON.stringify(JSON.parse_string(_text(chart))))
	assert_equal(_text(load("user://json.rchart")), _text(chart))


func test_a_broken_file_is_refused_with_its_place_and_cause():
	var files = {
		"notes[0]: lane must be from 0 to 3, not 7": SMALLEST % [120, '{"beat": 0, "lane": 7}'],
		"tempo[0]: bpm must be": SMALLEST % [0, ""],
		"expected value at line 1 column 57": SMALLEST % ["NaN", ""],
		"EOF while parsing": "",
		"version 3 is newer": '{"version": 3}',
	}
	for message in files:
		_write("user://broken.rchart", files[message])
		_expect_refusal("user://broken.rchart", message)
	_expect_refusal("user://absent.rchart", "the file is missing")
	FileAccess.open("user://huge.rchart", FileAccess.WRITE).resize((128 << 20) + 1)
	_expect_refusal("user://huge.rchart", "the file is larger than the limit of 128 MiB")


func test_a_failed_save_is_reported():
	expect_error("user://no/folder.rchart: cannot be written")
	assert_equal(ResourceSaver.save(_example(), "user://no/folder.rchart") == OK, false)


func test_an_embedded_chart_that_cannot_be_read_survives_a_save():
	ResourceSaver.save(_example(), "user://newer.tres")
	var text = FileAccess.get_file_as_string("user://newer.tres")
	_write("user://newer.tres", text.replace('version\\": 1', 'version\\": 9'))
	expect_error("version 9 is newer")
	ResourceSaver.save(load("user://newer.tres"), "user://again.tres")
	assert_true("gold" in FileAccess.get_file_as_string("user://again.tres"))


func _example():
	var chart = RhythmChart.create(4, 173)
	chart.title = 'A "song"'
	chart.artist = "Someone"
	chart.difficulty = "Difícil"
	chart.preview_time = 12.5
	chart.beats_per_bar = 3
	chart.add_note(1.0 / 3.0, 3, 2)
	chart.set_note_kind(chart.add_note(4, 1), "gold")
	chart.set_note_data(1, {"coins": 5})
	chart.add_cue(2, "drop")
	chart.add_cue(3, "flash", {"colour": "red"})
	chart.add_tempo_change(8, 140)
	chart.add_stop(2, 0.5)
	return chart


func _expect_refusal(path, message):
	expect_error("%s: %s" % [path, message])
	# The engine adds these to any loader's message.
	expect_error("Failed loading resource")
	expect_error("Error loading resource")
	assert_equal(ResourceLoader.load(path), null)


func _reload(chart, path):
	assert_equal(ResourceSaver.save(chart, path), OK, path)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _text(chart):
	ResourceSaver.save(chart, "user://text.rchart")
	return FileAccess.get_file_as_string("user://text.rchart")


func _write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
