@tool
extends HBoxContainer
## Under the timeline: where the cursor is, what was last said, the snap and the tempo.

## A tempo was typed.
signal bpm_entered(bpm: float)

const DecimalComma := preload("decimal_comma.gd")
const Desk := preload("../model/desk.gd")
const Figures := preload("../figures.gd")

const HINTS: PackedStringArray = [
	"Click to add a note, drag for a hold, right-click to delete. Shift and drag selects.",
	"Drag a box to select. Ctrl adds to it.",
	"Drag the grid. With Shift, stretch its tempo.",
]

var _desk: Desk
var _message: String = ""

@onready var _position: Label = %Position
@onready var _said: Label = %Said
@onready var _progress: ProgressBar = %Progress
@onready var _snap: OptionButton = %Snap
@onready var _bpm: SpinBox = %Bpm
@onready var _keep: OptionButton = %Keep
@onready var _timer: Timer = $Timer


func set_up(desk: Desk) -> void:
	_desk = desk
	for parts: int in RhythmChartDraft.get_divisions():
		_snap.add_item("Snap 1/%d beat" % parts if parts > 1 else "Snap 1 beat", parts)
	_snap.add_item("Snap off", 0)
	DecimalComma.accept(_bpm.get_line_edit())
	for control: Control in [_position, _progress, _bpm]:
		control.custom_minimum_size *= EditorInterface.get_editor_scale()
	desk.changed.connect(_refresh)
	desk.said.connect(_say)


func _refresh() -> void:
	if _desk.document == null:
		return
	var time: float = _desk.get_time()
	var beat: float = _desk.cursor if is_nan(_desk.playhead) else floorf(_desk.get_beat())
	_position.text = _desk.describe(beat)
	_position.tooltip_text = "%.3f s, beat %s of the chart" % [time, Figures.write(beat)]
	_said.text = _message if _message else HINTS[_desk.mouse_tool]
	_said.tooltip_text = _said.text
	_said.modulate.a = 1.0 if _message else 0.55
	_progress.visible = _desk.song.analyzer.is_busy()
	_progress.value = _desk.song.progress
	_snap.select(_snap.get_item_index(_desk.snap))
	_keep.select(int(_desk.keeps_times))
	var bpm: float = _desk.draft.get_bpm(_desk.get_beat())
	if absf(bpm - _bpm.value) >= _bpm.step / 2.0:
		_bpm.set_value_no_signal(bpm)


func _say(text: String) -> void:
	_message = text
	_timer.start()
	_refresh()


func _on_timeout() -> void:
	_message = ""
	_refresh()


func _on_snap_selected(index: int) -> void:
	_desk.snap = _snap.get_item_id(index)


func _on_keep_selected(index: int) -> void:
	_desk.keeps_times = index == 1


func _on_bpm_changed(bpm: float) -> void:
	bpm_entered.emit(bpm)
	_refresh()
