extends RefCounted
## A versioned JSON file of the player's. It is replaced whole or not at all, and one that cannot be
## used is renamed, so that nothing in it is lost.

## Whether the last [method read] refused the file, and renamed it.
var was_set_aside: bool = false

var _path: String
var _version: int
var _is_blocked: bool = false


func _init(path: String, version: int) -> void:
	_path = path
	_version = version


## The file's values, or none if it is absent or refused. [param find_fault] takes them, and returns
## what is wrong with them or an empty string.
func read(find_fault: Callable) -> Dictionary:
	was_set_aside = false
	_is_blocked = false
	if not FileAccess.file_exists(_path):
		return {}
	var json: JSON = JSON.new()
	var fault: String
	if json.parse(FileAccess.get_file_as_string(_path)) != OK:
		fault = "line %d: %s" % [json.get_error_line() + 1, json.get_error_message()]
	elif json.data is not Dictionary or json.data.get("version") is not float:
		fault = '"version" is missing, or is not a number'
	elif json.data["version"] != _version:
		fault = "it has version %d, and this game reads %d" % [json.data["version"], _version]
	else:
		fault = find_fault.call(json.data)
	if fault.is_empty():
		return json.data
	_set_aside(fault)
	return {}


## Replaces the file's values.
func write(values: Dictionary) -> void:
	if _is_blocked:
		return
	var text: String = JSON.stringify(values.merged({"version": _version}, true), "\t") + "\n"
	var fault: String = RhythmStorage.save_text(_path, text)
	if not fault.is_empty():
		push_warning("A change was not saved: %s." % fault)


func _set_aside(fault: String) -> void:
	var new_name: String = RhythmStorage.set_aside(_path)
	was_set_aside = not new_name.is_empty()
	_is_blocked = not was_set_aside
	if was_set_aside:
		push_warning("%s: %s. It is kept as %s." % [_path, fault, new_name])
	else:
		push_warning("%s: %s. It could not be renamed, so nothing will be saved." % [_path, fault])
