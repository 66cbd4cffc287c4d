@tool
extends Button
## A button for one command of the table, with one of the editor's icons.

const Table := preload("../commands/table.gd")

## The command's label.
@export var command: String
## The icon's name in the editor's theme.
@export var icon_name: StringName
## What the tooltip says under the label and the key.
@export_multiline var help: String


## [param run] takes the command.
func set_up(run: Callable) -> void:
	var found: Array = Table.named(command)
	var key: String = " (%s)" % OS.get_keycode_string(found[1]) if found[1] else ""
	tooltip_text = ("%s%s\n%s" % [command, key, help]).strip_edges()
	pressed.connect(run.bind(found))
	# The signal comes while the old theme is still cached.
	theme_changed.connect(_take_icon, CONNECT_DEFERRED)
	_take_icon()


func _take_icon() -> void:
	if icon_name:
		icon = get_theme_icon(icon_name, &"EditorIcons")
