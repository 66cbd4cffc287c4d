@tool
extends HFlowContainer
## The menus and the switches above the timeline.

const Desk := preload("../model/desk.gd")
const Document := preload("../model/document.gd")
const Files := preload("../commands/files.gd")
const Recorder := preload("../commands/recorder.gd")
const Table := preload("../commands/table.gd")
const Transport := preload("../transport.gd")

var _desk: Desk
var _files: Files
var _transport: Transport
var _recorder: Recorder
var _names := PackedStringArray()

@onready var _difficulty: OptionButton = %Difficulty
@onready var _rate: OptionButton = %Rate
@onready var _tools: Array[Button] = [%Draw, %Select, %Grid]


## [param run] takes a command of the table.
func set_up(
	desk: Desk, files: Files, transport: Transport, recorder: Recorder, run: Callable
) -> void:
	_desk = desk
	_files = files
	_transport = transport
	_recorder = recorder
	for title: String in Table.MENUS:
		_fill_menu(get_node("Menus/" + title), Table.MENUS[title], run)
	for rate: float in Transport.RATES:
		_rate.add_item("%d%%" % roundi(rate * 100.0))
	_difficulty.custom_minimum_size *= EditorInterface.get_editor_scale()
	_difficulty.get_popup().about_to_popup.connect(_show_figures)
	desk.edited.connect(_show_difficulties)
	desk.changed.connect(_show_switches)
	transport.changed.connect(_show_switches)


func _fill_menu(button: MenuButton, commands: Array, run: Callable) -> void:
	# The keys are shown, but act only while the timeline has the focus.
	button.set_disable_shortcuts(true)
	var menu: PopupMenu = button.get_popup()
	for command: Array in commands:
		if command.is_empty():
			menu.add_separator()
		else:
			menu.add_item(command[0], -1, command[1])
	menu.about_to_popup.connect(_refresh_menu.bind(menu, commands))
	menu.index_pressed.connect(func(index: int) -> void: run.call(commands[index]))


func _refresh_menu(menu: PopupMenu, commands: Array) -> void:
	for index: int in commands.size():
		var command: Array = commands[index]
		if command and command[2] == &"use_reading":
			var tempo: String = _desk.song.describe_tempo(command[3])
			menu.set_item_text(index, "%s (%s)" % [command[0], tempo] if tempo else command[0])
			menu.set_item_disabled(index, tempo.is_empty())
		elif command and command[2] == &"keep_times":
			menu.set_item_as_radio_checkable(index, true)
			menu.set_item_checked(index, command[3] == _desk.keeps_times)
		elif command and command[2] == &"use_style":
			menu.set_item_as_radio_checkable(index, true)
			menu.set_item_checked(index, command[3] == _desk.song.analyzer.style)


func _show_difficulties() -> void:
	var names := PackedStringArray()
	for document: Document in _files.difficulties:
		names.append(document.get_name() + (" (*)" if document.is_unsaved() else ""))
	if names != _names:
		_names = names
		_difficulty.clear()
		for text: String in names:
			_difficulty.add_item(text)
	_difficulty.select(_files.difficulties.find(_desk.document))
	_difficulty.tooltip_text = _desk.document.get_path()


func _show_figures() -> void:
	for index: int in mini(_difficulty.item_count, _files.difficulties.size()):
		var figure: float = _files.difficulties[index].draft.get_difficulty(0.0, 1.0, 1).figure
		_difficulty.set_item_tooltip(index, "Difficulty %.1f" % figure)


func _show_switches() -> void:
	%Play.set_pressed_no_signal(_transport.is_playing())
	%Loop.set_pressed_no_signal(_transport.is_looping)
	%Record.set_pressed_no_signal(_recorder.is_recording)
	%Metronome.set_pressed_no_signal(_transport.conductor.metronome)
	%Ticks.set_pressed_no_signal(_transport.has_ticks)
	_rate.select(Transport.RATES.find(_transport.conductor.rate))
	for index: int in _tools.size():
		_tools[index].set_pressed_no_signal(index == _desk.mouse_tool)


func _on_difficulty_selected(index: int) -> void:
	_files.open(_files.difficulties[index])


func _on_rate_selected(index: int) -> void:
	_transport.set_rate(Transport.RATES[index])
