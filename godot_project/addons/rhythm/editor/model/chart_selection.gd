@tool
extends RefCounted
## The selected notes or marker, as an object for Godot's inspector.

const Desk := preload("desk.gd")

const TITLES: Dictionary[String, String] = {
	"tempo": "Tempo Change", "stop": "Stop", "delay": "Delay", "speed": "Scroll Speed", "cue": "Cue"
}
## Each property's type, and its hint. The keyboard goes to the first that is shown.
const FIELDS: Dictionary[StringName, Array] = {
	&"kind": [TYPE_STRING, ""],
	&"name": [TYPE_STRING, ""],
	&"bpm": [TYPE_FLOAT, "1,400,0.001,or_greater,hide_slider"],
	&"beats_per_bar": [TYPE_INT, "0,16,1,or_greater"],
	&"seconds": [TYPE_FLOAT, "0,10,0.001,or_greater,hide_slider,suffix:s"],
	&"speed": [TYPE_FLOAT, "0,8,0.01,or_greater,suffix:×"],
	&"beat": [TYPE_FLOAT, "0,1000,0.001,or_greater,or_less,hide_slider"],
	&"lane": [TYPE_INT, "0,31,1"],
	&"length": [TYPE_FLOAT, "0,64,0.001,or_greater,hide_slider,suffix:beats"],
	# Its keys are text, and its values of any type.
	&"data": [TYPE_DICTIONARY, "4:;0:"],
}
const HINTS: Dictionary[int, PropertyHint] = {
	TYPE_STRING: PROPERTY_HINT_NONE, TYPE_DICTIONARY: PROPERTY_HINT_TYPE_STRING
}

var _desk: Desk
var _title: String = ""


func _init(desk: Desk = null) -> void:
	_desk = desk


func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	var values: Dictionary = _get_values()
	for field: StringName in FIELDS:
		if values.has(field):
			var limits: String = FIELDS[field][1]
			var type: int = FIELDS[field][0]
			var hint: PropertyHint = HINTS.get(type, PROPERTY_HINT_RANGE)
			list.append({"name": field, "type": type, "hint": hint, "hint_string": limits})
	return list


func _get(property: StringName) -> Variant:
	return _get_values().get(property) if FIELDS.has(property) else null


func _set(property: StringName, value: Variant) -> bool:
	if not FIELDS.has(property) or not _get_values().has(property):
		return false
	var title: String = "Set %s of %s" % [property.capitalize(), _title]
	if _desk.mark.is_empty():
		_desk.document.edit(title, _get_note_edit(property, value), true)
		return true
	var changed: Dictionary = _desk.mark.merged({String(property): value}, true)
	if _desk.document.edit(title, _desk.draft.swap_mark.bind(_desk.mark, changed), true):
		_desk.select_mark(changed)
	return true


## Has the inspector show this, if anything is selected.
func show() -> void:
	refresh()
	if not is_shown() and not _get_values().is_empty():
		EditorInterface.inspect_object(self, "", true)


func is_shown() -> bool:
	return EditorInterface.get_inspector().get_edited_object() == self


## The inspector polls the values, but must be told when they are of another sort of thing.
func refresh() -> void:
	var count: int = _desk.draft.get_selection().size()
	var title: String = ["Nothing Selected", "Note", "Notes"][mini(count, 2)]
	if not _desk.mark.is_empty():
		title = TITLES[_desk.mark.type]
	if title != _title:
		_title = title
		# The inspector heads the properties with the name of their script.
		get_script().resource_name = title
		notify_property_list_changed()


func _get_values() -> Dictionary:
	if _desk == null or _desk.document == null:
		return {}
	var selection: PackedInt32Array = _desk.draft.get_selection()
	if not _desk.mark.is_empty() or selection.is_empty():
		return _desk.mark.duplicate(true)
	var chart: RhythmChart = _desk.document.chart
	var first: int = selection[0]
	if first >= chart.get_note_count():
		return {}
	var values: Dictionary = {
		"kind": String(chart.get_note_kind(first)), "data": chart.get_note_data(first)
	}
	if selection.size() == 1:
		values["beat"] = chart.get_note_beat(first)
		values["lane"] = chart.get_note_lane(first)
		values["length"] = chart.get_note_length(first)
	return values


func _get_note_edit(property: StringName, value: Variant) -> Callable:
	var draft: RhythmChartDraft = _desk.draft
	match property:
		&"beat":
			return draft.shift.bind(value - _get(property), 0)
		&"lane":
			return draft.shift.bind(0.0, value - _get(property))
		&"length":
			return draft.stretch.bind(value - _get(property))
		&"kind":
			return draft.set_kind.bind(value)
	return draft.set_data.bind(value)


# The inspector looks for these four by name. Each edit makes its own step in the history.
func _dont_undo_redo() -> bool:
	return true


func _get_editor_name() -> String:
	return "Chart Selection"


func _hide_script_from_inspector() -> bool:
	return true


func _hide_metadata_from_inspector() -> bool:
	return true
