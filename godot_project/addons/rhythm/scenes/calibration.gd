@tool
@icon("../icons/calibrator.svg")
class_name RhythmCalibration
extends CenterContainer
## A whole calibration screen: it measures both offsets, tests them, and keeps named profiles.
##
## Add [code]addons/rhythm/scenes/calibration.tscn[/code] to a menu with Instantiate Child Scene,
## and connect [signal closed]. It needs no wiring, and takes its look from your theme. What the
## player stores here reaches every [Calibrator].
## [br][br]A theme may also style its type variations: [code]PrimaryButton[/code] and
## [code]SmallButton[/code], and the labels [code]Banner[/code], [code]Heading[/code],
## [code]Caption[/code] and [code]Detail[/code].

## The player wants to leave. Hide or free the scene, or change to another.
signal closed

# gdlint: disable=enum-name,load-constant-name
enum _State { MENU, TAPPING, RESULT }

const _BackButton := preload("shared/back_button.gd")
const _Parts := preload("shared/parts.gd")
const _TapPlot := preload("calibration/tap_plot.gd")

const _TEST_TAPS: int = 12
# The test is a hidden measurement on a beat that is both heard and seen, and is never applied.
const _TEST: int = Calibrator.MODE_HIDDEN
const _INSTRUCTIONS: Dictionary[int, String] = {
	Calibrator.MODE_AUDIO: "Listen, and tap on every click.\nUse any key, or tap the screen.",
	Calibrator.MODE_VISUAL: "Watch, and tap as each note lands.\nUse any key, or tap the screen.",
	_TEST: "Now tap to the notes and the clicks.\nYour taps should sit on the line.",
}

## How many taps make a measurement.
@export_range(8, 64) var tap_count: int = 20

var _state: _State = _State.MENU

@onready var _can_run: bool = _Parts.can_run(self, ^"Card")
@onready var _conductor: Conductor = get_node_or_null(^"%Conductor")
@onready var _calibrator: Calibrator = get_node_or_null(^"%Calibrator")
@onready var _plot: _TapPlot = get_node_or_null(^"%Plot")
@onready var _message: Label = get_node_or_null(^"%Message")
# A player in the swing of it taps once more, and that must not press a button.
@onready var _rest: Timer = get_node_or_null(^"%Rest")


func _ready() -> void:
	if _can_run:
		_show_offsets()
		_show_menu()


func _notification(what: int) -> void:
	if not _can_run:
		return
	if what == NOTIFICATION_VISIBILITY_CHANGED:
		_show_menu()
	elif _BackButton.is_pressed(self, what) and is_visible_in_tree():
		_go_back()


func _unhandled_input(event: InputEvent) -> void:
	if _can_run and is_visible_in_tree() and event.is_action_pressed(&"ui_cancel"):
		get_viewport().set_input_as_handled()
		_go_back()


func _get_configuration_warnings() -> PackedStringArray:
	return _Parts.get_warnings(self, ^"Card")


func _enter(state: _State) -> void:
	_state = state
	_rest.stop()
	%Menu.visible = state == _State.MENU
	%Run.visible = state != _State.MENU
	%Taps.is_listening = state == _State.TAPPING
	%Again.hide()
	%Accept.hide()
	if state != _State.TAPPING:
		_conductor.stop()


func _show_menu() -> void:
	_calibrator.cancel()
	_enter(_State.MENU)
	if is_visible_in_tree():
		%Sound.grab_focus()


func _show_offsets() -> void:
	%AudioOffset.text = RhythmWording.milliseconds(_calibrator.get_audio_offset())
	%InputOffset.text = RhythmWording.milliseconds(_calibrator.get_input_offset())


func _start(mode: int) -> void:
	_enter(_State.TAPPING)
	get_viewport().gui_release_focus()
	_message.text = _INSTRUCTIONS[mode]
	%Note.visible = mode != Calibrator.MODE_AUDIO
	_calibrator.mode = mode
	_calibrator.tap_count = _TEST_TAPS if mode == _TEST else tap_count
	_plot.begin(_calibrator.tap_count, mode == _TEST)
	_calibrator.start()
	if mode == _TEST:
		_conductor.play()


func _end(message: String, has_result: bool) -> void:
	_enter(_State.RESULT)
	_message.text = message
	%Note.hide()
	%Again.show()
	%Accept.visible = has_result
	%Accept.text = "Done" if _calibrator.mode == _TEST else "Use and test"
	%Again.disabled = true
	%Accept.disabled = true
	_rest.start()


func _go_back() -> void:
	if _state == _State.MENU:
		closed.emit()
	else:
		_show_menu()


# A measurement shows the whole lateness, and the test what the offsets leave of it.
func _to_shown(lateness: float) -> float:
	if _calibrator.mode != _TEST:
		return lateness
	return lateness - _calibrator.get_audio_offset() - _calibrator.get_input_offset()


func _on_tapped(lateness: float) -> void:
	_plot.add(_to_shown(lateness))


func _on_finished(lateness: float, spread: float) -> void:
	var mean: float = _to_shown(lateness)
	_plot.show_result(mean, spread)
	var summary: String = tr("Mean: %s") % RhythmWording.error(mean)
	_end("%s  (±%s)" % [summary, RhythmWording.milliseconds(spread)], true)


func _on_failed(reason: String) -> void:
	_end(reason, false)


# A measurement fails by itself, but a hidden one would wait for the song to go on.
func _on_conductor_paused() -> void:
	if _state == _State.TAPPING and _calibrator.mode == _TEST:
		_calibrator.cancel()
		_on_failed("The measurement was interrupted.")


func _on_rest_timeout() -> void:
	%Again.disabled = false
	%Accept.disabled = false
	(%Accept if %Accept.visible else %Again).grab_focus()


func _on_again_pressed() -> void:
	_start(_calibrator.mode)


func _on_accept_pressed() -> void:
	if _calibrator.mode == _TEST:
		_show_menu()
	else:
		_calibrator.apply()
		_start(_TEST)
