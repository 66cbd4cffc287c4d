@tool
extends VBoxContainer
## The chart editor: joins its parts, and gives each command to the part that has its method.

## It should be brought into view.
signal wanted

const ChartSelection := preload("model/chart_selection.gd")
const Desk := preload("model/desk.gd")
const Editing := preload("commands/editing.gd")
const Files := preload("commands/files.gd")
const FloatingWindow := preload("floating_window.gd")
const Launcher := preload("test_run/launcher.gd")
const Library := preload("model/library.gd")
const Moving := preload("commands/moving.gd")
const ProblemList := preload("bars/problem_list.gd")
const Recorder := preload("commands/recorder.gd")
const Table := preload("commands/table.gd")
const Timeline := preload("timeline/timeline.gd")
const Timing := preload("commands/timing.gd")
const Transport := preload("transport.gd")

var desk := Desk.new()

var _library: Library
var _inspected := ChartSelection.new(desk)
var _recorder: Recorder
var _launcher: Launcher
var _handlers: Array[Object] = []
var _palette_keys := PackedStringArray()

@onready var _timeline: Timeline = %Timeline
@onready var _transport: Transport = %Transport
@onready var _files: Files = %Files
@onready var _timing: Timing = %Timing
@onready var _window: FloatingWindow = %FloatingWindow
@onready var _problems: ProblemList = %Problems
@onready var _problems_button: Button = %ProblemsButton


func _ready() -> void:
	set_process(false)


# Only while a test runs, for which Godot turns to its Output panel.
func _process(_delta: float) -> void:
	if not EditorInterface.is_playing_scene():
		set_process(false)
		come_forward()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_WINDOW_FOCUS_OUT and _recorder != null:
		_recorder.lift_keys()


## Nothing runs before this, so the scene can be opened and edited like any other.
func set_up(library: Library) -> void:
	_library = library
	_recorder = Recorder.new(desk, _transport)
	_launcher = Launcher.new(desk, library, _transport)
	_launcher.started.connect(set_process.bind(true))
	_handlers = [Moving.new(desk), Editing.new(desk), _recorder, _launcher]
	_handlers.append_array([_timing, _files, _transport, _timeline, _problems, self])
	_transport.set_up(desk)
	_files.set_up(desk, library, _transport)
	_timing.set_up(desk, library, _transport)
	_timeline.set_up(desk)
	_timeline.focus_exited.connect(_recorder.lift_keys)
	_problems.set_up(desk)
	%Overview.set_up(desk, _timeline.camera)
	%Overview.gui_input.connect(_on_overview_input)
	%Toolbar.set_up(desk, _files, _transport, _recorder, run)
	%Kinds.set_up(desk)
	%StatusBar.set_up(desk)
	%NoticeBar.set_up(desk)
	for button: Node in find_children("", "Button"):
		if "command" in button:
			button.set_up(run)
	for button: OptionButton in %Editing.find_children("", "OptionButton"):
		button.item_selected.connect(_timeline.grab_focus.unbind(1))
	%Bpm.get_line_edit().text_submitted.connect(_timeline.grab_focus.unbind(1), CONNECT_DEFERRED)
	desk.selected.connect(_on_selected)
	desk.edited.connect(_on_edited)
	_add_to_palette()


func tear_down() -> void:
	_window.close()
	_transport.stop(false)
	_timeline.gestures.release()
	for key: String in _palette_keys:
		EditorInterface.get_command_palette().remove_command(key)
	if _inspected.is_shown():
		EditorInterface.inspect_object(null, "", true)


## Shows a chart that was opened by itself.
func open(chart: RhythmChart) -> void:
	if desk.document == null or desk.document.chart != chart:
		_files.open(_library.open(chart))


## Shows a player's chart, or offers to make it one.
func follow(player: ChartPlayer) -> void:
	_files.player = player
	if player.chart != null:
		open(player.chart)


func ask_for_new_chart(audio_path: String) -> void:
	wanted.emit()
	_files.ask_for_new_chart(audio_path)


## Comes into view and takes the keyboard.
func come_forward() -> void:
	wanted.emit()
	if _window.visible:
		_window.grab_focus()
	var control: Control = _timeline if desk.document != null else %NewChart
	control.grab_focus.call_deferred()


func is_starting_test() -> bool:
	return _launcher.is_starting


## Carries out a command of the table.
func run(command: Array) -> void:
	var method: StringName = command[2]
	if desk.document == null and method != &"pick_audio":
		return
	if _timeline.is_visible_in_tree():
		_timeline.grab_focus()
	for handler: Object in _handlers:
		if handler.has_method(method):
			handler.callv(method, command.slice(3))
			break
	desk.changed.emit()


## Stops the song and leaves the cursor where it began, or else turns to the chart as a whole.
func escape() -> void:
	if _transport.is_playing():
		_transport.stop(false)
	else:
		desk.select([])
		_files.inspect_chart()


## Moves the editor to a window of its own, or back.
func toggle_floating() -> void:
	if _window.visible:
		_window.close()
	elif EditorInterface.is_multi_window_enabled():
		_window.open(%Editing)
	else:
		desk.said.emit("Godot is set to use a single window.")
	%Away.visible = _window.visible
	come_forward()


func focus_inspector() -> void:
	_inspected.show()
	await get_tree().process_frame
	for field: Control in EditorInterface.get_inspector().find_children("", "Control", true, false):
		var takes_keys: bool = (
			field is LineEdit or field is EditorSpinSlider or field is OptionButton
		)
		if takes_keys and field.is_visible_in_tree():
			field.grab_focus()
			if field is LineEdit:
				field.edit()
				field.select_all()
			return


func _add_to_palette() -> void:
	for commands: Array in Table.MENUS.values():
		for command: Array in commands.filter(func(it: Array) -> bool: return not it.is_empty()):
			var key: String = "rhythm/" + command[0].to_snake_case()
			var shortcut: String = OS.get_keycode_string(command[1]) if command[1] else "None"
			EditorInterface.get_command_palette().add_command(
				"Chart: " + command[0], key, _on_palette_command.bind(command), shortcut
			)
			_palette_keys.append(key)


func _on_palette_command(command: Array) -> void:
	wanted.emit()
	run(command)


func _on_key_sent(event: InputEventKey) -> void:
	if %Kinds.take_key(event) or _recorder.take_key(event):
		_timeline.accept_event()
		return
	var command: Array = Table.find(event) if event.pressed else []
	if command.is_empty():
		return
	# Godot saves the scene on the same key.
	if command[2] != &"save":
		_timeline.accept_event()
	if not event.echo or command[2] in Table.REPEATING:
		run(command)


func _on_overview_input(event: InputEvent) -> void:
	if event.is_pressed():
		_timeline.grab_focus()


func _on_selected() -> void:
	if not _timeline.gestures.is_active():
		_inspected.show()


func _on_edited() -> void:
	%Welcome.hide()
	%Editing.show()
	if not desk.document.is_in_gesture():
		_inspected.refresh()


func _on_kinds_timeout() -> void:
	if _timeline.is_visible_in_tree():
		%Kinds.look_at_level()


func _on_problems_counted(count: int) -> void:
	_problems_button.text = str(count) + ("+" if count >= ProblemList.MOST else "")
	var icon_name: StringName = &"StatusWarning" if count else &"StatusSuccess"
	_problems_button.icon = get_theme_icon(icon_name, &"EditorIcons")


func _on_visibility_changed() -> void:
	if _library != null and not is_visible_in_tree() and not _window.visible:
		_transport.stop(true)
