# test: needs editor
# test: timeout 300
@tool
extends "../support/editor_case.gd"

const STEPS = """#TITLE:Steps;#OFFSET:0;#BPMS:0=120;
#NOTES:dance-single::Easy:1::\n1000\n0000\n0000\n0000\n;
#NOTES:dance-single::Hard:5::\n1000\n0100\n0010\n0001\n;"""
## Starts its own song from the beginning, and then says what is being played.
const LEVEL_SCRIPT = """extends Node
func _ready():
	await get_tree().process_frame
	$Player.play()
	for frame in 3:
		await get_tree().process_frame
	var report = [$Player.get_note_count(), $Conductor.get_song_time()]
	FileAccess.open("res://report.tmp", FileAccess.WRITE).store_var(report)
	DirAccess.rename_absolute("res://report.tmp", "res://report")
"""
const LEVEL = """[gd_scene format=3]
[ext_resource type="Script" path="res://level.gd" id="1"]
[ext_resource type="RhythmChart" path="%s" id="2"]
[node name="Level" type="Node"]
script = ExtResource("1")
[node name="Conductor" type="Conductor" parent="."]
[node name="Player" type="ChartPlayer" parent="." node_paths=PackedStringArray("conductor")]
conductor = NodePath("../Conductor")
chart = ExtResource("2")
"""


func test_a_song_becomes_a_generated_chart_and_a_range_is_generated_again():
	assert_true(part("Welcome").visible, "nothing is open yet")
	panel.ask_for_new_chart(AUDIO)
	await until(func(): return "Detected" in part("Finding").text, 120.0)
	assert_equal(part("Finding").text, "Detected 112 to 128 BPM.")
	part("NewChartDialog").get_ok_button().pressed.emit()
	var chart = desk.document.chart
	assert_equal(chart.resource_path, "res://songs/paper_comets/paper_comets-basic.rchart")
	assert_true(chart.get_note_count() > 50 and chart.get_stream() == load(AUDIO))
	assert_near(desk.draft.get_bpm(100), 128.0, 0.5)
	assert_equal(part("Difficulty").item_count, 4)
	await frames()

	var outside = func():
		return rows_of(chart).filter(func(row): return row[0] < 96 or row[0] >= 104)
	var before = [chart.get_note_count(), outside.call()]
	desk.move_to(96)
	desk.select_range(96, 104)
	assert_equal(desk.song.analyzer.style, "keys")
	choose("Ring Style: Follow the Pulse")
	choose("Generate Master")
	var ring = rows_of(chart)
	choose("Keys Style: Follow the Tune")
	choose("Generate Master")
	assert_true(rows_of(chart) != ring)
	assert_true(chart.get_note_count() > before[0])
	assert_equal(outside.call(), before[1])
	type([KEY_G])
	assert_true("replaced. Master notes" in part("Said").text, "G replaces what was just generated")
	type([KEY_H])
	var mirrored = rows_of(chart)
	type([KEY_G])
	assert_equal(rows_of(chart), mirrored, "but not once it has been edited")
	var menu = part("Menus").get_node("Timing").get_popup()
	menu.about_to_popup.emit()
	assert_equal(menu.get_item_text(0), "Use Detected Tempo (112 to 128 BPM)")
	choose("Halve Tempo")
	choose(menu.get_item_text(0))
	assert_near(desk.draft.get_bpm(100), 128.0, 0.5)
	choose("Save")


func test_saving_one_of_five_difficulties_leaves_the_others_and_a_failure_loses_nothing():
	var rows = range(500).map(func(index): return [1 + index / 4.0, index % 4])
	var paths = range(5).map(
		func(index): return write_chart(rows, "", "res://five/%d.rchart" % index)
	)
	var counts = func(): return paths.map(_count_on_disk)
	await open(paths[2])
	type([KEY_1])
	assert_equal(part("Difficulty").text, "2 (*)")
	assert_true("2.rchart" in _plugin()._get_unsaved_status(""))
	type([CTRL | KEY_S])
	assert_equal(counts.call(), [500, 500, 501, 500, 500])
	assert_equal([part("Difficulty").text, _plugin()._get_unsaved_status("")], ["2", ""])
	await _close_dialogs()

	type([KEY_2])
	DirAccess.rename_absolute("res://five", "res://away")
	expect_error("cannot be written")
	choose("Save")
	DirAccess.rename_absolute("res://away", "res://five")
	assert_equal(counts.call(), [500, 500, 501, 500, 500])
	assert_true(
		part("NoticeBar").visible and "could not be saved" in part("NoticeBar").get_child(0).text
	)
	assert_equal(part("Difficulty").text, "2 (*)")
	choose("Save")
	assert_equal([_count_on_disk(paths[2]), part("NoticeBar").visible], [502, false])


func test_a_difficulty_starts_from_another_and_a_timing_fix_reaches_all_in_one_step():
	var first = await open(write_chart([[4, 0]]))
	choose("New Difficulty...")
	await frames()
	part("Name").text = "../Hard"
	part("NewChartDialog").get_ok_button().pressed.emit()
	await frames()
	var second = desk.document.chart
	assert_equal([second.difficulty, rows_of(second)], ["../Hard", [[4, 0, 0]]])
	assert_equal(second.resource_path.get_base_dir(), first.resource_path.get_base_dir())
	choose("Double Tempo")
	choose("Copy Timing to All Difficulties")
	assert_equal([first.bpm, second.bpm], [240, 240])
	undo()
	assert_equal([first.bpm, second.bpm], [120, 240])
	type([CTRL | KEY_PAGEDOWN])
	assert_equal(desk.document.chart, first)
	undo()
	assert_equal([desk.document.chart, second.bpm], [second, 120], "an undo shows its chart")


func test_an_empty_difficulty_keeps_the_grid_and_the_song_with_fewer_lanes():
	var first = await open(write_chart([[4, 3]], AUDIO))
	choose("Halve Tempo")
	choose("New Difficulty...")
	await frames()
	part("Start").select(1)
	part("Start").item_selected.emit(1)
	part("Lanes").value = 2
	await frames()
	part("Name").text_submitted.emit("")
	await until(func(): return desk.document.chart != first, 120.0)
	var second = desk.document.chart
	assert_equal([second.lane_count, second.bpm, rows_of(second)], [2, 60, []])
	assert_equal([second.get_stream(), part("Difficulty").item_count], [load(AUDIO), 2])


func test_songs_whose_files_share_a_name_are_not_difficulties_of_one():
	var first = write_chart([], "res://album/one/audio.ogg", "res://album/one.rchart")
	write_chart([], "res://album/one/audio.ogg", "res://album/one-hard.rchart")
	write_chart([], "res://album/two/audio.ogg", "res://album/two.rchart")
	await open(first)
	var menu = part("Difficulty")
	assert_equal(range(menu.item_count).map(menu.get_item_text), ["one-hard", "one"])


func test_a_file_changed_on_disk_is_reloaded_or_asked_about():
	var path = write_chart([[1, 0]])
	var text = FileAccess.get_file_as_string(path)
	var chart = await open(path)
	await _change_on_disk(path, text.replace('"beat": 1,', '"beat": 2,'))
	assert_equal([rows_of(chart), desk.document.is_unsaved()], [[[2, 0, 0]], false])

	type([KEY_4])
	await _change_on_disk(path, text.replace('"beat": 1,', '"beat": 3,'))
	assert_equal(rows_of(chart), [[0, 3, 0], [2, 0, 0]])
	assert_true(part("Reload").is_visible_in_tree())
	assert_true(
		not EditorInterface.call("is_object_edited", chart), "Godot will not save over the file"
	)
	expect_error("saved as chart-unsaved.rchart")
	choose("Save")
	assert_equal([path, path.get_basename() + "-unsaved.rchart"].map(_count_on_disk), [1, 2])
	part("Reload").pressed.emit()
	assert_equal(rows_of(chart), [[3, 0, 0]])
	undo()
	assert_equal(rows_of(chart), [[0, 3, 0], [2, 0, 0]])
	redo()

	write_text(path, "<<<<<<< ours")
	_plugin().notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	assert_true("line 1" in part("NoticeBar").get_child(0).text)
	part("Overwrite").pressed.emit()
	assert_equal([_count_on_disk(path), part("NoticeBar").visible], [1, false])

	DirAccess.remove_absolute(path)
	choose("Save")
	assert_equal([FileAccess.file_exists(path), part("Overwrite").visible], [false, true])


func test_a_chart_that_godot_saves_with_a_scene_is_not_a_conflict():
	var chart = await open(write_chart())
	type([KEY_1])
	ResourceSaver.save(chart)
	_plugin().notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	assert_equal([desk.document.has_conflict, desk.document.is_unsaved()], [false, false])


func test_an_imported_chart_becomes_rchart_files_before_it_is_edited():
	write_text("res://pack/steps.sm", STEPS)
	EditorInterface.get_resource_filesystem().scan()
	await until(func(): return FileAccess.file_exists("res://pack/steps.sm.import"), 60.0)
	await settle()
	var imported = await open("res://pack/steps.sm")
	assert_equal(part("Difficulty").item_count, 2)
	type([KEY_2])
	assert_equal([imported.get_note_count(), part("ConvertDialog").visible], [1, true])
	part("ConvertDialog").get_ok_button().pressed.emit()
	await settle()
	type([KEY_2])
	choose("Save")
	var files = Array(DirAccess.get_files_at("res://pack")).filter(
		func(it): return it.ends_with("rchart")
	)
	assert_equal(files.map(func(it): return _count_on_disk("res://pack/" + it)), [2, 4])
	assert_equal(FileAccess.get_file_as_string("res://pack/steps.sm"), STEPS)


func test_one_key_runs_the_level_from_the_cursor_with_the_unsaved_chart():
	var path = write_chart([[1, 0], [80, 0]])
	write_text("res://level.gd", LEVEL_SCRIPT)
	write_text("res://level.tscn", LEVEL % path)
	await open(path)
	type([KEY_F4])
	assert_equal(part("Said").text, "Testing in Lanes.")
	assert_true(not _is_scene_marked())
	_plugin().hide_bottom_panel()
	EditorInterface.stop_playing_scene()
	await until(timeline.has_focus)
	await open(write_chart())

	EditorInterface.open_scene_from_path("res://level.tscn")
	await frames(3)
	EditorInterface.edit_node(EditorInterface.get_edited_scene_root().get_node("Player"))
	await frames(3)
	assert_equal(desk.document.chart.resource_path, path, "selecting a player opens its chart")
	# Saving a scene makes a thumbnail, which needs a window.
	EditorInterface.get_editor_settings().set_setting("run/auto_save/save_before_running", false)
	type([ALT | KEY_K])
	await frames()
	type([KEY_END, KEY_2, KEY_F4])
	assert_true(_is_scene_marked(), "the title keeps its (*) while the chart is unsaved")
	await until(func(): return FileAccess.file_exists("res://report"), 90.0)
	EditorInterface.stop_playing_scene()
	var report = FileAccess.open("res://report", FileAccess.READ).get_var()
	assert_equal([report[0], _count_on_disk(path)], [3, 2])
	assert_true(report[1] > 38.0, "it plays from beat 80")
	choose("Save")


func test_its_own_scenes_can_be_opened():
	for scene in ["panel", "new_chart_dialog", "bars/toolbar", "test_run/lanes_level"]:
		var path = "res://addons/rhythm/editor/%s.tscn" % scene
		EditorInterface.open_scene_from_path(path)
		await frames(3)
		assert_equal(EditorInterface.get_edited_scene_root().scene_file_path, path)
	EditorInterface.open_scene_from_path("res://addons/rhythm/editor/test_run/run.tscn")


func test_it_is_disabled_in_mid_song_and_enabled_again():
	var path = write_chart([], AUDIO)
	var chart = await open(path)
	type([KEY_1, KEY_SPACE])
	await frames(3)
	EditorInterface.set_plugin_enabled("rhythm", false)
	await frames(3)
	assert_equal([find_panel(), _count_on_disk(path)], [null, 1])
	undo()
	assert_equal(chart.get_note_count(), 0)
	redo()
	EditorInterface.set_plugin_enabled("rhythm", true)
	await before_each()
	await open(path)
	type([KEY_2, KEY_SPACE])
	_plugin().hide_bottom_panel()
	await frames()
	assert_equal([chart.get_note_count(), part("Conductor").is_playing()], [2, false])


func test_save_and_quit_saves_the_chart():
	var path = write_chart()
	await open(path)
	type([KEY_1, CTRL | KEY_Q])
	await frames()
	for dialog in get_tree().root.find_children("", "ConfirmationDialog", true, false):
		if dialog.visible:
			dialog.get_ok_button().pressed.emit()
	assert_equal(_count_on_disk(path), 1)
	quits_without_cleanup = true


func _plugin():
	var plugins = get_tree().root.find_children("", "EditorPlugin", true, false)
	return plugins.filter(func(it): return it.has_method("_on_inspector_edit"))[0]


func _is_scene_marked():
	var bar = get_tree().root.find_children("", "EditorSceneTabs", true, false)[0]
	var tabs = bar.find_children("", "TabBar", true, false)[0]
	return "(*)" in tabs.get_tab_title(tabs.current_tab)


func _count_on_disk(path):
	return RhythmChartFile.open(path).get_charts()[0].get_note_count()


# Godot tells a change by the file's time, in whole seconds.
func _change_on_disk(path, text):
	EditorInterface.get_resource_filesystem().scan()
	await settle()
	await seconds(1.1)
	write_text(path, text)
	EditorInterface.get_resource_filesystem().scan_sources()
	await settle()
	await frames(5)


func _close_dialogs():
	await frames()
	for dialog in get_tree().root.find_children("", "AcceptDialog", true, false):
		dialog.hide()
	timeline.grab_focus()
