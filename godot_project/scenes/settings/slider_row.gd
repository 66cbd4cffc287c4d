extends HBoxContainer
## A named number, with a slider and, for fingers and small steps, a button at each end.

## The player moved it.
signal value_changed(value: float)

enum Unit { PERCENT, TIMES, MILLISECONDS }

const Wording := preload("res://scenes/shared/wording.gd")

const STEPS: Dictionary[Unit, float] = {
	Unit.PERCENT: 0.05, Unit.TIMES: 0.1, Unit.MILLISECONDS: 0.001
}

## The name to show.
@export var title: String
## How the value is written, and so its step. The value of milliseconds is in seconds.
@export var unit: Unit
## The entry of the settings that it changes, which also gives its range. May be empty.
@export var setting: String
## The least and the greatest value, if there is no [member setting].
@export var limits: PackedFloat64Array = [0.0, 1.0]

var _word: Callable

@onready var _slider: HSlider = $Slider
@onready var _figure: Label = $Figure


func _ready() -> void:
	$Title.text = title
	if setting:
		limits = Settings.RANGES[setting]
	_slider.step = STEPS[unit]
	_slider.min_value = limits[0]
	_slider.max_value = limits[1]
	show_value(Settings.get_value(setting) if setting else 0.0)
	_slider.value_changed.connect(_on_slider_value_changed)
	_slider.mouse_entered.connect(_slider.grab_focus)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		show_value(_slider.value)


## Makes it pick a whole number, which [param word] puts into words, in place of a [member unit].
func count_between(least: int, most: int, word: Callable) -> void:
	_word = word
	_slider.set_block_signals(true)
	_slider.step = 1.0
	_slider.max_value = most
	_slider.min_value = least
	_slider.set_block_signals(false)


## Moves the slider without a signal.
func show_value(value: float) -> void:
	_slider.set_value_no_signal(value)
	if _word.is_valid():
		_figure.text = _word.call(roundi(value))
		return
	match unit:
		Unit.PERCENT:
			_figure.text = "%d%%" % roundi(value * 100.0)
		Unit.TIMES:
			_figure.text = "×" + Wording.decimal(value)
		Unit.MILLISECONDS:
			_figure.text = Wording.milliseconds(value)


func _on_slider_value_changed(value: float) -> void:
	show_value(value)
	if setting:
		Settings.change(setting, value)
	value_changed.emit(value)


func _on_step_pressed(direction: int) -> void:
	_slider.value += direction * _slider.step


func _on_slider_focus_changed() -> void:
	$Title.modulate = get_theme_color(&"good", &"Palette") if _slider.has_focus() else Color.WHITE
	_figure.modulate = $Title.modulate
