## Loads every script of the project, and exits with 1 if one does not compile.
extends SceneTree


func _initialize() -> void:
	var paths := _scripts_in("res://")
	var broken := 0
	for path: String in paths:
		var script: GDScript = load(path)
		if script == null or not (script.can_instantiate() or script.is_abstract()):
			printerr("%s does not compile." % path)
			broken += 1
	print("Compiled %d of %d scripts." % [paths.size() - broken, paths.size()])
	quit(1 if broken > 0 or paths.is_empty() else 0)


func _scripts_in(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			paths.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		paths.append_array(_scripts_in(folder.path_join(child)))
	return paths
