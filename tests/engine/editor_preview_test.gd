## The timeline drives the open scene, and leaves no trace in it.
# test: needs editor
# test: timeout 300
@tool
extends "../support/editor_case.gd"

const LEVEL = """[gd_scene format=3]
[ext_resource type="RhythmChart" path="%s" id="1"]
[ext_resource type="PackedScene" path="res://addons/rhythm/scenes/lanes.tscn" id="2"]
[node name="Level" type="Control"]
[node name="Conductor" type="Conductor" parent="."]
bpm = 77.0
[node name="ChartPlayer" type="ChartPlayer" parent="." node_paths=PackedStringArray("conductor")]
conductor = NodePath("../Conductor")
chart = ExtResource("1")
[node name="Judge" type="Judge" parent="." node_paths=PackedStringArray("chart_player")]
chart_player = NodePath("../ChartPlayer")
[node name="Lanes" parent="." node_paths=PackedStringArray("judge") instance=ExtResource("2")]
judge = NodePath("../Judge")
[node name="Prop" type="Node2D" parent="."]
[node name="Bob" type="RhythmAnimator" parent="Prop" node_paths=PackedStringArray("conductor")]
conductor = NodePath("../../Conductor")
property = "position:x"
rest_value = 100.0
peak_value = 200.0
shape = 3
[connection signal="notes_cleared" from="ChartPlayer" to="Prop" method="hide"]
"""

var level
var chart


func before_each():
	await super()
	var path = write_chart([[2, 0, 4], [5, 1], [40, 2]])
	write_text(path.get_basename() + ".tscn", LEVEL % path)
	EditorInterface.open_scene_from_path(path.get_basename() + ".tscn")
	await settle()
	level = EditorInterface.get_edited_scene_root()
	chart = await open(path)


func test_the_scene_shows_the_cursor_and_each_edit_and_saves_none_of_it():
	var before = await _save()
	var player = level.get_node("ChartPlayer")
	desk.move_to(4.25)
	await frames(2)
	assert_equal([_in_view(), level.get_node("Judge").is_holding(0)], [[0, 1], true])
	assert_near(player.get_progress(1), 0.75)
	assert_near(level.get_node("Prop").position.x, 125.0)
	desk.edit_notes("Add", desk.draft.place.bind(6.0, 3, 0.0))
	await frames(2)
	assert_equal([_in_view(), player.get_note_lane(2)], [[0, 1, 2], 3])
	undo()
	await frames(2)
	assert_equal(_in_view(), [0, 1])
	var undo_redo = EditorInterface.get_editor_undo_redo()
	var history = undo_redo.get_history_undo_redo(undo_redo.get_object_history_id(level))
	assert_equal([history.get_history_count(), level.get_node("Prop").visible], [0, true])
	assert_equal(await _save(), before)
	assert_true("bpm = 77.0" in before and not "position = " in before, before)
	assert_near(level.get_node("Prop").position.x, 125.0, 1e-6, "the preview goes on after a save")


func test_playing_plays_the_notes_and_hiding_the_panel_ends_the_preview():
	var hits = record(level.get_node("Judge").judged)
	desk.move_to(1.0)
	part("Transport").play()
	await until(func(): return hits.size() >= 3, 30.0)
	assert_equal(hits.slice(-2).map(func(hit): return hit.tier), ["perfect", "perfect"])
	panel.hide()
	await frames(2)
	assert_equal([_in_view(), level.get_node("Prop").position.x], [[], 0])
	assert_true(not level.get_node("Conductor").is_paused())


func test_a_note_with_a_position_is_dragged_in_the_viewport_as_one_step():
	EditorInterface.set_main_screen_editor("2D")
	chart.set_note_data(1, {"position": [100, 50], "own": true})
	await frames(2)
	desk.select([1])
	await frames(3)
	var handle = EditorInterface.get_base_control().find_child("NoteHandle2D", true, false)
	assert_true(handle.is_visible_in_tree())
	var zoom = EditorInterface.get_editor_viewport_2d().global_canvas_transform.get_scale()
	var from = handle.get_global_rect().get_center() - timeline.global_position
	drag([from, from + Vector2(20, 0) * zoom, from + Vector2(40, 30) * zoom])
	assert_equal(chart.get_note_data(1), {"own": true, "position": [140.0, 80.0]})
	timeline.grab_focus()
	undo()
	assert_equal(chart.get_note_data(1).position, [100, 50])


func _in_view():
	return level.get_node("Lanes")._track.view.notes.keys()


func _save():
	# Without a thumbnail, which a headless editor cannot draw.
	EditorInterface.save_scene_as(level.scene_file_path, false)
	await frames(3)
	return FileAccess.get_file_as_string(level.scene_file_path)
