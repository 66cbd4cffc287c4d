extends VBoxContainer
## The two offsets in force, and the player's named profiles of them.

## The player wants the offsets measured.
signal calibration_requested

const SliderRow := preload("slider_row.gd")

var _audio_offset: float
var _input_offset: float

@onready var _calibrator: Calibrator = %Calibrator
@onready var _audio_row: SliderRow = %AudioOffset
@onready var _input_row: SliderRow = %InputOffset
# A dragged slider would otherwise write the file on every frame.
@onready var _save_timer: Timer = $SaveTimer


func _ready() -> void:
	_calibrator.offsets_changed.connect(_refresh)
	get_viewport().gui_focus_changed.connect(_save_waiting_offsets.unbind(1))
	_refresh()


func _refresh() -> void:
	_audio_offset = _calibrator.get_audio_offset()
	_input_offset = _calibrator.get_input_offset()
	_audio_row.show_value(_audio_offset)
	_input_row.show_value(_input_offset)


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
