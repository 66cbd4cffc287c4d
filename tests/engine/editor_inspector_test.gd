# test: needs editor
# test: timeout 240
@tool
extends "../support/editor_case.gd"


func test_a_key_of_data_is_changed_on_several_notes_and_a_vector_is_kept():
	var chart = await open(write_chart([[1, 0], [2, 1]]))
	chart.set_note_data(0, {"a": 1, "b": 1})
	chart.set_note_data(1, {"b": 2, "c": 2})
	await frames()
	type([CTRL | KEY_A])
	await inspect("data", {"a": 1, "b": 1, "at": Vector2(0.1, 2)})
	assert_equal(chart.get_note_data(1), {"b": 2, "c": 2, "at": [0.1, 2.0]})
	assert_true("list of numbers" in part("Said").text)
	await inspect("data", {"a": Rect2()})
	assert_true("not Rect2" in part("Said").text)
	choose("Add Cue")
	await inspect("data", {"tint": Color.RED})
	assert_equal(desk.mark.data, {"tint": "#ff0000ff"})
	chart.data = {"at": Vector3i.ONE}
	assert_equal(chart.data, {"at": [1, 1, 1]})


func test_a_kind_is_picked_from_a_list_and_its_fields_are_typed():
	var chart = await open(write_chart([[1, 0], [2, 1]]))
	chart.sounds = {"kick": "kick.wav"}
	chart.set_note_kind(1, "old")
	var kind = RhythmNoteKind.new()
	kind.name = &"orb"
	kind.behavior = RhythmNoteKind.BEHAVIOR_FLICK
	kind.fields = {"position": Vector2(3, 4), "tint": Color.WHITE, "width": 0.5}
	desk.rules = RhythmRules.preset("lanes")
	desk.rules.kinds = [kind]
	await frames()
	type([CTRL | KEY_A])
	await frames(2)
	var shown = EditorInterface.get_inspector().get_edited_object()
	var hints = {}
	for property in shown.get_property_list():
		hints[String(property.name)] = property.hint_string
	assert_equal([shown.kind, hints.kind, hints.sound], ["(mixed)", "orb,old", "kick"])
	await inspect("kind", "orb")
	assert_equal([shown.position, shown.tint], [Vector2(3, 4), Color.WHITE])
	var values = {
		"position": Vector2(0.1, 7),
		"tint": Color.BLUE,
		"data_width": 1.5,
		"direction": "up",
		"width": 2,
		"sound": "kick"
	}
	for property in values:
		await inspect(property, values[property])
		assert_equal(shown.get(property), values[property])
	var data = {"position": [0.1, 7.0], "tint": "#0000ffff", "width": 1.5, "direction": "up"}
	assert_equal(chart.get_note_data(1), data)
	assert_equal([chart.get_note_width(1), chart.get_note_sound(1)], [2, &"kick"])
	desk.rules = null


func test_an_empty_selection_offers_the_chart_and_names_no_class():
	var chart = await open(write_chart([[1, 0]]))
	type([CTRL | KEY_A, KEY_DELETE])
	await frames(3)
	var inspector = EditorInterface.get_inspector()
	var headings = inspector.find_children("", "EditorInspectorCategory", true, false)
	var last = headings[-1]
	assert_true("RefCounted" in last.tooltip_text and not last.visible)
	inspector.get_edited_object().chart_properties.call()
	await frames(2)
	assert_equal(inspector.get_edited_object(), chart)


func test_commands_and_drags_say_what_they_lost():
	var chart = await open(write_chart([[1, 0], [1.25, 0], [2, 1, 0.25], [4, 2]]))
	desk.snap = 1
	type([CTRL | KEY_A, KEY_Q])
	assert_equal(part("Said").text, "1 note was replaced. 1 hold became a tap.")
	desk.select([])
	desk.said.emit("")
	drag([at(1, 0), at(2, 1), at(3, 1)])
	assert_true("replaced" not in part("Said").text, "a note that was only passed is not lost")
	drag([at(3, 1), at(4, 2)])
	assert_equal([chart.get_note_count(), part("Said").text], [2, "1 note was replaced."])
	choose("Add Stop")
	await inspect("seconds", 2.0)
	choose("Add Stop")
	assert_true(part("Said").text.begins_with("1 marker was replaced."))


func test_one_key_does_not_generate_over_a_chart():
	var chart = await open(write_chart([[1, 0]]))
	type([KEY_G])
	assert_equal(rows_of(chart), [[1, 0, 0]])
	assert_true("Notes in the way: 1" in part("Said").text)


func test_a_comma_is_a_decimal_point_in_the_tempo_field_and_the_inspector():
	var chart = await open(write_chart())
	for case in [["125,89", KEY_ENTER, 125.89], ["90,5", KEY_TAB, 90.5]]:
		part("Bpm").get_line_edit().grab_focus()
		await _enter(case[0], case[1])
		assert_near(chart.bpm, case[2], 1e-6)
	choose("Add Tempo Change")
	await frames(3)
	choose("Edit in Inspector")
	await frames(3)
	if get_tree().root.gui_get_focus_owner() is not LineEdit:
		type([KEY_ENTER])
	await _enter("140,25", KEY_ENTER)
	assert_near(chart.bpm, 140.25, 1e-6)


func _enter(text, key):
	await frames(3)
	var field = get_tree().root.gui_get_focus_owner()
	field.edit()
	field.text = text
	type([key])
	await frames(3)


func test_rules_are_exported_for_a_server_from_the_inspector():
	var rules = RhythmRules.preset("ring")
	EditorInterface.inspect_object(rules)
	await frames(2)
	var buttons = EditorInterface.get_inspector().find_children("*", "Button", true, false)
	buttons.filter(func(button): return "Server" in button.text)[0].pressed.emit()
	var dialog = EditorInterface.get_base_control().get_child(-1)
	dialog.hide()
	dialog.file_selected.emit("user://ring.rules.json")
	assert_equal(RhythmRules.load_from_file("user://ring.rules.json").tiers[0].name, "critical")
