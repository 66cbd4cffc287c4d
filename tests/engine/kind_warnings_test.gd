## Kinds in the editor: the Judge's warnings, and that the chart editor loses no field.
# test: needs editor
# test: timeout 240
@tool
extends "../support/editor_case.gd"

const CHART = """{"version": 2, "lanes": 4, "tempo": [{"beat": 0, "bpm": 120}], "level": 3,
"charter": "c", "cover": "c.png", "data": {"a": 1}, "metadata": {"b": 2},
"stems": {"v": "v.ogg"}, "sounds": {"k": "k.wav"},
"cues": [{"beat": 1, "name": "x", "length": 2, "sound": "k"}],
"notes": [{"beat": 1, "lane": 0, "length": 2, "width": 2, "path": [{"beat": 2, "lane": 2}],
"sound": "k", "kind": "slid"}]}"""


func test_the_judges_warning_follows_its_chart_and_its_kinds():
	write_text("res://level.tscn", '[gd_scene format=3]\n[node name="Level" type="Node"]\n')
	EditorInterface.open_scene_from_path("res://level.tscn")
	await until(EditorInterface.get_edited_scene_root)
	var judge = Judge.new()
	judge.chart_player = ChartPlayer.new()
	judge.chart_player.chart = RhythmChart.create(4, 120.0)
	judge.rules = RhythmRules.new()
	judge.rules.kinds = [RhythmNoteKind.new()]
	var kind = judge.rules.kinds[0]
	kind.name = &"mine"
	for node in [judge.chart_player, judge]:
		EditorInterface.get_edited_scene_root().add_child(node, true)
		node.owner = node.get_parent()
	await seconds(1.0)
	var chart = judge.chart_player.chart
	var told = record(get_tree().node_configuration_warning_changed)
	for step in [
		[func(): chart.set_note_kind(chart.add_note(2, 3), &"mien"), 'lane 3: the kind "mien"'],
		[func(): kind.name = &"mien", ""],
		[func(): kind.behavior = RhythmNoteKind.BEHAVIOR_ROLL, "a roll has no length"],
		[func(): chart.set_note_length(0, 1.0), ""],
	]:
		told.clear()
		step[0].call()
		await until(
			func(): return step[1] in _tooltip_of(judge) if step[1] else not _tooltip_of(judge)
		)
		assert_true(judge in told)


func test_editing_copying_undoing_and_saving_lose_no_field():
	var path = "res://fields/chart.rchart"
	write_text(path, CHART)
	expect_error("v.ogg: the file is missing")
	var chart = await open(path)
	desk.select([0])
	type([CTRL | KEY_C])
	desk.move_to(8.0)
	type([CTRL | KEY_V])
	assert_equal(
		[chart.get_note_width(1), chart.get_note_path(1), chart.get_note_sound(1)],
		[2, chart.get_note_path(0), &"k"]
	)
	undo()
	desk.select_mark(desk.draft.get_marks(1.0, 2.0, 0.0)[0])
	await inspect(&"name", "y")
	desk.document.save()
	var saved = JSON.parse_string(FileAccess.get_file_as_string(path))
	var expected = JSON.parse_string(CHART.replace('"x"', '"y"'))
	for field in expected:
		assert_equal(saved.get(field), expected[field], field)

	write_text(path, CHART.replace('"b": 2', '"c": 3'))
	desk.document.reload()
	desk.document.save()
	assert_equal(JSON.parse_string(FileAccess.get_file_as_string(path)).metadata, {"c": 3.0})


## What the warning sign of a child of the scene's root says in the Scene dock, on one line.
func _tooltip_of(node):
	var dock = EditorInterface.get_base_control().find_children("", "SceneTreeDock", true, false)[0]
	for tree in dock.find_children("", "Tree", true, false):
		for item in tree.get_root().get_children() if tree.get_root() else []:
			if item.get_text(0) == node.name and item.get_button_count(0) > 0:
				return " ".join(
					item.get_button_tooltip_text(0, 0).replace("\n", " ").split(" ", false)
				)
	return ""
