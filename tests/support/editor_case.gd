## The base of the chart editor's tests, which run in the real editor on a project of their own.
@tool
extends "test_case.gd"

const Table = preload("res://addons/rhythm/editor/commands/table.gd")
const AUDIO = "res://songs/paper_comets/paper_comets.ogg"
const CTRL = KEY_MASK_CTRL
const SHIFT = KEY_MASK_SHIFT
const ALT = KEY_MASK_ALT

var panel
var desk
var timeline


func before_each():
	await until(func(): return find_panel() != null, 120.0)
	await settle()
	assertion_count = 0
	panel = find_panel()
	desk = panel.desk
	timeline = part("Timeline")
	desk.snap = 4
	desk.keeps_times = false
	desk.mouse_tool = 0
	desk.lane = 0
	get_tree().root.size = Vector2i(1600, 900)


func find_panel():
	return EditorInterface.get_base_control().find_child("ChartEditor", true, false)


func part(node_name):
	return panel.find_child(node_name, true, false)


## Await it until the editor has finished looking at the files.
func settle():
	await frames(2)
	await until(func(): return not EditorInterface.get_resource_filesystem().is_scanning(), 60.0)


## Saves a chart at 120 BPM in a new folder, and gives its path. A row is a beat, lane and length.
func write_chart(rows = [], audio = "", path = ""):
	if not path:
		path = "res://song_%d/chart.rchart" % Time.get_ticks_usec()
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var chart = RhythmChart.create(4, 120.0)
	chart.title = "Song"
	chart.difficulty = path.get_file().get_basename()
	chart.audio = audio
	for row in rows:
		chart.add_note(row[0], row[1], row[2] if row.size() > 2 else 0.0)
	ResourceSaver.save(chart, path)
	return path


func write_text(path, text):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## Opens a chart as a double click in the FileSystem dock does.
func open(path):
	var chart = load(path)
	EditorInterface.edit_resource(chart)
	await frames(3)
	timeline.grab_focus()
	desk.move_to(0.0)
	timeline.camera.place(0.0, 0.1)
	timeline.camera.arrive()
	await frames()
	return chart


func rows_of(chart):
	var row = func(i):
		return [chart.get_note_beat(i), chart.get_note_lane(i), chart.get_note_length(i)]
	return range(chart.get_note_count()).map(row)


func send_key(code, is_down):
	var event = InputEventKey.new()
	event.keycode = code & KEY_CODE_MASK
	event.physical_keycode = event.keycode
	event.pressed = is_down
	_push(event, code)


## Presses and lets go of each key in turn.
func type(codes):
	for code in codes:
		send_key(code, true)
		send_key(code, false)


func undo():
	type([CTRL | KEY_Z])


func redo():
	type([CTRL | SHIFT | KEY_Z])


## Chooses an item of the panel's menus.
func choose(label):
	for title in Table.MENUS:
		var menu = part("Menus").get_node(title).get_popup()
		for index in menu.item_count:
			if menu.get_item_text(index) == label:
				menu.index_pressed.emit(index)
				return
	assert_true(false, "a menu has " + label)


## The point of a beat on the timeline. Lane -1 is the markers' strip, and -2 the ruler.
func at(beat, lane):
	var camera = timeline.camera
	var y = camera.y_of(lane + 0.5)
	if lane < 0:
		y = (camera.marks if lane == -1 else camera.ruler).get_center().y
	return Vector2(camera.x_of(desk.draft.beat_to_time(beat)), y)


## Presses at the first point, moves through the others, and lets go.
func drag(points, modifiers = 0, button = MOUSE_BUTTON_LEFT):
	send_button(points[0], true, modifiers, button)
	for point in points.slice(1):
		send_motion(point, modifiers)
	send_button(points[-1], false, modifiers, button)


func send_button(point, is_down, modifiers = 0, button = MOUSE_BUTTON_LEFT):
	var event = InputEventMouseButton.new()
	event.position = timeline.global_position + point
	event.button_index = button
	event.pressed = is_down
	_push(event, modifiers)


func send_motion(point, modifiers = 0):
	var event = InputEventMouseMotion.new()
	event.position = timeline.global_position + point
	event.button_mask = MOUSE_BUTTON_MASK_LEFT
	_push(event, modifiers)


## Changes a value as its field in the inspector does.
func inspect(property, value):
	await frames(2)
	for field in EditorInterface.get_inspector().find_children("", "EditorProperty", true, false):
		if field.get_edited_property() == property:
			field.emit_changed(property, value)
			return
	assert_true(false, "the inspector shows " + property)


func _push(event, modifiers):
	event.ctrl_pressed = modifiers & CTRL != 0
	event.shift_pressed = modifiers & SHIFT != 0
	event.alt_pressed = modifiers & ALT != 0
	get_tree().root.push_input(event, true)
