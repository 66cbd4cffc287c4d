extends VBoxContainer
## The two offsets of the present output device, and the player's named profiles of them.

## The player wants the offsets measured.
signal calibration_requested

const SliderRow := preload("slider_row.gd")

var _audio_offset: float
var _input_offset: float

@onready var _calibrator: Calibrator = %Calibrator
@onready var _audio_row: SliderRow = %AudioOffset
@onready var _input_row: SliderRow = %InputOffset
@onready var _profiles: OptionButton = %Profiles
@onready var _name: LineEdit = %Name
# A dragged slider would otherwise write the file on every frame.
@onready var _save_timer: Timer = $SaveTimer


func _ready() -> void:
	_calibrator.offsets_changed.connect(_refresh)
	_refresh()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_show_profiles()


func _refresh() -> void:
	_audio_offset = _calibrator.get_audio_offset()
	_input_offset = _calibrator.get_input_offset()
	_audio_row.show_value(_audio_offset)
	_input_row.show_value(_input_offset)
	_show_profiles()


func _show_profiles() -> void:
	var names: PackedStringArray = _calibrator.get_profiles()
	_profiles.clear()
	for profile: String in names:
		_profiles.add_item(profile)
	_profiles.select(names.find(_calibrator.get_profile()))
	if _profiles.selected < 0:
		_profiles.text = tr("None")
	_profiles.disabled = names.is_empty()
	%Delete.disabled = _profiles.selected < 0
	var number: int = 1
	while tr("Profile %d") % number in names:
		number += 1
	_name.placeholder_text = tr("Profile %d") % number


func _save_offsets() -> void:
	_save_timer.stop()
	_calibrator.set_offsets(_audio_offset, _input_offset)


func _save_waiting_offsets() -> void:
	if not _save_timer.is_stopped():
		_save_offsets()


func _on_audio_offset_changed(seconds: float) -> void:
	_audio_offset = seconds
	_save_timer.start()


func _on_input_offset_changed(seconds: float) -> void:
	_input_offset = seconds
	_save_timer.start()


func _on_calibrate_pressed() -> void:
	calibration_requested.emit()


func _on_profile_selected(index: int) -> void:
	_save_timer.stop()
	_calibrator.use_profile(_profiles.get_item_text(index))


func _on_delete_pressed() -> void:
	_calibrator.delete_profile(_profiles.get_item_text(_profiles.selected))


func _on_keep_pressed() -> void:
	_save_waiting_offsets()
	# A pad cannot type, so an empty field takes the name that it suggests.
	var typed: String = _name.text.strip_edges()
	_calibrator.save_profile(typed if typed else _name.placeholder_text)
	_name.clear()
