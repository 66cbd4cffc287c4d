## Kinds, shapes, cues, stems and the views of the timeline.
# test: needs editor
# test: timeout 240
@tool
extends "../support/editor_case.gd"

const NoteShape = preload("res://addons/rhythm/editor/timeline/note_shape.gd")
const Glyphs = preload("res://addons/rhythm/editor/timeline/glyphs.gd")
const EXAMPLES = "res://addons/rhythm/example/"
## Eight bars, after the one that counts in.
const LAST_BEAT = 36


func test_eight_bars_of_each_example_are_charted_by_mouse_and_keys_alone():
	for example in ["duel", "drums", "touch", "highway"]:
		var model = load(EXAMPLES + example + "/chart.rchart")
		var chart = await chart_example(example)
		var wanted = notes_of(model).filter(func(it): return it.beat < LAST_BEAT)
		assert_true(wanted.size() > 20 and wanted.any(func(it): return it.kind), example)
		assert_equal(notes_of(chart), wanted, example)
		choose("Save")


func test_the_toolbars_icons_follow_a_change_of_theme():
	var buttons = panel.find_children("*", "Button", true, false)
	var button = buttons.filter(func(it): return it.get("icon_name"))[0]
	var icon = PlaceholderTexture2D.new()
	var other = Theme.new()
	other.set_icon(button.icon_name, &"EditorIcons", icon)
	panel.theme = other
	await frames(2)
	assert_equal(button.icon, icon)
	panel.theme = null


func test_cues_are_drawn_in_their_rows_and_go_with_the_notes():
	var path = write_chart([[2, 0]])
	var chart = load(path)
	chart.add_cue(1.0, &"zoom")
	chart.add_cue(1.0, &"flash")
	ResourceSaver.save(chart)
	var file = FileAccess.get_file_as_string(path)
	await open(path)
	drag([on_cue(2, 0), on_cue(3, 0)])
	await frames(2)
	drag([on_cue(3, 0) - Vector2(2, 0), on_cue(3.5, 0)])
	assert_equal(cues_of(chart), [[1, "zoom", 0], [1, "flash", 0], [2, "flash", 1.5]])
	drag([on_cue(0.5, 1), at(2.6, 0)], SHIFT)
	type([ALT | KEY_RIGHT, CTRL | KEY_C, KEY_PAGEDOWN, CTRL | KEY_V])
	assert_equal(rows_of(chart), [[2.25, 0, 0], [5, 0, 0]])
	assert_equal(cues_of(chart).filter(func(it): return it[1] == "zoom").size(), 2)
	assert_equal(cues_of(chart)[-1], [4, "zoom", 0])
	type([CTRL | KEY_A, KEY_DELETE])
	assert_equal([rows_of(chart), cues_of(chart)], [[], []])
	for step in 5:
		undo()
	choose("Save")
	assert_equal(FileAccess.get_file_as_string(path), file)


func test_the_vertical_view_turns_the_mouse_and_the_arrows():
	var chart = await open(write_chart())
	type([SHIFT | KEY_V])
	var turn = timeline.camera.to_screen
	assert_true((turn * at(1, 0)).y < (turn * at(0, 0)).y, "later is higher")
	assert_true((turn * at(0, 1)).x > (turn * at(0, 0)).x, "lanes go to the right")
	drag([turn * at(1, 2), turn * at(1.5, 2)])
	type([KEY_UP, KEY_RIGHT, KEY_ENTER, SHIFT | KEY_V])
	assert_equal(rows_of(chart), [[0.25, 1, 0], [1, 2, 0.5]])
	await until(func(): return part("DifficultyFigure").text == "Difficulty 1.0")


func test_a_lane_is_named_in_its_gutter():
	var chart = await open(write_chart())
	var click = InputEventMouseButton.new()
	click.position = timeline.global_position + Vector2(5, at(0, 1).y)
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.double_click = true
	_push(click, 0)
	send_button(Vector2(5, at(0, 1).y), false)
	part("LaneName").text = "Rim"
	type([KEY_ENTER])
	await until(timeline.has_focus)
	assert_equal(chart.data, {"lane_names": ["", "Rim"]})
	undo()
	assert_equal(chart.data, {})


func test_stems_are_muted_and_soloed_and_notes_play_their_key_sounds():
	var path = write_chart([[1, 0]], EXAMPLES + "duel/music.ogg")
	RhythmSynth.drum(RhythmSynth.DRUM_WOOD_BLOCK).save_to_wav(path.get_base_dir() + "/key.wav")
	var chart = load(path)
	chart.stems = {"vocals": EXAMPLES + "duel/vocals.ogg"}
	chart.sounds = {"key": "key.wav"}
	chart.set_note_sound(0, &"key")
	await open(path)
	await until(func(): return desk.tracks.songs.all(func(it): return it.is_analyzed), 60.0)
	var switch = func(track, is_solo):
		drag([timeline.camera.get_switch(track, is_solo).get_center()])
	switch.call(0, false)
	switch.call(1, false)
	var capture = AudioEffectCapture.new()
	capture.buffer_length = 30.0
	AudioServer.add_bus_effect(0, capture)
	var conductor = part("Conductor")
	type([KEY_N, KEY_SPACE])
	await until(func(): return conductor.get_song_time() > 1.5)
	var sound = capture.get_buffer(capture.get_frames_available())
	AudioServer.remove_bus_effect(0, AudioServer.get_bus_effect_count(0) - 1)
	var loud = range(sound.size()).filter(func(it): return absf(sound[it].x) > 0.02)
	assert_true(loud and loud[-1] - loud[0] < AudioServer.get_mix_rate() / 4, "the key sound alone")
	switch.call(1, true)
	assert_near(conductor.get_stem_volume("vocals"), 0.0)
	assert_true(conductor.get_stem_volume("(song)") < -60.0)
	type([KEY_N, KEY_ESCAPE])


## Opens an example's scene, and draws the start of its chart in an empty one.
func chart_example(example):
	var model = load(EXAMPLES + example + "/chart.rchart")
	EditorInterface.open_scene_from_path("%s%s/%s.tscn" % [EXAMPLES, example, example])
	await frames(3)
	var path = write_chart([], EXAMPLES + example + "/music.ogg")
	var chart = load(path)
	chart.lane_count = model.lane_count
	chart.bpm = model.bpm
	await open(path)
	var judge = EditorInterface.get_edited_scene_root().find_children("", "Judge")[0]
	await until(func(): return desk.rules == judge.rules)
	await frames(3)
	for note in notes_of(model).filter(func(it): return it.beat < LAST_BEAT):
		timeline.camera.place(desk.draft.beat_to_time(note.beat), 0.1)
		timeline.camera.arrive()
		draw_note(note)
	return chart


func draw_note(note):
	type([ALT | Table.DIGITS[desk.kinds.find(desk.find_kind(note.kind)) + 1]])
	var end = note.beat + note.length
	drag([at(note.beat, note.lane), at(end, note.lane)])
	if note.width > 1:
		drag([handle(NoteShape.Handle.WIDTH), at(note.beat, note.lane + note.width - 1)])
	if note.path:
		drag([at(end, note.lane), at(end, note.path[-1].lane)])
	for point in note.path.slice(0, -1):
		var to = at(note.beat + point.beat, point.lane + (note.width - 1) / 2.0)
		drag([handle(NoteShape.Handle.NEW_POINT), to + Vector2(20, 0), to])
	if note.data.has("direction"):
		var knob = handle(NoteShape.Handle.DIRECTION)
		drag([knob, knob + 20 * Glyphs.DIRECTIONS[note.data.direction]])
	if note.data.has("hits"):
		var knob = handle(NoteShape.Handle.HITS)
		drag([knob, knob + Vector2(8 * (note.data.hits - desk.find_kind(note.kind).hits), 0)])


func handle(sort):
	var handles = timeline.gestures.reshaping.get_shape().get_handles()
	return handles.filter(func(it): return it.type == sort)[-1].at


func on_cue(beat, row):
	return Vector2(at(beat, 0).x, timeline.camera.get_cue_row(row).get_center().y)


func cues_of(chart):
	var cues = range(chart.get_cue_count()).map(chart.get_cue)
	return cues.map(func(it): return [it.beat, String(it.name), it.length])


func notes_of(chart):
	var describe = func(note):
		return {
			"beat": chart.get_note_beat(note),
			"lane": chart.get_note_lane(note),
			"length": chart.get_note_length(note),
			"width": chart.get_note_width(note),
			"path": chart.get_note_path(note),
			"kind": chart.get_note_kind(note),
			"data": chart.get_note_data(note),
		}
	return range(chart.get_note_count()).map(describe)
