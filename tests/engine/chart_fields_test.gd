## What version 2 of the chart file added, and cues as tracks of events.
extends "../support/level_case.gd"

const PATH = "user://fields.rchart"


func test_the_new_fields_and_metadata_are_saved_or_refused():
	var chart = use_notes([[1, 0, 2]])
	ResourceSaver.save(chart, PATH)
	assert_true(FileAccess.get_file_as_string(PATH).contains('"version": 1'))
	var fields = {"level": 7.5, "charter": "A model", "cover": "art.png", "data": {"stage": 2}}
	for field in fields:
		chart.set(field, fields[field])
	chart.set_meta(&"unlocked", [true])
	chart.set_note_width(0, 2)
	chart.set_note_path(0, [{"beat": 1, "lane": 2}])
	assert_equal(ResourceSaver.save(chart, PATH), OK)
	var again = ResourceLoader.load(PATH, "", ResourceLoader.CACHE_MODE_IGNORE)
	assert_equal(fields.keys().map(again.get), fields.values())
	assert_equal([again.get_meta(&"unlocked"), again.get_note_width(0)], [[true], 2])
	assert_equal(again.get_note_path(0), [{"beat": 1.0, "lane": 2.0}])
	var saved = FileAccess.get_file_as_string(PATH)
	chart.set_meta(&"where", Vector2.ONE)
	expect_error("its metadata")
	assert_true(ResourceSaver.save(chart, PATH) != OK)
	assert_equal(FileAccess.get_file_as_string(PATH), saved)


func test_a_script_moves_and_removes_notes_and_reads_the_tempo_map():
	var chart = use_notes([[1, 0, 2], [2, 1], [3, 2]])
	chart.set_note_path(0, [{"beat": 1, "lane": 2}])
	expect_error("path[0]: lane")
	assert_equal([chart.move_note(0, 5.0, 2), chart.move_note(0, 5.0, 1)], [-1, 2])
	chart.remove_note(0)
	assert_equal([chart.get_note_count(), chart.get_note_path(1)[0].lane], [2, 3])
	chart.add_tempo_change(4.0, 120.0, 3)
	chart.add_stop(2.0, 0.5)
	assert_equal(chart.get_tempo_changes()[1], {"beat": 4.0, "bpm": 120.0, "beats_per_bar": 3})
	assert_equal([chart.get_stops(), chart.get_delays()], [[{"beat": 2.0, "seconds": 0.5}], []])
	assert_equal([chart.beat_to_time(5.0), chart.time_to_beat(5.0)], [5, 5])


func test_cues_are_announced_ahead_and_one_is_in_force_after_a_seek():
	var chart = use_notes([])
	chart.add_cue(1.0, &"camera", {"to": "left"})
	chart.add_cue(10.0, &"camera", {"to": "right"}, 4.0)
	chart.add_cue(11.0, &"flash")
	assert_equal([player.get_cue_count(), player.get_cue(1).end_time], [3, 14])
	var coming = record(player.cue_appeared)
	var reached = record(player.cue_reached)
	player.lead_time = 5.0
	player.play(6.0)
	await until(func(): return coming.size() == 2)
	assert_equal([coming, reached, player.get_current_cue(&"camera")], [[1, 2], [], 0])
	conductor.pause()
	for row in [[0.5, -1, 0.0], [10.0, 1, 0.0], [13.0, 1, 0.75], [99.0, 1, 1.0]]:
		conductor.seek(row[0])
		assert_equal([row[0], player.get_current_cue(&"camera"), player.get_cue_progress(1)], row)
