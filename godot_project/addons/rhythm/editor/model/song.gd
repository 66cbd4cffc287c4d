@tool
extends RefCounted
## A chart's audio, which may be absent, and its analysis.

## The analysis has progressed or ended.
signal changed

const Figures := preload("../figures.gd")
const Pins := preload("pins.gd")

const LEVELS: PackedStringArray = ["Easy", "Basic", "Advanced", "Expert", "Master"]
## A quieter song is not drawn any larger.
const QUIETEST_PEAK: float = 0.1
## A chart's beat within this many seconds of a detected one is taken to be that one.
const SAME_BEAT: float = 0.04

var stream: AudioStream
var length: float = 0.0
var analyzer := RhythmAnalyzer.new()
var progress: float = 0.0
## Whether there is a waveform, and notes can be generated.
var is_analyzed: bool = false
var has_beat: bool = false
## The height of the waveform where it is loudest.
var peak: float = 1.0
var onsets := PackedFloat64Array()
var pins := Pins.new()

var _doubtful: Array[Dictionary] = []


func _init(audio: AudioStream = null) -> void:
	stream = audio
	analyzer.style = "keys"
	if stream == null:
		return
	length = stream.get_length()
	var folder: String = EditorInterface.get_editor_paths().get_project_settings_dir()
	analyzer.cache_folder = folder.path_join("rhythm_analyses")
	analyzer.progressed.connect(_on_progressed)
	analyzer.finished.connect(_on_finished)
	analyzer.analyze_stream(stream)


## Why the analysis cannot be used, or nothing if it can.
func get_obstacle() -> String:
	if stream == null:
		return "This needs audio. Set the chart's Audio in the inspector."
	if analyzer.is_busy():
		return "The song is still being analysed."
	return "" if is_analyzed else analyzer.get_problem()


## An empty chart on the grid of a kind of [method RhythmAnalyzer.get_readings], or null.
func make_grid(kind: String) -> RhythmChart:
	var index: int = analyzer.get_readings().find_custom(
		func(reading: Dictionary) -> bool: return reading.kind == kind
	)
	if index < 0:
		return null
	analyzer.choose_reading(index)
	var grid: RhythmChart = analyzer.create_chart(1)
	analyzer.choose_reading(0)
	return grid


## Such as "128 BPM" or "112 to 128 BPM", or nothing if there is no reading of this kind.
func describe_tempo(kind: String) -> String:
	var grid: RhythmChart = make_grid(kind)
	if grid == null:
		return ""
	var draft := RhythmChartDraft.new()
	draft.open(grid)
	var tempos: Array = draft.get_marks(-INF, INF, 0.0).map(
		func(mark: Dictionary) -> float: return draft.get_bpm(mark.beat)
	)
	var slowest: String = Figures.write(tempos.min(), 1)
	var fastest: String = Figures.write(tempos.max(), 1)
	return "%s BPM" % fastest if slowest == fastest else "%s to %s BPM" % [slowest, fastest]


## Fits the detected beat again through the pins. Returns why it cannot, or nothing.
func refit() -> String:
	var reason: String = analyzer.pin_beats(pins.get_times(false), pins.get_times(true))
	_read_beat()
	changed.emit()
	return reason


## Where the detected beat is doubtful and [param draft] follows it: a start in x and an end in y.
func get_doubts(draft: RhythmChartDraft) -> PackedVector2Array:
	# Half beats count, so that halving the tempo does not hide a doubt.
	var is_followed := func(time: float) -> bool:
		var nearest: float = draft.beat_to_time(snappedf(draft.time_to_beat(time), 0.5))
		return time == 0.0 or absf(nearest - time) < SAME_BEAT
	var doubts := PackedVector2Array()
	for stretch: Dictionary in _doubtful:
		if not (is_followed.call(stretch.start) and is_followed.call(stretch.end)):
			continue
		if doubts and is_equal_approx(doubts[-1].y, stretch.start):
			doubts[-1].y = stretch.end
		else:
			doubts.append(Vector2(stretch.start, stretch.end))
	return doubts


## The start of a sound within [param reach] seconds of [param time], or else that time.
func pull_to_onset(time: float, reach: float) -> float:
	var next: int = onsets.bsearch(time)
	var nearest: float = time
	for index: int in range(maxi(next - 1, 0), mini(next + 1, onsets.size())):
		if absf(onsets[index] - time) <= reach:
			reach = absf(onsets[index] - time)
			nearest = onsets[index]
	return nearest


func _read_beat() -> void:
	has_beat = analyzer.get_bpm() > 0.0
	_doubtful = analyzer.get_stretches().filter(func(it: Dictionary) -> bool: return it.is_doubtful)


func _on_progressed(share: float) -> void:
	progress = share
	changed.emit()


func _on_finished(outcome: int) -> void:
	_read_beat()
	is_analyzed = has_beat or outcome == RhythmAnalyzer.OUTCOME_NO_STEADY_BEAT
	onsets = analyzer.get_onsets()
	if is_analyzed:
		var extremes: Vector2 = analyzer.get_waveform(0.0, length, 1)[0].abs()
		peak = maxf(maxf(extremes.x, extremes.y), QUIETEST_PEAK)
	progress = 1.0
	changed.emit()
