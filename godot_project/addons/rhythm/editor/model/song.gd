@tool
extends RefCounted
## A chart's audio, which may be absent, and its analysis.

## The analysis has progressed or ended.
signal changed

const LEVELS: PackedStringArray = ["Easy", "Basic", "Advanced", "Expert", "Master"]

var stream: AudioStream
var length: float = 0.0
var analyzer := RhythmAnalyzer.new()
var progress: float = 0.0
## Whether there is a waveform, and notes can be generated.
var is_analyzed: bool = false
var has_beat: bool = false
var onsets := PackedFloat64Array()


func _init(audio: AudioStream = null) -> void:
	stream = audio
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
	return "The song is still being analysed." if analyzer.is_busy() else _get_failure()


## The start of a sound within [param reach] seconds of [param time], or else that time.
func pull_to_onset(time: float, reach: float) -> float:
	var next: int = onsets.bsearch(time)
	var nearest: float = time
	for index: int in range(maxi(next - 1, 0), mini(next + 1, onsets.size())):
		if absf(onsets[index] - time) <= reach:
			reach = absf(onsets[index] - time)
			nearest = onsets[index]
	return nearest


func _get_failure() -> String:
	return "" if is_analyzed else analyzer.get_problem()


func _on_progressed(share: float) -> void:
	progress = share
	changed.emit()


func _on_finished(outcome: int) -> void:
	has_beat = outcome == RhythmAnalyzer.OUTCOME_SUCCEEDED
	is_analyzed = has_beat or outcome == RhythmAnalyzer.OUTCOME_NO_STEADY_BEAT
	onsets = analyzer.get_onsets()
	progress = 1.0
	changed.emit()
