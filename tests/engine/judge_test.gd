## The worked figures of the rules, through the classes, with times given by hand.
extends "../support/level_case.gd"


func test_a_perfect_run_of_the_practice_song_scores_86_100():
	player.chart = RhythmChart.from_seed(2024)
	var endings = record(judge.finished)
	for index in player.get_note_count():
		judge.press_at(player.get_note_lane(index), player.get_note_time(index))
	assert_equal([judge.score, judge.max_combo, judge.get_count(&"perfect")], [86100, 86, 86])
	assert_equal([judge.accuracy, judge.multiplier, endings.size()], [100, 4, 1])
	judge.reset()
	assert_equal([judge.score, judge.combo], [0, 0])
	judge.auto_hit = true
	judge.advance_to(100.0)
	assert_equal(judge.score, 86100)


func test_windows_include_their_edges():
	var edges = {
		-0.160001: [],
		-0.16: ["miss"],
		-0.100001: ["miss"],
		-0.1: ["good"],
		-0.045001: ["good"],
		-0.045: ["perfect"],
		0.045: ["perfect"],
		0.045001: ["good"],
		0.1: ["good"],
		0.100001: ["miss"],
	}
	for error in edges:
		use_notes([[2, 1]])
		judge.press_at(1, 2.0 + error)
		assert_equal(tiers(), edges[error], error)


func test_a_note_let_through_is_missed_once_its_window_has_closed():
	use_notes([[1, 0], [2, 0], [3, 0]])
	judge.press_at(0, 1.0)
	judge.press_at(0, 2.07)
	judge.advance_to(3.1)
	assert_equal([judge.combo, judge.score], [2, 400])
	judge.advance_to(3.100001)
	assert_equal([hits[2].tier, hits[2].pressed, hits[2].error], ["miss", false, 0])
	assert_equal([judge.combo, judge.max_combo, judge.accuracy], [0, 2, 50])


func test_a_repeated_request_changes_nothing_and_the_trace_says_why():
	use_notes([[2.0, 0], [2.2, 0]])
	judge.rules = RhythmRules.preset("lanes")
	judge.rules.tiers[1].window = 0.08
	judge.press_at(0, 2.03, 7)
	judge.press_at(0, 2.03, 7)
	assert_equal([hits.size(), hits[0].note_index], [1, 0])
	assert_near(hits[0].error, 0.03)
	var trace = judge.get_trace()
	assert_equal(trace.map(func(line): return line.result), ["perfect", "repeated"])
	assert_equal([trace[0].id, trace[0].lane, trace[0].candidates], [7, 0, [0]])


func test_a_stray_press_is_told_and_costs_nothing():
	use_notes([[1, 0], [2, 0]])
	var strays = record(judge.stray_pressed)
	judge.press_at(0, 1.0)
	judge.press_at(3, 1.5)
	assert_equal([strays, judge.combo, hits.size()], [[3], 1, 1])


func test_a_hold_gives_a_head_and_a_tail():
	var endings = {2.9325: "perfect", 2.85: "good", 2.0: "miss", 9.0: "perfect"}
	for release in endings:
		use_notes([[1, 2, 2]])
		judge.press_at(2, 1.0)
		judge.release_at(2, release)
		judge.advance_to(10.0)
		assert_equal(tiers(), ["perfect", endings[release]], release)
		assert_equal(hits.map(func(hit): return hit.is_tail), [false, true])


func test_a_hit_carries_its_notes_kind_and_data():
	var chart = use_notes([[1, 3]])
	chart.set_note_kind(0, &"gold")
	chart.set_note_data(0, {"coins": 5})
	judge.press_at(3, 1.0)
	assert_equal([hits[0].lane, hits[0].kind, hits[0].data.coins], [3, "gold", 5])


func test_life_is_depleted_once_straight_after_the_result_that_emptied_it():
	use_notes([[1, 0], [2, 0], [3, 0], [4, 0]])
	judge.rules = RhythmRules.preset("endless")
	var story = []
	judge.judged.connect(func(_hit): story.append(judge.life))
	judge.life_depleted.connect(story.append.bind("depleted"))
	judge.advance_to(10.0)
	assert_equal(story, [2, 1, 0, "depleted", 0])


func test_the_input_offset_shifts_presses_and_misses_alike():
	use_notes([[1, 0], [2, 0]])
	judge.input_offset = 0.08
	judge.press_at(0, 1.08)
	assert_near(hits[0].error, 0.0)
	judge.advance_to(2.18)
	assert_equal(hits.size(), 1)
	judge.advance_to(2.1801)
	assert_equal(tiers(), ["perfect", "miss"])


func test_windows_and_offsets_are_real_time_at_any_rate():
	use_three_tiers()
	judge.input_offset = 0.15
	for rate in [0.25, 0.5, 1.0, 1.5, 2.0]:
		conductor.rate = rate
		use_notes([[1, 0], [2, 0], [3, 0]])
		for press in [[1, 0.0], [2, 0.02], [3, 0.03]]:
			judge.press_at(0, press[0] + (0.15 + press[1]) * rate)
			assert_near(hits[-1].error, press[1], 1e-5, rate)
		assert_equal(tiers(), ["perfect", "perfect", "good"], rate)


func test_a_note_given_up_does_not_spoil_the_jack_after_it():
	use_three_tiers()
	for play in [[1, 0.002, [15, 0, 1]], [0, 0.04, [0, 16, 0]]]:
		use_notes(range(16).map(func(index): return [1 + index * 0.1, 0]))
		for index in range(play[0], 16):
			judge.press_at(0, 1 + index * 0.1 + play[1])
		judge.advance_to(10.0)
		assert_equal([&"perfect", &"good", &"miss"].map(judge.get_count), play[2])
