extends "../support/test_case.gd"

const Hands = preload("../support/hands.gd")

var conductor
var player
var judge
var area
var moves


func before_each():
	get_window().size = Vector2i(1280, 720)
	Input.emulate_mouse_from_touch = true
	Input.emulate_touch_from_mouse = false
	conductor = add(Conductor.new())
	player = ChartPlayer.new()
	player.conductor = conductor
	player.chart = RhythmChart.create(4, 120.0)
	player.chart.add_note(2.0, 1)
	player.chart.add_note(2.2, 1)
	add(player)
	judge = Judge.new()
	judge.chart_player = player
	add(judge)
	area = _add_scene("touch_area")
	moves = []
	judge.lane_pressed.connect(func(lane): moves.append("+%d" % lane))
	judge.lane_released.connect(func(lane): moves.append("-%d" % lane))
	player.play()
	await frames()


func test_a_tap_with_its_emulated_click_hits_only_the_first_of_two_close_notes():
	var hits = record(judge.judged)
	conductor.seek(1.0)
	Hands.touch(0, _in_lane(1), true)
	Hands.touch(0, _in_lane(1), false)
	await until(func(): return hits.size() == 2)
	assert_equal(hits.map(func(hit): return hit.pressed), [true, false])
	assert_equal(hits[1].tier, &"miss")
	assert_equal(moves, ["+1", "-1"])


func test_a_click_with_its_emulated_touch_counts_once():
	Input.emulate_touch_from_mouse = true
	Hands.mouse(_in_lane(3), true)
	Hands.mouse(_in_lane(3), false)
	assert_equal(moves, ["+3", "-3"])


func test_with_sliding_on_a_finger_changes_lane_as_it_crosses():
	area.slide = true
	Hands.touch(0, _in_lane(1), true)
	Hands.drag(0, _in_lane(1) + Vector2(20, 20))
	assert_equal(moves, ["+1"])
	Hands.drag(0, _in_lane(2))
	assert_equal(moves, ["+1", "-1", "+2"])
	Hands.touch(0, _in_lane(2), false)
	assert_equal(_lanes_down(), [])


func test_with_sliding_off_a_finger_keeps_its_lane_until_it_lifts():
	Hands.touch(0, _in_lane(1), true)
	Hands.drag(0, _in_lane(2))
	assert_equal(_lanes_down(), [1])
	Hands.touch(0, _in_lane(2), false)
	assert_equal(moves, ["+1", "-1"])
	assert_equal(_lanes_down(), [])


func test_a_slide_is_dated_when_the_finger_crosses_or_else_when_it_lifts():
	var expected = {
		true: [["press", 1, 2.0], ["release", 1, 2.06], ["press", 2, 2.06], ["release", 2, 2.2]],
		false: [["press", 1, 2.0], ["release", 1, 2.2]],
	}
	# So slow that only the seeks move the song, however busy the machine is.
	conductor.rate = 0.05
	for slides in expected:
		area.slide = slides
		player.play()
		conductor.seek(2.0)
		Hands.touch(0, _in_lane(1), true)
		conductor.seek(2.06)
		Hands.drag(0, _in_lane(2))
		conductor.seek(2.2)
		Hands.touch(0, _in_lane(2), false)
		var describe = func(line): return [line.action, line.lane, roundi(line.time * 50) / 50.0]
		assert_equal(judge.get_trace().map(describe), expected[slides])
		assert_equal(_lanes_down(), [])


func test_fingers_with_any_ids_hold_their_own_lanes():
	Hands.touch(7, _in_lane(0), true)
	Hands.touch(1042, _in_lane(3), true)
	Hands.touch(0, _in_lane(2), true)
	assert_equal(_lanes_down(), [0, 2, 3])
	Hands.touch(7, _in_lane(0), false)
	Hands.touch(1042, _in_lane(3), false, true)
	assert_equal(_lanes_down(), [2])
	Hands.touch(0, _in_lane(2), false)


func test_a_second_finger_is_a_new_press_and_the_last_to_lift_frees_the_lane():
	Hands.touch(0, _in_lane(1), true)
	Hands.touch(1, _in_lane(1), true)
	assert_equal(moves, ["+1", "+1"])
	Hands.touch(0, _in_lane(1), false)
	assert_equal(_lanes_down(), [1])
	Hands.touch(1, _in_lane(1), false)
	assert_equal(_lanes_down(), [])


func test_the_wheel_and_other_buttons_press_nothing():
	for button in [MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_WHEEL_UP]:
		Hands.mouse(_in_lane(0), true, button)
		Hands.mouse(_in_lane(0), false, button)
	assert_equal(moves, [])


func test_no_lane_stays_down_when_the_release_cannot_arrive():
	var interruptions = [
		area.notification.bind(NOTIFICATION_WM_WINDOW_FOCUS_OUT),
		area.hide,
		remove_child.bind(area),
	]
	for interruption in interruptions:
		area.show()
		Hands.touch(3, _in_lane(2), true)
		assert_equal(_lanes_down(), [2])
		interruption.call()
		assert_equal(_lanes_down(), [], interruption)
	area.free()
	# The engine would go on treating this finger as the mouse.
	Hands.touch(3, Vector2.ZERO, false)


func test_a_level_that_is_freed_under_a_finger_calls_no_handler():
	var level = add(Node.new())
	for node in [judge, area]:
		node.reparent(level)
	judge.owner = level
	Hands.touch(3, _in_lane(2), true)
	level.free()
	Hands.touch(3, Vector2.ZERO, false)
	assert_equal(moves, ["+2"])


func test_a_button_in_front_keeps_its_tap():
	var button = add(Button.new())
	button.size = Vector2(200, 200)
	var presses = record(button.pressed)
	Hands.touch(0, Vector2(100, 100), true)
	Hands.touch(0, Vector2(100, 100), false)
	assert_equal(presses.size(), 1)
	assert_equal(moves, [])


func test_the_lanes_scene_takes_a_tap_on_each_lane_of_any_chart():
	area.free()
	area = _add_scene("lanes")
	area.max_lane_width = 2000.0
	area.perspective = 0.0
	for count in [1, 2, 7, 32]:
		player.chart = RhythmChart.create(count, 120.0)
		player.play()
		await frames()
		var pressed = record(judge.lane_pressed)
		for lane in count:
			Hands.touch(1, _in_lane(lane, count), true)
			Hands.touch(1, _in_lane(lane, count), false)
		assert_equal(pressed, range(count))


func test_the_lanes_scene_outlives_its_judge():
	area.free()
	area = _add_scene("lanes")
	await frames()
	Hands.touch(1, _in_lane(1), true)
	judge.free()
	await frames()
	Hands.touch(1, _in_lane(1), false)
	Hands.touch(1, _in_lane(2), true)
	Hands.touch(1, _in_lane(2), false)
	assert_equal(moves, ["+1"])


func test_a_quick_move_flicks_once_from_the_lane_where_it_began():
	_use_flicks()
	var ways = {
		"up": Vector2.UP, "down": Vector2.DOWN, "left": Vector2.LEFT, "right": Vector2.RIGHT
	}
	for direction in ways:
		for note in 2:
			player.chart.set_note_data(note, {"direction": direction})
		player.play()
		conductor.seek(1.0)
		var hits = record(judge.judged)
		Hands.touch(0, _in_lane(1), true)
		for step in [20, 40, 80, 120]:
			Hands.drag(0, _in_lane(1) + ways[direction] * step)
		Hands.touch(0, _in_lane(1), false)
		assert_equal(hits.map(func(hit): return hit.tier), ["perfect"], direction)


func test_a_slow_move_is_no_flick():
	_use_flicks()
	Hands.touch(0, _in_lane(1), true)
	for step in [15, 30, 45]:
		Hands.drag(0, _in_lane(1) + Vector2.UP * step)
		await seconds(0.12)
	Hands.touch(0, _in_lane(1), false)
	assert_equal(judge.get_trace().map(func(line): return line.action), ["press", "release"])


func test_a_finger_follows_a_sliding_hold_with_sliding_off_and_never_lets_it_go():
	player.chart = RhythmChart.create(4, 120.0)
	player.chart.add_note(2.0, 1, 4.0)
	player.chart.set_note_path(0, [{"beat": 4, "lane": 2}])
	conductor.rate = 0.05
	player.play()
	conductor.seek(1.0)
	Hands.touch(0, _in_lane(1), true)
	Hands.touch(1, _in_lane(3), true)
	await frames()
	Hands.drag(0, _in_lane(2))
	Hands.drag(1, _in_lane(0))
	assert_equal(moves, ["+1", "+3", "+2", "-1"])
	assert_true(judge.is_holding(0))
	Hands.touch(0, _in_lane(2), false)
	Hands.touch(1, _in_lane(0), false)
	assert_equal(_lanes_down(), [])


func test_the_width_is_shared_between_the_judges_own_lanes():
	judge.lanes = [2, 3]
	for lane in 2:
		Hands.touch(0, _in_lane(lane, 2), true)
		Hands.touch(0, _in_lane(lane, 2), false)
	assert_equal(moves, ["+2", "-2", "+3", "-3"])


func _use_flicks():
	var kind = RhythmNoteKind.new()
	kind.name = &"flick"
	kind.behavior = RhythmNoteKind.BEHAVIOR_FLICK
	judge.rules = RhythmRules.new()
	judge.rules.kinds = [kind]
	for note in 2:
		player.chart.set_note_kind(note, &"flick")
	conductor.rate = 0.05
	player.play()


func _add_scene(scene_name):
	var scene = load("res://addons/rhythm/scenes/%s.tscn" % scene_name).instantiate()
	scene.judge = judge
	return add(scene)


func _in_lane(lane, count = 4):
	return area.size * Vector2((lane + 0.5) / count, 0.85)


func _lanes_down():
	return range(4).filter(judge.is_lane_down)
