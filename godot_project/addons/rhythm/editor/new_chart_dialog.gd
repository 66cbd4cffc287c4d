@tool
extends ConfirmationDialog
## Asks how to begin a chart, while its song is being analysed.

## The chart is not saved yet. [param audio_path] is empty for another difficulty of a song.
signal made(chart: RhythmChart, audio_path: String)

const Song := preload("model/song.gd")

const EMPTY: String = "No notes"
const COPY: String = "A copy of this chart"
const GENERATED: String = "Generated: "
const DEFAULT_BPM: float = 120.0

var _song: Song
var _model: RhythmChart
var _is_waiting: bool = false

@onready var _start: OptionButton = %Start
@onready var _name: LineEdit = %Name
@onready var _lanes: SpinBox = %Lanes
@onready var _progress: ProgressBar = %Progress
@onready var _finding: Label = %Finding


## With a [param model], the new chart is another difficulty on its grid.
func ask(song: Song, model: RhythmChart) -> void:
	_let_go()
	_song = song
	_model = model
	_song.changed.connect(_on_song_changed)
	title = "New Difficulty" if model else "New Chart from " + song.stream.resource_path.get_file()
	_start.clear()
	if model != null:
		_start.add_item(COPY)
		_lanes.value = model.lane_count
	_start.add_item(EMPTY)
	for level: String in Song.LEVELS if song.stream else PackedStringArray():
		_start.add_item(GENERATED + level)
	_start.select(0 if model else 2)
	_name.clear()
	_on_start_selected(_start.selected)
	_on_song_changed()
	popup_centered(Vector2i(Vector2(380, 0) * EditorInterface.get_editor_scale()))
	get_ok_button().grab_focus()


func _get_level() -> String:
	return _start.text.trim_prefix(GENERATED) if _start.text.begins_with(GENERATED) else ""


func _make() -> RhythmChart:
	var lanes: int = int(_lanes.value)
	var chart: RhythmChart = _model.duplicate() if _model else _make_first(lanes)
	var draft := RhythmChartDraft.new()
	draft.open(chart)
	if _start.text != COPY:
		draft.fill(RhythmChart.create(lanes, DEFAULT_BPM), -INF, INF)
		chart.lane_count = lanes
	var has_grid: bool = _song.has_beat or _model != null
	if _get_level() and _song.is_analyzed and has_grid:
		draft.fill(_song.analyzer.generate_for(chart, _get_level().to_lower()), -INF, INF)
	var typed: String = _name.text.strip_edges()
	chart.difficulty = typed if typed else _name.placeholder_text
	return chart


func _make_first(lanes: int) -> RhythmChart:
	var chart: RhythmChart = RhythmChart.create(lanes, DEFAULT_BPM)
	if _song.has_beat:
		chart = _song.analyzer.create_chart(lanes)
	chart.audio = _song.stream.resource_path
	chart.title = chart.audio.get_file().get_basename().capitalize()
	return chart


func _let_go() -> void:
	if _song != null:
		_song.changed.disconnect(_on_song_changed)
	_song = null
	_model = null
	_is_waiting = false


func _on_start_selected(_index: int) -> void:
	_lanes.editable = _start.text != COPY
	_name.placeholder_text = _get_level() if _get_level() else "Normal"
	if _start.text == COPY:
		_name.placeholder_text = (_model.difficulty + " Copy").strip_edges()


func _on_song_changed() -> void:
	var is_busy: bool = _song.analyzer.is_busy()
	_progress.value = _song.progress if is_busy else 1.0
	get_ok_button().disabled = _is_waiting
	_finding.text = "Analysing the song..." if is_busy else _song.analyzer.get_problem()
	if _song.has_beat:
		_finding.text = "Detected %s." % _song.describe_tempo("detected")
	if _is_waiting and not is_busy:
		var audio_path: String = "" if _model else _song.stream.resource_path
		var chart: RhythmChart = _make()
		hide()
		_let_go()
		made.emit(chart, audio_path)


func _on_confirmed() -> void:
	_lanes.apply()
	_is_waiting = true
	_on_song_changed()
