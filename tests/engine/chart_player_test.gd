extends "../support/level_case.gd"


func test_a_note_appears_its_lead_time_early_and_travels_from_0_to_1():
	use_notes([[1, 0, 1]])
	player.lead_time = 2.0
	player.play()
	conductor.pause()
	assert_near(conductor.get_song_time(), -1.0)
	for moment in [[-1.0, 0.0], [0.0, 0.5], [1.0, 1.0], [2.0, 1.5]]:
		conductor.seek(moment[0])
		assert_near(player.get_progress(0), moment[1])
		assert_near(player.get_end_progress(0), moment[1] - 0.5)


func test_the_signals_of_all_three_nodes_come_in_order_of_time_after_a_slow_frame():
	var chart = use_notes([[1.5, 0], [3.5, 1]], 600.0)
	chart.add_cue(2.25, &"drop", {"size": 2})
	player.lead_time = 0.075
	judge.auto_hit = true
	var story = []
	conductor.beat.connect(func(index): story.append("beat %d" % index))
	player.note_appeared.connect(func(index): story.append("appeared %d" % index))
	player.cue_reached.connect(func(cue, data): story.append("%s %d" % [cue, data.size]))
	judge.judged.connect(func(hit): story.append("judged %d" % hit.note_index))
	var endings = record(player.finished)
	player.play()
	OS.delay_msec(600)
	await until(func(): return endings.size() == 1 and hits.size() == 2)
	var expected = "beat 0,appeared 0,beat 1,judged 0,beat 2,drop 2,appeared 1,beat 3,judged 1"
	assert_equal(story.slice(0, 9), expected.split(","))


func test_changes_in_play_leave_the_resource_alone():
	var chart = use_notes([[4, 0], [8, 1]], 120.0)
	player.play()
	conductor.change_tempo(240.0, 4.0)
	assert_equal(player.append_note(12.0, 2), 2)
	assert_equal(range(3).map(player.get_note_time), [2, 3, 4])
	assert_equal([chart.get_note_count(), chart.get_note_time(1)], [2, 4])
	expect_error("append_note")
	assert_equal(player.append_note(11.0, 0), -1)


func test_playing_from_the_middle_neither_shows_nor_misses_what_came_before():
	use_notes([[1, 0], [9.9, 1], [10.1, 2]])
	player.lead_time = 0.3
	var appeared = record(player.note_appeared)
	player.play(10.0)
	await until(func(): return not hits.is_empty())
	assert_equal([appeared, hits[0].note_index], [[2], 2])


func test_a_level_saved_as_a_scene_plays_with_no_script():
	var level = Node.new()
	for node in [judge, player, conductor]:
		node.reparent(level)
		node.owner = level
	ResourceSaver.save(use_notes([[0, 0], [1, 1, 1]], 600.0), "user://level.rchart")
	player.chart = load("user://level.rchart")
	player.autoplay = true
	player.lead_time = 0.1
	judge.auto_hit = true
	var scene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "user://level.tscn")
	level.free()
	var loaded = add(load("user://level.tscn").instantiate())
	await until(func(): return loaded.get_child(0).score == 900)


func test_the_notes_are_cleared_when_the_chart_or_the_conductor_is_taken_away():
	var clearings = record(player.notes_cleared)
	for property in ["chart", "conductor"]:
		use_notes([[1, 0]])
		player.play()
		clearings.clear()
		player.set(property, null)
		assert_equal(clearings.size(), 1, property)


func test_an_empty_chart_finishes_without_an_error():
	use_notes([])
	var endings = [record(player.finished), record(judge.finished)]
	player.play()
	await reach(0.2)
	assert_equal(endings.map(func(each): return each.size()), [1, 1])


func test_a_chart_without_audio_keeps_the_designers_music_but_not_another_charts():
	player.chart = load("res://songs/paper_comets/easy.rchart")
	player.play()
	assert_true(conductor.stream != null)
	use_notes([])
	player.play()
	assert_equal(conductor.stream, null)
	var own = silence(1.0)
	conductor.stream = own
	player.play()
	assert_equal(conductor.stream, own)
