## Holds the classes to the list in samples/surface.txt. A line may be added, and never taken away.
extends "../support/test_case.gd"

## The chart editor's own, and the engine's glue.
const PRIVATE = "^_|(Loader|Saver|Importer|Plugin|Draft)$|^RhythmTap"


func test_the_public_classes_are_as_they_were_released():
	var path = get_script().resource_path.get_base_dir().path_join("samples/surface.txt")
	var listed = FileAccess.get_file_as_string(path).split("\n", false)
	var present = _native_lines() + _script_lines()
	if OS.has_environment("RHYTHM_SURFACE_TO"):
		FileAccess.open(OS.get_environment("RHYTHM_SURFACE_TO"), FileAccess.WRITE).store_line(
			"\n".join(present)
		)
	for line in listed:
		assert_true(line in present, "this is gone, which breaks users' programs: " + line)
	for line in present:
		assert_true(line in listed, "if this is meant to be public, add it: " + line)


## A scene stores only what differs from the defaults, so a new default would change users' levels.
func _default_lines(name, properties, default_of):
	var lines = []
	for property in properties.filter(_is_public):
		var value = default_of.call(property.name)
		if property.usage & PROPERTY_USAGE_STORAGE and value != null and not value is Array:
			var text = var_to_str(value).replace("\n", " ")
			lines.append("%s default %s = %s" % [name, property.name, text])
	return lines


func _native_lines():
	var private = RegEx.create_from_string(PRIVATE)
	var lines = []
	for name in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(name) != ClassDB.API_EXTENSION or private.search(name):
			continue
		var constants = {}
		for constant in ClassDB.class_get_integer_constant_list(name, true):
			constants[constant] = ClassDB.class_get_integer_constant(name, constant)
		lines += _class_lines(
			name,
			ClassDB.get_parent_class(name),
			{
				"var": ClassDB.class_get_property_list(name, true),
				"func": ClassDB.class_get_method_list(name, true),
				"signal": ClassDB.class_get_signal_list(name, true),
			},
			constants
		)
		lines += _default_lines(
			name,
			ClassDB.class_get_property_list(name, true),
			func(property): return ClassDB.class_get_property_default_value(name, property)
		)
	lines.sort()
	return lines


func _script_lines():
	var lines = []
	for info in ProjectSettings.get_global_class_list():
		if info.path.begins_with("res://addons/rhythm/"):
			var script = load(info.path)
			var members = {
				"var": script.get_script_property_list(),
				"func": script.get_script_method_list(),
				"signal": script.get_script_signal_list(),
			}
			lines += _class_lines(info.class, "%s, in %s" % [info.base, info.path], members, {})
			var object = script.new()
			lines += _default_lines(info.class, members["var"], object.get)
			if object is Node:
				object.free()
			for constant in script.get_script_constant_map():
				if not constant.begins_with("_"):
					lines.append("%s const %s" % [info.class, constant])
			var scene = info.path.get_basename() + ".tscn"
			if ResourceLoader.exists(scene):
				lines.append("%s scene %s" % [info.class, scene])
	lines.sort()
	return lines


func _class_lines(name, base, members, constants):
	var lines = ["%s extends %s" % [name, base]]
	for constant in constants:
		lines.append("%s const %s = %d" % [name, constant, constants[constant]])
	for kind in members:
		for member in members[kind].filter(_is_public):
			var shape = _typed(member) if kind == "var" else _signature(member)
			lines.append("%s %s %s" % [name, kind, shape])
	return lines


func _is_public(member):
	var headings = PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP | PROPERTY_USAGE_CATEGORY
	return member.name[0] not in "_@" and not member.get("usage", 0) & headings


func _signature(method):
	var arguments = method.args.map(_typed)
	for back in method.default_args.size():
		arguments[-1 - back] += " = " + var_to_str(method.default_args[-1 - back])
	var result = " -> " + _type(method.return) if method.return.type != TYPE_NIL else ""
	var kind = ", static" if method.flags & METHOD_FLAG_STATIC else ""
	return "%s(%s)%s%s" % [method.name, ", ".join(arguments), result, kind]


func _typed(value):
	return "%s: %s" % [value.name, _type(value)]


func _type(value):
	if value.type == TYPE_NIL:
		return "Variant"
	if value.hint == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % value.hint_string
	return value.class_name if value.class_name else type_string(value.type)
