## Kinds, shapes and several players, through the nodes. The core's tests have every edge.
extends "../support/level_case.gd"

const BEHAVIORS = ["tap", "avoid", "catch", "lift", "flick", "roll", "double", "scripted"]


func before_each():
	super()
	judge.rules = RhythmRules.preset("lanes")
	judge.rules.max_life = 10.0
	for name in BEHAVIORS:
		var kind = RhythmNoteKind.new()
		kind.name = name
		kind.behavior = ClassDB.class_get_integer_constant(
			&"RhythmNoteKind", "BEHAVIOR_" + name.to_upper()
		)
		kind.hits = 2
		kind.tick_points = 1
		judge.rules.kinds.append(kind)


func test_each_behavior_is_played_and_comes_back_from_a_saved_replay():
	var chart = _use_kinds(BEHAVIORS)
	chart.set_note_length(5, 0.5)
	chart.set_note_data(4, {"direction": "up"})
	judge.rules.get_kind(&"avoid").damage = 3.0
	var ticks = record(judge.ticked)
	judge.press_at(0, 1.0)
	judge.release_at(0, 2.1)
	judge.press_at(0, 2.8)
	judge.release_at(0, 4.05)
	judge.flick_at(0, 5.0, "down")
	judge.flick_at(0, 5.06, "up")
	for time in [6.0, 6.2, 7.0, 7.03]:
		judge.press_at(0, time)
	assert_equal([judge.resolve(7, &"good"), judge.resolve(7, &"good")], [true, false])
	judge.add_score(5)
	judge.add_life(-1.0)
	judge.break_combo()
	var story = [tiers(), judge.score, judge.combo, judge.life]
	assert_equal(
		tiers(), ["perfect", "miss", "perfect", "good", "good", "perfect", "perfect", "good"]
	)
	assert_equal([ticks, judge.score, judge.combo], [[5, 5], 1807, 0])
	judge.get_replay().save_to_file("user://kinds.rreplay")
	hits.clear()
	judge.rules = null
	judge.play_replay(RhythmReplay.load_from_file("user://kinds.rreplay"))
	judge.add_score(1000)
	judge.advance_to(20.0)
	assert_equal([tiers(), judge.score, judge.combo, judge.life], story)


func test_auto_hit_plays_kinds_through_a_pause_a_seek_a_loop_and_a_rate():
	_use_kinds(BEHAVIORS.slice(0, 7), 600.0).set_note_length(5, 0.5)
	player.lead_time = 0.1
	judge.auto_hit = true
	conductor.rate = 1.5
	conductor.set_loop(0.0, 9.0)
	var wraps = record(conductor.looped)
	player.play()
	await reach(0.3)
	conductor.pause()
	conductor.seek(0.0)
	conductor.resume()
	await until(func(): return wraps.size() >= 2)
	assert_equal([judge.accuracy, judge.get_count(&"miss")], [100, 0])
	assert_true(judge.get_count(&"passed") >= 3)


func test_a_key_flicks_as_it_presses_and_a_script_press_does_not():
	_use_kinds(["flick"])
	_widen_windows()
	player.play(0.9)
	conductor.seek(0.9)
	judge.press(0)
	assert_equal(tiers(), [])
	Hands.tap_key(KEY_D)
	assert_equal(tiers(), ["perfect"])


func test_a_second_finger_that_comes_and_goes_does_not_drop_a_hold():
	use_notes([[0, 0, 60]])
	_widen_windows()
	player.play()
	conductor.seek(0.0)
	for press in [judge.press.bind(0), judge.press_at.bind(0, 0.1)]:
		press.call()
	judge.release_at(0, 0.2)
	judge.press(0)
	judge.release(0)
	assert_equal([judge.is_holding(0), judge.is_lane_down(0)], [true, true])
	judge.release(0)
	assert_equal([judge.is_holding(0), judge.is_lane_down(0)], [false, false])


func test_wide_notes_slides_and_aimed_presses():
	var chart = use_notes([[1, 0], [2, 0, 2], [6, 0], [6, 0]])
	chart.set_note_width(0, 3)
	chart.set_note_path(1, [{"beat": 2, "lane": 2}])
	assert_equal([player.get_note_width(0), player.get_note_lane_at(1, 2.5)], [3, 0.5])
	judge.press_at(2, 1.0)
	judge.press_at(0, 2.0)
	judge.press_note_at(3, 6.0)
	assert_equal(tiers(), ["perfect", "perfect", "perfect", "perfect"])
	assert_equal(hits[-1].note_index, 3)


func test_an_opponent_is_a_second_judge_and_a_pad_belongs_to_one():
	use_notes([[1, 0], [1, 2], [2, 3]])
	var opponent = add(Judge.new())
	opponent.chart_player = player
	opponent.lanes = [2, 3]
	opponent.auto_hit = true
	judge.lanes = [0, 1]
	var strays = record(judge.stray_pressed)
	judge.press_at(2, 1.0)
	for each in [judge, opponent]:
		each.advance_to(3.0)
	assert_equal([tiers(), strays, opponent.score], [["miss"], [], 600])
	opponent.device = 1
	judge.device = 0
	var presses = [record(judge.lane_pressed), record(opponent.lane_pressed)]
	Hands.tap_pad(JOY_BUTTON_A)
	Hands.tap_key(KEY_D)
	assert_equal(presses, [[1], []])


func test_an_appended_note_has_its_kind_and_data_in_the_replay_too():
	use_notes([])
	player.append_note(1.0, 0, 1.0, &"roll", {"hits": 1})
	judge.press_at(0, 1.5)
	judge.advance_to(3.0)
	judge.play_replay(judge.get_replay())
	judge.advance_to(3.0)
	assert_equal(tiers(), ["perfect", "perfect"])
	assert_equal([hits[1].kind, hits[1].data], ["roll", {"hits": 1}])


func test_a_kind_that_is_set_up_wrong_is_named_with_its_place():
	_use_kinds(["tap"])
	expect_error("not a scripted one")
	judge.resolve(0, &"perfect")
	judge.rules.kinds[2].window_scale = -1.0
	expect_error("kinds[2]: window_scale")
	judge.press_at(0, 1.0)


func test_fields_get_their_defaults_and_types():
	var kind = RhythmNoteKind.new()
	kind.fields = {"at": Vector2.ONE, "tint": Color.RED, "coins": 1, "size": 2.0}
	assert_equal(
		kind.read_data({"at": [3, 4.5], "coins": 5.0, "size": "big", "own": true}),
		{"at": Vector2(3, 4.5), "coins": 5, "size": 2.0, "own": true, "tint": Color.RED}
	)


func test_actions_on_the_beat_need_no_notes_and_are_in_the_replay():
	use_notes([], 120.0)
	judge.input_offset = 0.01
	var results = [
		judge.judge_beat_at(1.03), judge.judge_beat_at(1.05), judge.judge_beat_at(1.33, 0.5)
	]
	assert_equal(results.map(func(hit): return hit.tier), ["perfect", "miss", "good"])
	assert_near(results[0].error, 0.02)
	assert_equal([results[2].points, judge.score, judge.judge_beat().pressed], [100, 400, false])
	judge.play_replay(judge.get_replay())
	judge.advance_to(2.0)
	assert_equal([judge.score, judge.combo], [400, 1])


func test_an_action_on_the_beat_needs_no_chart_either():
	_widen_windows()
	conductor.bpm = 30.0
	conductor.play(2.5)
	var hit = judge.judge_beat()
	assert_equal([hit.tier, judge.combo], ["perfect", 1])
	assert_near(hit.error, 0.5, 0.2)


func _widen_windows():
	judge.rules.tiers[1].window = 4.0
	judge.rules.tiers[0].window = 3.0


## One note of each kind, on beats 1, 2 and so on.
func _use_kinds(kinds, bpm = 60.0):
	var chart = use_notes(range(kinds.size()).map(func(at): return [at + 1, 0]), bpm)
	for at in kinds.size():
		chart.set_note_kind(at, kinds[at])
	return chart
