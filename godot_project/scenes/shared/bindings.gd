## The player's keys and pad buttons, as plain data and in the [InputMap].
##
## A binding is [code]{"key": physical keycode}[/code] or [code]{"button": pad button}[/code]. A set
## of them maps an action's name to its list; an action that is left out has the project's own.

## The actions of the games that have four lanes.
const FOUR_LANES: Array[StringName] = [&"lane_1", &"lane_2", &"lane_3", &"lane_4"]

const _ACTION_PREFIX: String = "lane_"
const _ANY_DEVICE: int = -1
const _BUTTON_NAMES: PackedStringArray = [
	"A",
	"B",
	"X",
	"Y",
	"Select",
	"Home",
	"Start",
	"L3",
	"R3",
	"LB",
	"RB",
	"Up",
	"Down",
	"Left",
	"Right"
]
const _SERVERS_WITH_LAYOUTS: PackedStringArray = ["Windows", "macOS", "X11", "Wayland"]


## Puts a set into effect. Only lanes can be rebound, so the menus always work.
static func apply(bindings: Dictionary) -> void:
	for action: StringName in InputMap.get_actions():
		if action.begins_with(_ACTION_PREFIX):
			InputMap.action_erase_events(action)
			for binding: Dictionary in list(bindings, action):
				InputMap.action_add_event(action, _to_event(binding))


## The bindings that [param action] has in a set.
static func list(bindings: Dictionary, action: String) -> Array:
	if action in bindings:
		return bindings[action].duplicate()
	return ProjectSettings.get_setting("input/" + action)["events"].map(from_event)


## A copy of a set, with one of [param action]'s bindings replaced. Whichever action of
## [param group] had the new binding gets the old one, so each key still plays one lane.
static func rebind(
	bindings: Dictionary, group: Array[StringName], action: String, slot: int, binding: Dictionary
) -> Dictionary:
	var result: Dictionary = bindings.duplicate()
	var old: Dictionary = list(bindings, action)[slot]
	for other: String in group:
		result[other] = list(bindings, other).map(
			func(present: Dictionary) -> Dictionary: return old if present == binding else present
		)
	result[action][slot] = binding
	return result


## The binding for a key or pad button, or an empty one for any other event.
static func from_event(event: InputEvent) -> Dictionary:
	# Floats, as they come back from JSON, so that equal bindings compare equal.
	if event is InputEventKey and event.physical_keycode != KEY_NONE:
		return {"key": float(event.physical_keycode)}
	if event is InputEventJoypadButton:
		return {"button": float(event.button_index)}
	return {}


## What is printed on the key or button, before translation.
static func get_label(binding: Dictionary) -> String:
	if "button" in binding:
		var button: int = binding["button"]
		return _BUTTON_NAMES[button] if button < _BUTTON_NAMES.size() else str(button)
	var key: Key = int(binding["key"]) as Key
	if DisplayServer.get_name() in _SERVERS_WITH_LAYOUTS:
		key = DisplayServer.keyboard_get_label_from_physical(key)
	# The engine spells punctuation out, as in "Semicolon".
	return char(key) if key > KEY_SPACE and key <= KEY_ASCIITILDE else OS.get_keycode_string(key)


## What is wrong with a set that was read from a file, or an empty string.
static func find_fault(bindings: Dictionary) -> String:
	for action: String in bindings:
		if not action.begins_with(_ACTION_PREFIX) or not InputMap.has_action(action):
			return '"%s" is not the action of a lane' % action
		if bindings[action] is not Array or not bindings[action].all(_is_binding):
			return '"%s" must be a list of keys and pad buttons' % action
	return ""


static func _is_binding(value: Variant) -> bool:
	if value is not Dictionary or value.size() != 1 or value.values()[0] is not float:
		return false
	var code: float = value.values()[0]
	if "key" in value:
		return code >= KEY_SPACE and code < KEY_UNKNOWN
	return "button" in value and code >= 0 and code < JOY_BUTTON_MAX


static func _to_event(binding: Dictionary) -> InputEvent:
	var event: InputEvent
	if "key" in binding:
		event = InputEventKey.new()
		event.physical_keycode = int(binding["key"])
	else:
		event = InputEventJoypadButton.new()
		event.button_index = int(binding["button"])
	event.device = _ANY_DEVICE
	return event
