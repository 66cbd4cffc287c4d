extends RefCounted
## A versioned JSON file of the player's. It is replaced whole or not at all, and one that cannot be
## used is renamed, so that nothing in it is lost.

## Whether the last [method read] refused the file, and renamed it.
var was_set_aside: bool = false

var _path: String
var _version: int
var _is_in_the_way: bool = false


func _init(path: String, version: int) -> void:
	_path = path
	_version = version


## The file's values, or none if it is absent or refused. [param find_fault] takes them, and returns
## what is wrong with them or an empty string.
func read(find_fault: Callable) -> Dictionary:
	was_set_aside = false
	_is_in_the_way = false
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
	if _is_in_the_way:
		return
	var text: String = JSON.stringify(values.merged({"version": _version}, true), "\t") + "\n"
	var draft_path: String = _path + ".draft"
	var draft: FileAccess = FileAccess.open(draft_path, FileAccess.WRITE)
	var error: Error = FileAccess.get_open_error()
	if draft != null:
		draft.store_string(text)
		draft.close()
		# A full disk may only show as the file closes, which reports nothing.
		var is_whole: bool = FileAccess.get_file_as_string(draft_path) == text
		error = DirAccess.rename_absolute(draft_path, _path) if is_whole else ERR_FILE_CANT_WRITE
	if error != OK:
		push_warning("%s was not saved: %s." % [_path, error_string(error)])


func _set_aside(fault: String) -> void:
	var aside: String = _path + ".unreadable"
	var number: int = 1
	while FileAccess.file_exists(aside):
		number += 1
		aside = "%s.unreadable-%d" % [_path, number]
	_is_in_the_way = DirAccess.rename_absolute(_path, aside) != OK
	if _is_in_the_way:
		push_warning("%s: %s. It could not be renamed, so nothing will be saved." % [_path, fault])
	else:
		was_set_aside = true
		push_warning("%s: %s. It is kept as %s." % [_path, fault, aside.get_file()])
