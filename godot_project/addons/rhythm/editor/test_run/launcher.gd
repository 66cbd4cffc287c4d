@tool
extends RefCounted
## Starts the game on a level, with the chart as it is now and from the cursor.

## The game has been started.
signal started

const Desk := preload("../model/desk.gd")
const Library := preload("../model/library.gd")
const Run := preload("run.gd")
const Transport := preload("../transport.gd")

const LEVEL_KEY: String = "test_level"

## Godot saves everything before it runs a game, but trying an idea must not save it.
var is_starting: bool = false

var _desk: Desk
var _library: Library
var _transport: Transport


func _init(desk: Desk = null, library: Library = null, transport: Transport = null) -> void:
	_desk = desk
	_library = library
	_transport = transport


func test(in_lanes: bool) -> void:
	_transport.stop(true)
	var folder: String = get_script().resource_path.get_base_dir()
	var level: String = "" if in_lanes else _find_level()
	var file := FileAccess.open(Run.get_request_path(), FileAccess.WRITE)
	if file == null:
		_desk.said.emit("%s cannot be written." % Run.get_request_path())
		return
	var request: Dictionary = {
		"level": level if level else folder.path_join("lanes_level.tscn"),
		"chart": _desk.document.chart,
		"chart_path": _desk.document.chart.resource_path if _desk.document.is_editable() else "",
		"from": _desk.get_time(),
	}
	file.store_var(request, true)
	file.close()
	_desk.said.emit("Testing in %s." % (level.get_file() if level else "Lanes"))
	is_starting = true
	_library.offer_to_godot(false)
	EditorInterface.play_custom_scene(folder.path_join("run.tscn"))
	_library.offer_to_godot(true)
	is_starting = false
	# Godot has taken the (*) off its title, and only an unsaved scene or a new step brings it back.
	if not _library.get_unsaved().is_empty():
		EditorInterface.mark_scene_as_unsaved()
	started.emit()


# The open scene if it is a level, or else the last that was tested.
func _find_level() -> String:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene != null and scene.scene_file_path and Run.find_player(scene, null) != null:
		settings.set_project_metadata("rhythm", LEVEL_KEY, scene.scene_file_path)
	var level: String = settings.get_project_metadata("rhythm", LEVEL_KEY, "")
	return level if FileAccess.file_exists(level) else ""
