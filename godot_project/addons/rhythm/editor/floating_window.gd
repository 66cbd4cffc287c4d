@tool
extends Window
## A window of its own for the chart editor, such as on a second screen.

## The share of the editor's window that it first takes.
const FIRST_SHARE := Vector2(0.6, 0.7)

var _content: Control
var _home: Node
var _place: int = 0


# Godot's own shortcuts, such as those that undo and save, belong to its main window.
func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.is_command_or_control_pressed() and not is_embedded():
		set_input_as_handled()
		get_tree().root.push_input(event)


## Takes [param content] out of its parent.
func open(content: Control) -> void:
	_content = content
	_home = content.get_parent()
	_place = content.get_index()
	content.reparent($Frame, false)
	$Frame.add_theme_stylebox_override(&"panel", get_theme_stylebox(&"Content", &"EditorStyles"))
	popup_centered(Vector2(get_tree().root.size) * FIRST_SHARE)


## Gives the content back.
func close() -> void:
	if visible:
		_content.reparent(_home, false)
		_home.move_child(_content, _place)
		hide()
