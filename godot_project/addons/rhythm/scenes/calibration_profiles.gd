@tool
@icon("../icons/calibrator.svg")
class_name RhythmCalibrationProfiles
extends GridContainer
## Lets the player keep the present offsets under a name, and go back to them.
##
## Add [code]addons/rhythm/scenes/calibration_profiles.tscn[/code] to a settings page with
## Instantiate Child Scene. It needs no wiring. [RhythmCalibration] already contains one.

# gdlint: disable=load-constant-name
const _Parts := preload("shared/parts.gd")

@onready var _can_run: bool = _Parts.can_run(self, ^"List")
@onready var _calibrator: Calibrator = get_node_or_null(^"%Calibrator")
@onready var _list: OptionButton = get_node_or_null(^"%List")
@onready var _name: LineEdit = get_node_or_null(^"%Name")


func _ready() -> void:
	_refresh()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED:
		_refresh()


func _get_configuration_warnings() -> PackedStringArray:
	return _Parts.get_warnings(self, ^"List")


func _refresh() -> void:
	if not _can_run:
		return
	var names: PackedStringArray = _calibrator.get_profiles()
	_list.clear()
	for profile: String in names:
		_list.add_item(profile)
	_list.select(names.find(_calibrator.get_profile()))
	if _list.selected < 0:
		_list.text = tr("None")
	_list.disabled = names.is_empty()
	%Delete.disabled = _list.selected < 0
	var number: int = 1
	while tr("Profile %d") % number in names:
		number += 1
	_name.placeholder_text = tr("Profile %d") % number


func _on_item_selected(index: int) -> void:
	_calibrator.use_profile(_list.get_item_text(index))


func _on_delete_pressed() -> void:
	_calibrator.delete_profile(_list.get_item_text(_list.selected))


func _on_keep_pressed() -> void:
	# A pad cannot type, so an empty field takes the name that it suggests.
	var typed: String = _name.text.strip_edges()
	_calibrator.save_profile(typed if typed else _name.placeholder_text)
	_name.clear()
