# test: needs editor
# test: timeout 240
@tool
extends "../support/editor_case.gd"


func test_the_mouse_places_moves_stretches_and_deletes_in_one_step_each():
	var chart = await open(write_chart())
	var states = [[]]
	for step in [
		[[at(1.05, 0)], MOUSE_BUTTON_LEFT, [[1, 0, 0]]],
		[[at(2, 1), at(2.5, 1), at(3, 2)], MOUSE_BUTTON_LEFT, [[1, 0, 0], [2, 1, 1]]],
		[[at(1, 0), at(2, 1), at(4.5, 3)], MOUSE_BUTTON_LEFT, [[2, 1, 1], [4.5, 3, 0]]],
		[[at(3, 1), at(3.5, 1), at(4, 1)], MOUSE_BUTTON_LEFT, [[2, 1, 2], [4.5, 3, 0]]],
		[[at(3, 1), at(4.5, 3)], MOUSE_BUTTON_RIGHT, []],
	]:
		drag(step[0], 0, step[1])
		assert_equal(rows_of(chart), step[2])
		states.append(step[2])
	for index in range(4, -1, -1):
		undo()
		assert_equal(rows_of(chart), states[index])


func test_escape_takes_a_drag_back_and_a_box_selects():
	var chart = await open(write_chart([[1, 0], [2, 1], [2, 3], [5, 0]]))
	send_button(at(1, 0), true)
	send_motion(at(2, 1))
	assert_equal(chart.get_note_count(), 3)
	type([KEY_ESCAPE])
	send_button(at(2, 1), false)
	assert_true(not desk.document.is_unsaved())
	drag([at(0.6, 0), at(3.1, 1)], SHIFT)
	type([KEY_H])
	assert_equal(rows_of(chart), [[1, 3, 0], [2, 2, 0], [2, 3, 0], [5, 0, 0]])


func test_the_keyboard_alone_makes_a_pattern_and_pastes_it_in_another_chart():
	var chart = await open(write_chart())
	type([KEY_COMMA, KEY_1, KEY_RIGHT, KEY_DOWN, KEY_ENTER, KEY_RIGHT, KEY_RIGHT, SHIFT | KEY_2])
	assert_equal(rows_of(chart), [[0, 0, 0], [1.0 / 3.0, 1, 2.0 / 3.0]])
	type([KEY_HOME, SHIFT | KEY_PAGEDOWN, CTRL | KEY_X])
	assert_equal(rows_of(chart), [])
	var other = await open(write_chart())
	type([KEY_PAGEDOWN, CTRL | KEY_V, ALT | KEY_DOWN, ALT | KEY_RIGHT])
	assert_equal(rows_of(other), [[13.0 / 3.0, 1, 0], [14.0 / 3.0, 2, 2.0 / 3.0]])
	type([KEY_COMMA, KEY_Q])
	assert_equal(rows_of(other), [[4.5, 1, 0], [4.5, 2, 1]])


func test_edits_of_every_sort_undo_and_redo_to_the_same_file():
	var path = write_chart([[0, 0], [1, 1, 1], [2, 2]])
	var original = FileAccess.get_file_as_string(path)
	var chart = await open(path)
	var keys = [KEY_1, KEY_3, SHIFT | KEY_1, KEY_H, KEY_Q, KEY_DELETE, KEY_B, KEY_S, SHIFT | KEY_S]
	keys += [KEY_C, CTRL | KEY_V, CTRL | KEY_LEFT, CTRL | SHIFT | KEY_RIGHT, ALT | KEY_RIGHT]
	var history = EditorInterface.get_editor_undo_redo().get_history_undo_redo(0)
	var first_action = history.get_current_action()
	var random = RandomNumberGenerator.new()
	random.seed = 15
	while history.get_current_action() < first_action + 195:
		desk.keeps_times = random.randf() < 0.3
		desk.move_to(random.randi_range(0, 64) / 4.0)
		type([SHIFT | KEY_PAGEDOWN, CTRL | KEY_C, keys[random.randi() % keys.size()]])
	type([KEY_4, CTRL | KEY_A])
	await inspect("kind", "gold")
	await inspect("data", {"coins": 5})
	type([KEY_C])
	await inspect("name", "[b]drop")
	choose("Chart Properties")
	await inspect("beats_per_bar", 3)
	await frames()
	choose("Save")
	var edited = FileAccess.get_file_as_string(path)
	for text in ['"gold", "data": {"coins":5}', '"[b]drop"', '"beats_per_bar": 3']:
		assert_true(text in edited, text)

	var steps = history.get_current_action() - first_action
	for step in steps:
		undo()
	choose("Save")
	assert_equal(FileAccess.get_file_as_string(path), original)
	for step in steps:
		redo()
	choose("Save")
	assert_equal(FileAccess.get_file_as_string(path), edited)
	assert_true(steps >= 200 and chart.beats_per_bar == 3)


func test_a_marker_is_added_edited_dragged_and_deleted():
	var chart = await open(write_chart([[6, 0]]))
	drag([at(2, -2)])
	type([KEY_B])
	await inspect("bpm", 60.0)
	assert_near(chart.get_note_time(0), 5.0)
	await frames()
	var grip = Vector2(5, 0)
	drag([at(2, -1) + grip, at(2.5, -1) + grip, at(3, -1) + grip])
	assert_near(chart.get_note_time(0), 4.5)
	type([KEY_DELETE])
	assert_near(chart.get_note_time(0), 3.0)
	type([KEY_K, KEY_DELETE])
	assert_true("at least one" in part("Said").text, "the last tempo stays")


func test_the_grid_is_typed_doubled_and_dragged_with_notes_keeping_beats_or_times():
	var chart = await open(write_chart([[4, 0]]))
	part("Bpm").value = 60.0
	assert_equal([chart.get_note_beat(0), chart.get_note_time(0)], [4, 4])
	choose("Notes Follow the Audio")
	choose("Double Tempo")
	assert_equal([chart.get_note_beat(0), chart.get_note_time(0), chart.bpm], [8, 4, 120])
	choose("Notes Follow the Grid")
	type([KEY_X])
	drag([at(2, 0), at(3, 0), at(2.5, 0)])
	assert_near(chart.first_beat, 0.25, 1e-3)
	drag([at(4, 0), at(5, 0)], SHIFT)
	assert_near(chart.bpm, 96.0, 0.01)
	undo()
	undo()
	assert_equal([chart.first_beat, chart.bpm], [0, 120])


func test_the_problem_list_goes_to_each_problem():
	var path = write_chart([[0, 0, 4], [2, 0], [40, 1], [40, 1]])
	write_text(
		path, FileAccess.get_file_as_string(path).replace('"lanes"', '"audio":"a.ogg","lanes"')
	)
	await open(path)
	await until(func(): return part("ProblemsButton").text == "3")
	part("ProblemsButton").button_pressed = true
	assert_equal(
		part("Problems").get_item_tooltip(0), "Bar 1, beat 3, lane 0: a note is inside a hold"
	)
	assert_true("a.ogg: the file is missing" in part("Problems").get_item_tooltip(2))
	type([KEY_P, KEY_P])
	assert_equal([desk.cursor, desk.lane, desk.draft.get_selection()], [40, 1, [3]])
	part("Problems").item_selected.emit(0)
	assert_equal(desk.cursor, 2)


func test_playing_loops_the_selection_and_a_recorded_take_is_one_step():
	var chart = await open(write_chart([[60, 3]]))
	var conductor = part("Conductor")
	var loops = record(conductor.looped)
	type([KEY_RIGHT, SHIFT | KEY_RIGHT, SHIFT | KEY_RIGHT, KEY_M, KEY_BRACKETRIGHT, KEY_L])
	await until(func(): return loops.size() >= 2)
	assert_true(conductor.metronome and conductor.rate == 1.25)
	assert_near(conductor.get_beat(), 0.5, 0.26)
	type([KEY_L, KEY_ESCAPE, KEY_M, KEY_BRACKETLEFT, KEY_HOME, KEY_R])

	await until(func(): return conductor.get_song_time() > 0.0)
	var beat = conductor.get_beat()
	type([KEY_F])
	send_key(KEY_K, true)
	await until(func(): return conductor.get_beat() > beat + 1.5)
	type([KEY_SPACE])
	assert_equal(
		[chart.get_note_count(), chart.get_note_lane(0), chart.get_note_lane(1)], [3, 1, 3]
	)
	assert_near(chart.get_note_beat(0), beat, 0.5)
	assert_true(chart.get_note_length(1) >= 0.75 and desk.cursor > beat, "a key still down is held")
	undo()
	assert_equal(rows_of(chart), [[60, 3, 0]])


func test_a_recorded_key_comes_up_when_the_focus_goes():
	var chart = await open(write_chart([[60, 3]]))
	var conductor = part("Conductor")
	type([KEY_R])
	await until(func(): return conductor.get_song_time() > 0.0)
	send_key(KEY_D, true)
	await frames()
	find_panel().notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	var beat = conductor.get_beat()
	await until(func(): return conductor.get_beat() > beat + 1.5)
	type([KEY_D, KEY_SPACE])
	assert_equal(chart.get_note_count(), 3, "the next press is a note of its own")


func test_each_note_ticks_on_its_sample_in_every_pass_of_a_loop():
	await open(write_chart([[0.5, 0], [0.5, 1], [1.5, 2]]))
	var capture = AudioEffectCapture.new()
	capture.buffer_length = 30.0
	AudioServer.add_bus_effect(0, capture)
	var beat = int(AudioServer.get_mix_rate() / 2)
	var loops = record(part("Conductor").looped)
	desk.select_range(0, 2)
	type([KEY_L])
	await until(func(): return loops.size() >= 3, 20.0)
	type([KEY_L, KEY_ESCAPE])
	var sound = capture.get_buffer(capture.get_frames_available())
	AudioServer.remove_bus_effect(0, AudioServer.get_bus_effect_count(0) - 1)
	var starts = []
	var last_loud = -beat
	for frame in sound.size():
		if absf(sound[frame].x) > 0.05:
			if frame - last_loud > beat / 4:
				starts.append(frame)
			last_loud = frame
	assert_equal(
		range(1, 6).map(func(it): return starts[it] - starts[it - 1]),
		[beat, beat, beat, beat, beat]
	)


func test_a_press_on_the_overview_goes_there():
	await open(write_chart())
	var overview = part("Overview")
	drag([overview.get_global_rect().get_center() - timeline.global_position])
	assert_equal(desk.cursor, 60)
	await until(func(): return absf(at(60, 0).x - timeline.camera.lanes.get_center().x) < 2)


func test_tapping_sets_the_tempo_once_it_stops():
	var chart = await open(write_chart())
	var times = PackedFloat64Array()
	for tap in 5:
		await seconds(0.2)
		times.append(Time.get_ticks_usec() / 1e6)
		type([KEY_T])
	assert_equal(chart.bpm, 120)
	await until(func(): return chart.bpm != 120)
	assert_near(chart.bpm / RhythmChartDraft.get_tapped_bpm(times), 1.0, 0.2)


func test_no_key_has_two_commands_and_the_manual_lists_them_all():
	var manual = get_script().resource_path.get_base_dir().path_join("../../docs/editor.md")
	var text = FileAccess.get_file_as_string(manual)
	var keys = {}
	for commands in Table.MENUS.values() + [Table.KEYS]:
		for command in commands.filter(func(it): return it and it[1]):
			assert_true(
				not keys.has(command[1]) and (not command[0] or command[0] in text), command
			)
			keys[command[1]] = true
