extends "../support/test_case.gd"

const Hands = preload("../support/hands.gd")
const OVERLAY = preload("res://addons/rhythm/scenes/timing_overlay.tscn")

var conductor
var player
var judge


func before_each():
	get_window().size = Vector2i(1280, 720)
	conductor = add(Conductor.new())
	player = ChartPlayer.new()
	player.conductor = conductor
	player.chart = RhythmChart.create(4, 120.0)
	for beat in [4.0, 4.2, 8.0]:
		player.chart.add_note(beat, 1)
	add(player)
	judge = Judge.new()
	judge.chart_player = player
	add(judge)


func test_it_finds_the_judge_and_says_why_each_press_did_what_it_did():
	judge.input_offset = 0.01
	conductor.audio_offset = 0.2
	var overlay = add(OVERLAY.instantiate())
	await frames()
	judge.press_at(1, 2.04, 7)
	judge.press_at(3, 2.5)
	await until(func(): return _column(overlay, "Results").size() == 2)
	judge.press_at(1, 2.04, 7)
	await until(func(): return _column(overlay, "Results").size() == 3)
	assert_equal(_column(overlay, "Results"), ["perfect", "No note in reach", "Repeated id"])
	assert_equal(_column(overlay, "Notes")[0], "0 (+1)")
	assert_equal(_column(overlay, "Errors")[0], "30 ms late")
	assert_equal(overlay.get_node("%Histogram").errors, [0.03])
	assert_equal(
		_column(overlay, "AudioOffset") + _column(overlay, "InputOffset"), ["200 ms", "10 ms"]
	)
	judge.reset()
	await until(func(): return _column(overlay, "Results").is_empty())


func test_a_saved_trace_names_the_version_driver_device_and_offsets():
	judge.input_offset = 0.01
	conductor.audio_offset = 0.2
	judge.press_at(1, 2.04, 7)
	var overlay = add(OVERLAY.instantiate())
	var path = overlay.save_trace()
	assert_true(overlay.save_trace() != path, "a second trace has its own file")
	var saved = JSON.parse_string(FileAccess.get_file_as_string(path))
	assert_equal(
		["version", "audio_driver", "output_device", "audio_offset", "input_offset"].map(
			func(key): return saved[key]
		),
		[1, "Dummy", "Default", 0.2, 0.01]
	)
	assert_equal(saved.rhythm_version.split(".").size(), 3)
	assert_equal(
		["id", "lane", "candidates", "note_index", "error", "result"].map(
			func(key): return saved.trace[0][key]
		),
		[7, 1, [0, 1], 0, 0.03, "perfect"]
	)


func test_its_key_hides_and_shows_it():
	var overlay = add(OVERLAY.instantiate())
	Hands.tap_key(KEY_F3)
	assert_true(not overlay.visible)
	Hands.tap_key(KEY_F3)
	assert_true(overlay.visible)


func test_a_tap_through_it_reaches_the_lanes():
	var area = load("res://addons/rhythm/scenes/touch_area.tscn").instantiate()
	area.judge = judge
	add(area)
	var overlay = add(OVERLAY.instantiate())
	await frames(2)
	var pressed = record(judge.lane_pressed)
	for control in ["%Histogram", "%Jitter", "%Times"]:
		Hands.click(overlay.get_node(control))
	assert_equal(pressed, [0, 0, 0])


func test_on_an_upright_screen_it_stays_under_the_lanes_line_until_the_song_is_paused():
	get_window().size = Vector2i(720, 1280)
	var overlay = add(OVERLAY.instantiate())
	overlay.offset = Vector2(0, 240)
	var panel = overlay.get_node("Panel")
	var save = overlay.get_node("%Save")
	var screen = get_window().get_visible_rect()
	player.play()
	await until(func(): return not save.is_visible_in_tree())
	var shown = panel.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, panel.size)
	var lanes = RhythmLanes.new()
	assert_true(screen.encloses(shown) and shown.position.y > screen.end.y - lanes.line_margin)
	lanes.free()
	conductor.pause()
	await until(save.is_visible_in_tree)
	save.pressed.emit()
	assert_true(FileAccess.file_exists(overlay.get_node("%Saved").text))


func test_it_outlives_the_nodes_that_it_watches():
	var overlay = add(OVERLAY.instantiate())
	await frames()
	judge.free()
	await until(func(): return not overlay.get_node("%Presses").visible)
	assert_true(overlay.get_node("%Clock").visible)
	conductor.free()
	await until(func(): return not overlay.get_node("%Clock").visible)
	assert_true(FileAccess.file_exists(overlay.save_trace()))


func _column(overlay, unique_name):
	return overlay.get_node("%" + unique_name).text.split("\n", false)
