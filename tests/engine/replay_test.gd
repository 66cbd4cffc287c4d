extends "../support/level_case.gd"

const PATH = "user://game.rreplay"


func test_a_saved_replay_repeats_every_result_at_any_frame_rate_and_under_any_settings():
	use_notes(range(1000).map(func(index): return [1 + index * 0.25, index % 4]))
	use_three_tiers()
	judge.input_offset = 0.03
	var errors = [0.0246, -0.0246, 0.025, -0.025, 0.0254, -0.0254, 0.0, 0.05, -0.1, 0.2, 0.01]
	for index in 1000:
		judge.press_at(index % 4, 1.03 + index * 0.25 + errors[index % errors.size()])
	judge.advance_to(300.0)
	var live = _results()
	assert_equal(judge.get_replay().save_to_file(PATH), OK)
	judge.rules = RhythmRules.preset("ring")
	judge.input_offset = -0.1
	conductor.rate = 1.5
	for fps in [1, 30, 60, 144]:
		hits.clear()
		assert_true(judge.play_replay(RhythmReplay.load_from_file(PATH)))
		for frame in 260 * fps:
			judge.advance_to(float(frame) / fps)
		assert_equal(_results(), live, fps)


func test_a_replay_of_a_live_game_holds_its_tempo_changes_and_appended_notes():
	use_notes([[1, 0]], 240.0)
	player.lead_time = 0.2
	player.note_reached.connect(func(index): judge.press(player.get_note_lane(index)))
	player.play()
	conductor.change_tempo(480.0, 2.0)
	player.append_note(4.0, 2)
	await until(func(): return hits.size() == 2)
	var live = _results()
	assert_equal(ResourceSaver.save(judge.get_replay(), "user://replay.tres"), OK)
	conductor.stop()
	hits.clear()
	judge.play_replay(load("user://replay.tres"))
	player.play()
	await until(func(): return hits.size() == 2)
	assert_equal(_results(), live)
	assert_near(player.get_note_time(1), 0.75)


func test_a_replay_that_is_cut_short_leaves_no_lane_down():
	use_notes([[1, 0, 4]])
	judge.press_at(0, 1.0)
	judge.play_replay(judge.get_replay())
	judge.advance_to(2.0)
	assert_true(judge.is_lane_down(0))
	player.play()
	assert_true(not judge.is_lane_down(0))


func test_another_chart_is_refused_in_plain_words():
	use_notes([[1, 0]])
	judge.press_at(0, 1.0)
	var replay = judge.get_replay()
	assert_true(not replay.fits(use_notes([[1, 1]])))
	expect_error("another chart")
	assert_true(not judge.play_replay(replay))


func test_a_missing_or_damaged_file_is_named():
	expect_error("absent.rreplay")
	assert_equal(RhythmReplay.load_from_file("user://absent.rreplay"), null)
	FileAccess.open(PATH, FileAccess.WRITE).store_string('{"version": 1, "ste')
	expect_error("game.rreplay")
	assert_equal(RhythmReplay.load_from_file(PATH), null)


func _results():
	var each = hits.map(func(hit): return [hit.note_index, hit.tier, hit.error, hit.points])
	return [judge.score, judge.max_combo, judge.accuracy, each]
