@tool
extends EditorExportPlugin
## Leaves the chart editor out of exported games.


# Export plugins run in order of name, and this must come before the one that compiles GDScript.
func _get_name() -> String:
	return "Chart editor"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with(get_script().resource_path.get_base_dir() + "/"):
		skip()
