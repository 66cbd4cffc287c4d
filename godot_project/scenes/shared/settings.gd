extends Node
## The autoload that holds the player's choices for all the games. Alter them with [method change].
##
## The two offsets are not here: [Calibrator] keeps them.

## A value or a binding has changed.
signal changed

const Bindings := preload("bindings.gd")

const PATH: String = "user://settings.json"
const VERSION: int = 1
## Every setting, with its value until the player changes it. An empty language is the system's.
const DEFAULTS: Dictionary[String, Variant] = {
	"master_volume": 1.0,
	"music_volume": 1.0,
	"effects_volume": 1.0,
	"note_speed": 1.0,
	"slide": false,
	"precise_input": true,
	"show_timing": false,
	"has_offered_calibration": false,
	"ring_difficulty": "easy",
	"ring_quality": "medium",
	"ring_adapts": true,
	"ring_tunnel": true,
	"ring_calm": false,
	"online": true,
	"language": "",
	"bindings": {},
}
## The least and the greatest value of each number.
const RANGES: Dictionary[String, Array] = {
	"master_volume": [0.0, 1.0],
	"music_volume": [0.0, 1.0],
	"effects_volume": [0.0, 1.0],
	"note_speed": [0.6, 3.0],
}
## What each text may be, in any letter case.
const CHOICES: Dictionary[String, Array] = {
	"ring_difficulty": ["easy", "basic", "advanced", "expert", "master"],
	"ring_quality": ["low", "medium", "high"],
	"language": ["", "en", "es"],
}
const KINDS: Dictionary[int, String] = {
	TYPE_FLOAT: "a number",
	TYPE_BOOL: "true or false",
	TYPE_STRING: "text",
	TYPE_DICTIONARY: "an object"
}
const BUSES: Dictionary[String, StringName] = {
	"master_volume": &"Master", "music_volume": &"Music", "effects_volume": &"Effects"
}

var _file: RhythmSaveFile = RhythmSaveFile.open(PATH, VERSION)
# Only what the player changed, and anything that another release of the game put in the file.
var _values: Dictionary = {}


func _ready() -> void:
	reload()


## Reads the file again, and puts it into effect.
func reload() -> void:
	_values = _file.read(_find_fault)
	_apply()


## The value of one of [constant DEFAULTS].
func get_value(setting: String) -> Variant:
	return _look_up(_values, setting)


## Gives one of [constant DEFAULTS] a new value, puts it into effect and saves it.
func change(setting: String, value: Variant) -> void:
	_values[setting] = (
		clampf(value, RANGES[setting][0], RANGES[setting][1]) if setting in RANGES else value
	)
	_file.write(_values)
	_apply()


## The language on screen, which is English if the system's is none of the game's.
func get_language() -> String:
	return "es" if TranslationServer.get_locale().begins_with("es") else "en"


## Whether a damaged or newer file was set aside at the start.
func has_set_file_aside() -> bool:
	return _file.was_set_aside()


func _apply() -> void:
	for setting: String in BUSES:
		AudioServer.set_bus_volume_linear(
			AudioServer.get_bus_index(BUSES[setting]), get_value(setting)
		)
	var language: String = get_value("language")
	if not language.is_empty() and language != TranslationServer.get_locale():
		TranslationServer.set_locale(language)
	Bindings.apply(get_value("bindings"))
	changed.emit()


func _look_up(values: Dictionary, setting: String) -> Variant:
	var value: Variant = values.get(setting, DEFAULTS[setting])
	return value.strip_edges().to_lower() if value is String else value


func _find_fault(values: Dictionary) -> String:
	for setting: String in DEFAULTS:
		var value: Variant = _look_up(values, setting)
		var type: int = typeof(DEFAULTS[setting])
		if typeof(value) != type:
			return '"%s" must be %s' % [setting, KINDS[type]]
		if setting in RANGES and (value < RANGES[setting][0] or value > RANGES[setting][1]):
			return '"%s" must be from %s to %s' % ([setting] + RANGES[setting])
		if setting in CHOICES and value not in CHOICES[setting]:
			return '"%s" must be one of %s' % [setting, CHOICES[setting]]
	return Bindings.find_fault(values.get("bindings", {}))
