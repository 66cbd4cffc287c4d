@tool
extends RefCounted
## The values that a kind gives its notes' data, as properties for the inspector.

const DIRECTIONS: String = "up,down,left,right"

## Each property's key in the data.
var keys: Dictionary[StringName, String] = {}

## A copy of the kind, whose fields include what its behaviour reads.
var _model := RhythmNoteKind.new()


## A field that is called as one of [param taken] gets another name in the inspector.
func _init(kind: RhythmNoteKind = null, taken: Array = []) -> void:
	if kind == null:
		return
	var fields: Dictionary = {}
	if kind.behavior == RhythmNoteKind.BEHAVIOR_FLICK:
		fields["direction"] = ""
	elif kind.behavior == RhythmNoteKind.BEHAVIOR_ROLL:
		fields["hits"] = kind.hits
	for key: Variant in kind.fields:
		fields[str(key)] = kind.fields[key]
	_model.behavior = kind.behavior
	_model.fields = fields
	for key: String in fields:
		var is_taken: bool = StringName(key) in taken or key == "script" or key.begins_with("_")
		keys["data_" + key if is_taken else key] = key


func describe() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	for property: StringName in keys:
		var field: Dictionary = {"name": property, "type": typeof(get_default(property))}
		if property == &"direction" and _model.behavior == RhythmNoteKind.BEHAVIOR_FLICK:
			field.merge({"hint": PROPERTY_HINT_ENUM_SUGGESTION, "hint_string": DIRECTIONS})
		list.append(field)
	return list


func get_default(property: StringName) -> Variant:
	return _model.fields[keys[property]]


func read(property: StringName, data: Dictionary) -> Variant:
	return _model.read_data(data)[keys[property]]
