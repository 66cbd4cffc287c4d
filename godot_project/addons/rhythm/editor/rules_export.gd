@tool
extends EditorInspectorPlugin
## Gives rules a button in the inspector that writes them for rhythm-server and the command.

const ENDING: String = ".rules.json"


func _can_handle(object: Object) -> bool:
	return object is RhythmRules


func _parse_end(object: Object) -> void:
	var button: Button = Button.new()
	button.text = "Export for a Server..."
	button.tooltip_text = "Save NAME%s beside the board's NAME.rchart." % ENDING
	button.pressed.connect(_ask_for_path.bind(object))
	add_custom_control(button)


func _ask_for_path(rules: RhythmRules) -> void:
	var dialog: EditorFileDialog = EditorFileDialog.new()
	dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	dialog.add_filter("*" + ENDING, "Rules")
	dialog.current_file = "board" + ENDING
	dialog.file_selected.connect(rules.save_to_file)
	for ending: Signal in [dialog.file_selected, dialog.canceled]:
		ending.connect(func(_path: String = "") -> void: dialog.queue_free())
	EditorInterface.get_base_control().add_child(dialog)
	dialog.popup_file_dialog()
