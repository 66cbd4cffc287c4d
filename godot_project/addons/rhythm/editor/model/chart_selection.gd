@tool
extends RefCounted
## The selected notes or marker, as an object for Godot's inspector.

const Desk := preload("desk.gd")
const NoteFields := preload("note_fields.gd")

const TITLES: Dictionary[String, String] = {
	"tempo": "Tempo Change", "stop": "Stop", "delay": "Delay", "speed": "Scroll Speed", "cue": "Cue"
}
## Each property's type, and its range. The keyboard goes to the first that is shown.
const FIELDS: Dictionary[StringName, Array] = {
	&"kind": [TYPE_STRING, ""],
	&"name": [TYPE_STRING, ""],
	&"bpm": [TYPE_FLOAT, "1,400,0.001,or_greater,hide_slider"],
	&"beats_per_bar": [TYPE_INT, "0,16,1,or_greater"],
	&"seconds": [TYPE_FLOAT, "0,10,0.001,or_greater,hide_slider,suffix:s"],
	&"speed": [TYPE_FLOAT, "0,8,0.01,or_greater,suffix:×"],
	&"beat": [TYPE_FLOAT, "0,1000,0.001,or_greater,or_less,hide_slider"],
	&"lane": [TYPE_INT, "0,31,1"],
	&"width": [TYPE_INT, "1,32,1,suffix:lanes"],
	&"length": [TYPE_FLOAT, "0,64,0.001,or_greater,hide_slider,suffix:beats"],
	&"sound": [TYPE_STRING, ""],
	# Its keys are text, and its values of any type.
	&"data": [TYPE_DICTIONARY, "4:;0:"],
}
const HINTS: Dictionary[int, PropertyHint] = {
	TYPE_STRING: PROPERTY_HINT_NONE, TYPE_DICTIONARY: PROPERTY_HINT_TYPE_STRING
}
const NOTE_PROPERTIES: Array[StringName] = [
	&"kind", &"beat", &"lane", &"width", &"length", &"sound", &"data"
]
## Stands for the kind of notes that have several.
const MIXED: String = "(mixed)"
## All that an empty selection shows.
const CHART_BUTTON: Dictionary = {
	"name": &"chart_properties",
	"type": TYPE_CALLABLE,
	"hint": PROPERTY_HINT_TOOL_BUTTON,
	"hint_string": "Show Chart Properties,Edit",
}

var _desk: Desk
var _title: String = ""
var _kind: String = ""
var _fields := NoteFields.new()
## What the list of properties was made from.
var _layout: Array = []


func _init(desk: Desk = null) -> void:
	_desk = desk


func _get_property_list() -> Array[Dictionary]:
	_hide_base_class.call_deferred()
	var values: Dictionary = _get_values()
	if values.is_empty():
		return [CHART_BUTTON]
	var list: Array[Dictionary] = []
	for field: StringName in FIELDS:
		if field == &"data":
			list.append_array(_fields.describe())
		if values.has(field):
			list.append(_describe(field))
	return list


func _get(property: StringName) -> Variant:
	if property == CHART_BUTTON.name:
		return _show_chart
	if _fields.keys.has(property):
		return _fields.read(property, _get_values().get("data", {}))
	return _get_values().get(property) if FIELDS.has(property) else null


func _set(property: StringName, value: Variant) -> bool:
	if not _fields.keys.has(property) and not (FIELDS.has(property) and _get(property) != null):
		return false
	if property == &"kind" and value == MIXED:
		return true
	var title: String = "Set %s of %s" % [property.capitalize(), _title]
	var is_done: bool
	if _desk.mark.is_empty():
		is_done = _desk.document.edit(title, _get_note_edit(property, value), true)
		refresh()
	else:
		var changed: Dictionary = _desk.mark.merged({String(property): value}, true)
		is_done = _desk.document.edit(title, _desk.draft.swap_mark.bind(_desk.mark, changed), true)
		if is_done:
			_desk.select_mark(changed)
	if is_done and property == &"data" and value != _get(property):
		_desk.said.emit("A chart keeps a vector as a list of numbers, and a colour as text.")
	return true


func _property_can_revert(property: StringName) -> bool:
	return _fields.keys.has(property)


func _property_get_revert(property: StringName) -> Variant:
	return _fields.get_default(property) if _fields.keys.has(property) else null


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
	_title = ["Nothing Selected", "Note", "Notes"][mini(count, 2)]
	var kinds: PackedStringArray = _desk.draft.get_kinds(true)
	if not _desk.mark.is_empty():
		_title = TITLES[_desk.mark.type]
		kinds.clear()
	_kind = kinds[0] if kinds.size() == 1 else MIXED
	var has_kind: bool = kinds.size() == 1 and _desk.rules != null
	_fields = NoteFields.new(_desk.rules.get_kind(_kind) if has_kind else null, NOTE_PROPERTIES)
	var layout: Array = [_title, _fields.describe(), _desk.document.chart, _get_level_kinds()]
	if layout != _layout:
		_layout = layout
		# The inspector heads the properties with the name of their script.
		get_script().resource_name = _title
		notify_property_list_changed()


func _describe(field: StringName) -> Dictionary:
	var type: int = FIELDS[field][0]
	var hint: PropertyHint = HINTS.get(type, PROPERTY_HINT_RANGE)
	var limits: String = FIELDS[field][1]
	if field == &"kind" or field == &"sound":
		hint = PROPERTY_HINT_ENUM_SUGGESTION
		limits = ",".join(_get_choices(field))
	return {"name": field, "type": type, "hint": hint, "hint_string": limits}


func _get_choices(field: StringName) -> PackedStringArray:
	var names := PackedStringArray(_desk.document.chart.sounds.keys())
	if field == &"kind":
		names = _get_level_kinds() + _desk.draft.get_kinds(false)
	var choices := PackedStringArray()
	for choice: String in names:
		# The list has an empty choice of its own, and cannot hold a comma. Such a name is typed.
		if choice and "," not in choice and choice not in choices:
			choices.append(choice)
	return choices


func _get_level_kinds() -> PackedStringArray:
	var names := PackedStringArray()
	if _desk.rules != null:
		for kind: RhythmNoteKind in _desk.rules.kinds:
			if kind != null:
				names.append(kind.name)
	return names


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
		"kind": _kind,
		"width": chart.get_note_width(first),
		"sound": String(chart.get_note_sound(first)),
		"data": chart.get_note_data(first),
	}
	if selection.size() == 1:
		values["beat"] = chart.get_note_beat(first)
		values["lane"] = chart.get_note_lane(first)
		values["length"] = chart.get_note_length(first)
	return values


func _get_note_edit(property: StringName, value: Variant) -> Callable:
	var draft: RhythmChartDraft = _desk.draft
	if _fields.keys.has(property):
		return draft.change_data.bind({}, {_fields.keys[property]: value})
	match property:
		&"beat":
			return draft.shift.bind(value - _get(property), 0)
		&"lane":
			return draft.shift.bind(0.0, value - _get(property))
		&"length":
			return draft.stretch.bind(value - _get(property))
		&"data":
			return draft.change_data.bind(_get(property), value)
	var setters: Dictionary[StringName, Callable] = {
		&"kind": draft.set_kind, &"width": draft.change_width, &"sound": draft.change_sound
	}
	return setters[property].bind(value)


# Later, since the inspector frees the button that calls this.
func _show_chart() -> void:
	EditorInterface.inspect_object.call_deferred(_desk.document.chart, "", true)


# The inspector has no setting for its heading "RefCounted", under which it has nothing to show.
func _hide_base_class() -> void:
	if is_shown():
		var inspector: EditorInspector = EditorInterface.get_inspector()
		for heading: Control in inspector.find_children("", "EditorInspectorCategory", true, false):
			if get_class() in heading.tooltip_text:
				heading.hide()


# The inspector looks for these four by name. Each edit makes its own step in the history.
func _dont_undo_redo() -> bool:
	return true


func _get_editor_name() -> String:
	return "Chart Selection"


func _hide_script_from_inspector() -> bool:
	return true


func _hide_metadata_from_inspector() -> bool:
	return true
