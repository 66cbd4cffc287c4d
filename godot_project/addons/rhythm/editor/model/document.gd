@tool
extends "history.gd"
## One open chart, and its file.

## The file that the chart came from, also where it is one of several there.
var source_path: String
## Whether the file changed on disk while there were unsaved edits, or can no longer be read.
var has_conflict: bool = false
## Whether the file is gone. A save brings it back only if the chart has been edited.
var is_missing: bool = false
## Why the file could not be read or written, the last time that was tried.
var file_problem: String = ""

var _saved: int = 0
var _rescued: int = NEVER
var _file_hash: String


func _init(opened: RhythmChart = null, path: String = "") -> void:
	if opened == null:
		return
	chart = opened
	source_path = path
	draft.open(chart)
	_file_hash = _hash_file()
	chart.changed.connect(_on_chart_changed)
	changed.connect(offer_to_godot.bind(true))


func is_unsaved() -> bool:
	return is_editable() and draft.get_revision() != _saved


func get_path() -> String:
	return chart.resource_path if chart.resource_path else source_path


func get_name() -> String:
	return chart.difficulty if chart.difficulty else get_path().get_file()


## Has Godot save an unsaved chart with its other resources. "Save & Quit" saves nothing else.
func offer_to_godot(is_offered: bool) -> void:
	if is_offered and is_unsaved() and not has_conflict:
		# Godot 4.4 has no other way to mark a resource as edited, and none to take the mark off.
		var marker := UndoRedo.new()
		marker.create_action("")
		marker.add_do_method(chart.get_note_count)
		marker.commit_action()
		marker.free()
	elif EditorInterface.has_method(&"set_object_edited"):
		EditorInterface.call(&"set_object_edited", chart, false)


## Writes over the file, whatever is in it.
func save() -> void:
	finish()
	var error: Error = ResourceSaver.save(chart)
	if error == OK:
		note_saved()
		return
	file_problem = "%s could not be saved: %s." % [get_path(), error_string(error)]
	EditorInterface.get_editor_toaster().push_toast(file_problem, EditorToaster.SEVERITY_ERROR)
	changed.emit()


## Takes the file as it is now to be this chart.
func note_saved() -> void:
	_own = draft.get_revision()
	_saved = _own
	_file_hash = _hash_file()
	has_conflict = false
	is_missing = false
	file_problem = ""
	changed.emit()


## As [method note_saved], after Godot has saved the chart, perhaps to another path.
func note_if_saved() -> void:
	if _hash_file() != _file_hash:
		note_saved()


## Whether there are edits that neither the file nor a copy beside it has had.
func has_edits_to_rescue() -> bool:
	return draft.get_revision() != _rescued


func note_rescued() -> void:
	_rescued = draft.get_revision()


## Leaves the file to others. Godot's history may still call [method restore].
func close() -> void:
	chart.changed.disconnect(_on_chart_changed)


## Reloads a changed file, unless there are unsaved edits to ask about.
func look_at_disk() -> void:
	var file_hash: String = _hash_file()
	if is_missing != (file_hash.is_empty() and is_editable()):
		is_missing = not is_missing
		changed.emit()
	if file_hash == _file_hash or file_hash.is_empty():
		return
	_file_hash = file_hash
	# Godot may have put the file in the chart already.
	if draft.get_revision() != _own:
		restore(_own, false)
	if not is_unsaved():
		note_rescued()
	elif _is_in_file():
		note_saved()
		return
	has_conflict = is_unsaved()
	_saved = NEVER
	if not has_conflict:
		reload()
	changed.emit()


## Takes the file's chart, as a step that can be undone.
func reload() -> void:
	finish()
	var read: RhythmChart = _read_file()
	has_conflict = read == null
	if read != null:
		edit("Reload Chart", draft.replace.bind(read))
		note_saved()
	changed.emit()


# Godot saves edited charts along with a scene, and tells no one.
func _is_in_file() -> bool:
	var read: RhythmChart = _read_file()
	return read != null and read.get(&"_json") == chart.get(&"_json")


func _read_file() -> RhythmChart:
	if get_path().get_extension().to_lower() != "rchart":
		return ResourceLoader.load(get_path(), "", ResourceLoader.CACHE_MODE_IGNORE) as RhythmChart
	var file: RhythmChartFile = RhythmChartFile.open(get_path())
	file_problem = file.get_problem()
	return null if file_problem else file.get_charts()[0]


func _hash_file() -> String:
	return FileAccess.get_md5(get_path()) if is_editable() else ""


func _on_chart_changed() -> void:
	if not _is_announcing:
		_notice_outside_change.call_deferred()


func _notice_outside_change() -> void:
	var was_known: bool = _hash_file() == _file_hash
	look_at_disk()
	if was_known:
		_own = draft.get_revision()
	changed.emit()
