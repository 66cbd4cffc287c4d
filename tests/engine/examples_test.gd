extends "../support/test_case.gd"
# test: needs 3d
# test: timeout 120

const Hands = preload("../support/hands.gd")
const FOLDER = "res://addons/rhythm/example/"

var level
var conductor
var player
var judge
var hits


func before_each():
	get_window().size = Vector2i(1280, 720)


func test_no_example_has_more_than_40_lines_of_script():
	for folder in DirAccess.get_directories_at(FOLDER):
		var lines = 0
		for file in DirAccess.get_files_at(FOLDER + folder):
			var text = (
				FileAccess.get_file_as_string(FOLDER + folder + "/" + file)
				if _is_text(file)
				else ""
			)
			lines += text.count("\n") if file.ends_with(".gd") else 0
			assert_true('type="GDScript"' not in text, file)
		assert_true(lines <= 40, "%s has %d" % [folder, lines])


func test_each_chart_can_be_played_perfectly_to_its_banner_and_begins_again():
	for example in ["duel", "drums", "touch", "highway"]:
		await _open(example)
		judge.auto_hit = true
		conductor.rate = 8.0
		await until(func(): return level.get_node("%Banner").visible, 30.0)
		await frames()
		assert_equal([judge.accuracy, judge.get_count(&"miss")], [100.0, 0], example)
		assert_true(level.get_node("%Banner").text in ["Rank S", "A draw"], example)
		level.get_node("Encore").timeout.emit()
		assert_equal([judge.score, level.get_node("%Banner").visible], [0, false], example)
		level.free()


func test_in_the_duel_the_robot_sings_by_itself_and_a_hurt_note_costs_life():
	await _open("duel")
	var rival = level.get_node("Rival")
	conductor.seek(conductor.beat_to_time(4) - 0.002)
	await until(func(): return rival.combo > 0)
	await until(func(): return level.get_node("%Robot/Sprite").frame == 1)
	assert_equal(judge.combo, 0)
	var arrows = [KEY_LEFT, KEY_DOWN, KEY_UP, KEY_RIGHT]
	Hands.tap_key(arrows[_go_to_note(&"", 4) - 4])
	Hands.tap_key(arrows[_go_to_note(&"hurt") - 4])
	await frames()
	assert_equal(_tiers(), ["perfect", "miss"])
	assert_equal(level.get_node("%Life").value, 9.0)
	assert_equal(level.get_node("%Verdict").text, "ouch")


func test_on_the_drum_both_hands_double_a_big_note_and_a_balloon_counts_down():
	await _open("drums")
	_go_to_note(&"big_skin")
	for pressed in [true, false]:
		Hands.key(KEY_F, pressed)
		Hands.key(KEY_J, pressed)
	assert_equal(hits.map(func(hit): return hit.points), [600])
	_go_to_note(&"balloon")
	var drum = level.get_node("%Drum").global_position
	for stroke in 3:
		Hands.mouse(drum, true)
		Hands.mouse(drum, false)
	await frames()
	var counts = level.find_children("Count", "Label", true, false)
	counts = counts.filter(func(count): return count.is_visible_in_tree())
	assert_equal(counts.map(func(count): return count.text), ["4"])


func test_by_touch_a_wide_flick_is_hit_from_its_second_lane_and_a_slide_is_followed():
	await _open("touch")
	var at = _on_line(_go_to_note(&"flick") + 1)
	Hands.touch(0, at, true)
	assert_equal(hits.size(), 0)
	Hands.drag(0, at + Vector2.UP * 60)
	Hands.touch(0, at, false)
	assert_equal(_tiers(), ["perfect"])
	Hands.touch(0, _on_line(_go_to_note(&"slide")), true)
	var slide = hits[-1].note_index
	conductor.rate = 0.7
	while not hits[-1].is_tail:
		Hands.drag(0, _on_line(player.get_note_lane_at(slide, conductor.get_song_time()) + 0.5))
		await get_tree().process_frame
	Hands.touch(0, at, false)
	assert_equal(_tiers(), ["perfect", "perfect", "perfect"])


func test_on_the_highway_a_second_pad_joins_and_each_pad_plays_its_own_road():
	await _open("highway")
	var right = level.get_node("Right")
	_tap_pad(1, JOY_BUTTON_START)
	var buttons = [JOY_BUTTON_X, JOY_BUTTON_A, JOY_BUTTON_Y, JOY_BUTTON_B]
	var button = buttons[_go_to_note(&"")]
	await frames()
	_tap_pad(1, button)
	assert_equal([judge.combo, right.combo], [0, 1])
	assert_equal(level.get_node("RightSpawner").get_note_scene(0), null)
	var gem = level.get_node("LeftSpawner").get_note_scene(0)
	var pad = level.get_node("LeftSpawner").lanes[player.get_note_lane(0)]
	assert_near(gem.global_position.distance_to(pad.global_position), 0.0, 0.3)
	_tap_pad(0, button)
	assert_equal([judge.combo, right.combo], [1, 1])


func test_in_the_duel_a_miss_mutes_the_cat_until_the_next_hit():
	await _open("duel")
	var capture = AudioEffectCapture.new()
	capture.buffer_length = 5.0
	AudioServer.add_bus_effect(0, capture)
	conductor.set_stem_volume("vocals", 24.0)
	var hurt_lane = _go_to_note(&"hurt")
	conductor.seek(conductor.beat_to_time(13.2))
	assert_true(await _peak_of(capture) > 1.0)
	judge.press_at(hurt_lane, conductor.beat_to_time(13.5))
	assert_true(await _peak_of(capture) < 1.0)
	judge.press_at(4, conductor.beat_to_time(14))
	assert_true(await _peak_of(capture) > 1.0)
	assert_equal(_tiers(), ["miss", "perfect"])
	AudioServer.remove_bus_effect(0, AudioServer.get_bus_effect_count(0) - 1)


func test_in_the_dive_the_music_loops_rises_on_the_bar_after_eight_strokes_and_sinks_on_a_miss():
	await _open("dive")
	Hands.tap_key(KEY_SPACE)
	assert_equal(hits.size(), 1)
	conductor.rate = 1.0
	player.play()
	assert_equal(await _beat_after(15), 0)
	for beat in range(1, 9):
		judge.judge_beat_at(conductor.beat_to_time(beat))
	assert_equal(await _beat_after(11), 28)
	assert_equal(level.get_node("%Section").text, "The reef")
	judge.judge_beat_at(conductor.beat_to_time(29.5))
	assert_equal(await _beat_after(31), 0)


## Plays from just before a beat, and gives the next beat that is heard.
func _beat_after(beat):
	conductor.seek(conductor.beat_to_time(beat - 0.1))
	var beats = record(conductor.beat)
	await until(func(): return beats.size() >= 2)
	await frames()
	return beats[1]


## The loudest sample of the next moment. Only a stem that was turned up goes past 1.
func _peak_of(capture):
	for part in 2:
		capture.clear_buffer()
		await until(func(): return capture.get_frames_available() > 8000)
	return Array(capture.get_buffer(8000)).map(func(frame): return absf(frame.x)).max()


func _open(example):
	level = add(load("%s%s/%s.tscn" % [FOLDER, example, example]).instantiate())
	conductor = level.get_node("Conductor")
	player = level.get_node("ChartPlayer")
	judge = level.get_node("Left" if example == "highway" else "Judge")
	hits = record(judge.judged)
	await frames()
	# So slow that only the seeks move the song, however busy the machine is.
	conductor.rate = 0.05
	player.play()


## Seeks to the first note of a kind, from a lane on, and gives its lane.
func _go_to_note(kind, first_lane = 0):
	for note in player.get_note_count():
		if player.get_note_kind(note) == kind and player.get_note_lane(note) >= first_lane:
			conductor.seek(player.get_note_time(note))
			return player.get_note_lane(note)
	return -1


func _on_line(lane):
	var lanes = level.get_node("Lanes")
	var across = (lane + 0.5 - player.get_lane_count() / 2.0) * lanes.max_lane_width
	return Vector2(lanes.size.x / 2 + across, lanes.size.y - lanes.line_margin)


func _tap_pad(device, button):
	for pressed in [true, false]:
		var event = InputEventJoypadButton.new()
		event.device = device
		event.button_index = button
		event.pressed = pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()


func _tiers():
	return hits.map(func(hit): return hit.tier)


func _is_text(file):
	return file.get_extension() in ["gd", "tscn"]
