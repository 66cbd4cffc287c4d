# test: timeout 180
extends "../support/ring_case.gd"

const Governor = preload("res://scenes/ring/tunnel/governor.gd")

const LANES = [0, 1, 2, 3, 4, 5, 6, 7]
const FAR_NOTE = [[400, 0]]
const BUDGET = 1.0 / 60.0


func test_keys_and_pad_buttons_press_their_sectors():
	await start(FAR_NOTE)
	var pressed = record(part("Judge").lane_pressed)
	for key in [KEY_A, KEY_S, KEY_D, KEY_F, KEY_J, KEY_K, KEY_L, KEY_SEMICOLON]:
		Hands.tap_key(key)
	for button in [JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_LEFT_SHOULDER, JOY_BUTTON_DPAD_LEFT]:
		Hands.tap_pad(button)
	for button in [JOY_BUTTON_DPAD_UP, JOY_BUTTON_Y, JOY_BUTTON_RIGHT_SHOULDER]:
		Hands.tap_pad(button)
	Hands.tap_pad(JOY_BUTTON_B)
	Hands.tap_pad(JOY_BUTTON_A)
	assert_equal(pressed, LANES + LANES)
	assert_true(part("Conductor").is_playing())


func test_eight_fingers_and_the_mouse_press_their_sectors_wide_and_upright():
	await start(FAR_NOTE)
	var pressed = record(part("Judge").lane_pressed)
	var ways = [[0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0], [1, 1]]
	for shape in [Vector2i(1280, 720), Vector2i(720, 1280)]:
		get_window().size = shape
		await frames(2)
		pressed.clear()
		var middle = scene.size / 2.0
		var points = ways.map(func(way): return middle + Vector2(way[0], way[1]) * 200.0)
		for finger in LANES:
			Hands.touch(finger, points[finger], true)
		assert_true(LANES.all(part("Judge").is_lane_down))
		for finger in LANES:
			Hands.touch(finger, points[finger], false)
		for point in points + [middle]:
			Hands.mouse(point, true)
			Hands.mouse(point, false)
		assert_equal(pressed, LANES + LANES)


func test_each_tier_has_its_sound_and_its_weight():
	await start([[20, 0], [22, 1], [24, 2], [26, 3], [28, 4]])
	var errors = [0.025, -0.05, 0.1, -0.15]
	var players = part("HitSounds").get_children()
	for note in 5:
		if note < errors.size():
			part("Judge").press_at(note, 10.0 + note + errors[note])
		else:
			part("Judge").advance_to(15.0)
		assert_true(players[note].has_stream_playback(), players[note].name)
	await finish()
	assert_equal(tier_counts(), [1, 1, 1, 1, 1])
	assert_equal(
		[part("Achievement").text, part("Rank").text, part("BestCombo").text], ["66.20%", "B", "4"]
	)


func test_a_pair_is_marked_and_linked_the_short_way_and_a_hit_bursts():
	await start([[40, 0], [40, 6], [42, 2]])
	part("Conductor").seek(19.0)
	await frames(2)
	var seen = part("Sight").look()
	assert_equal([0, 6, 2].map(func(lane): return seen.notes[lane * 16].z), [1, 1, 0])
	assert_equal([seen.link_count, seen.links[0].z, seen.links[0].w], [1, -1, 1])
	assert_true(seen.notes[0].x > seen.notes[2 * 16].x, "the earlier note is nearer")
	part("Judge").press_at(0, 20.0)
	seen = part("Sight").look()
	assert_equal([seen.sectors[0].x, seen.sectors[6].x, seen.link_count], [0, 1, 0])
	assert_true(seen.sectors[0].z < 1.0 and seen.sectors[6].z == 1.0)


func test_space_pauses_nothing_is_drawn_and_the_song_counts_back_in():
	await start(FAR_NOTE)
	assert_equal(await _stages_drawn(), ["Cones", "Walls", "Bloom", "Picture"])
	Hands.tap_key(KEY_SPACE)
	assert_true(part("Conductor").is_paused() and OS.low_processor_usage_mode)
	assert_equal(await _stages_drawn(), [])
	Hands.tap_key(KEY_SPACE)
	assert_true(part("Conductor").get_count_in() > 0.0 and not OS.low_processor_usage_mode)
	Hands.click(part("Hud").get_node("%Pause"))
	assert_true(part("Conductor").is_paused())
	part("PauseMenu").quit_requested.emit()
	await arrive_at(Ring.MENU)
	assert_true(not OS.low_processor_usage_mode)


func test_brackets_change_the_note_speed_in_play_and_it_is_remembered():
	await start(FAR_NOTE)
	for key in [KEY_BRACKETRIGHT, KEY_BRACKETRIGHT, KEY_BRACKETRIGHT, KEY_BRACKETLEFT]:
		Hands.tap_key(key)
	assert_near(part("ChartPlayer").lead_time, 9.0 / 1.2)
	Settings.reload()
	assert_near(Settings.get_value("note_speed"), 1.2)


func test_the_options_lower_the_quality_drop_the_tunnel_and_calm_it():
	await open(Ring.OPTIONS)
	for control in [
		part("Qualities").get_node("Low"), part("Adapts"), part("Tunnel"), part("Calm")
	]:
		Hands.click(control)
	await start(FAR_NOTE)
	assert_equal(await _stages_drawn(), ["Bloom", "Picture"])
	assert_equal(part("Tunnel").get_node("%Walls").size, Vector2i(640, 360))
	part("Conductor").seek(33.0)
	var seen = part("Sight").look()
	assert_equal([seen.flight, seen.roll, seen.liveliness], [0, Vector2.RIGHT, 0])


func test_slow_frames_lower_the_resolution_in_a_game():
	await start(FAR_NOTE)
	var walls = part("Tunnel").get_node("%Walls")
	await until(
		func():
			OS.delay_msec(50)
			return walls.size.y < 400
	)


func test_the_resolution_settles_where_the_device_keeps_up_and_recovers():
	var governor = Governor.new()
	_run(governor, 3.0, 300.0)
	assert_true(governor.lines <= 300.0, "within three seconds")
	_run(governor, 120.0, 300.0)
	assert_true(_run(governor, 120.0, 300.0) < 0.01, "few frames are late")
	assert_true(governor.lines > 250.0)
	_run(governor, 1200.0, 2000.0)
	assert_equal(governor.lines, 720.0)
	governor.add_frame(1.0, BUDGET, 720.0)
	_run(governor, 0.1, 2000.0)
	assert_equal(governor.lines, 720.0, "one hitch changes nothing")


## Plays under vsync on a device that can just draw so many lines. Gives the share of late frames.
func _run(governor, duration, affordable):
	var lengths = []
	while duration > 0.0:
		lengths.append(ceilf(pow(minf(governor.lines, 720.0) / affordable, 2.0)))
		governor.add_frame(lengths[-1] * BUDGET, BUDGET, 720.0)
		duration -= lengths[-1] * BUDGET
	return 1.0 - float(lengths.count(1.0)) / lengths.size()


func _stages_drawn():
	var names = ["Cones", "Walls", "Bloom", "Picture"]
	var stage = func(stage_name): return part("Tunnel").get_node("%" + stage_name)
	for each in names:
		stage.call(each).render_target_update_mode = SubViewport.UPDATE_DISABLED
	await frames(3)
	return names.filter(func(each): return stage.call(each).render_target_update_mode != 0)
