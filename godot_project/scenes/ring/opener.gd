extends VBoxContainer
## Takes a song from the system's dialog or a drop, and shows how its analysis goes.

## A song is ready to play.
signal opened(path: String, analyzer: RhythmAnalyzer)
## An analysis began or ended.
signal busy_changed

const Device := preload("res://scenes/shared/device.gd")

const CACHE_FOLDER: String = "user://analyses"

var _analyzer: RhythmAnalyzer


func _ready() -> void:
	var music: String = OS.get_system_dir(OS.SYSTEM_DIR_MUSIC)
	if DirAccess.dir_exists_absolute(music):
		%Dialog.current_dir = music
	if Device.is_phone:
		%Hint.text = "MP3, Ogg, FLAC, WAV or AAC."
	get_window().files_dropped.connect(_on_files_dropped)


func _exit_tree() -> void:
	_abandon()


## Analyses a file, in place of any that is under way.
func open(path: String) -> void:
	_abandon()
	# Each song has its own analyzer, so one that fails leaves the last good one playable.
	_analyzer = RhythmAnalyzer.new()
	_analyzer.cache_folder = CACHE_FOLDER
	_analyzer.progressed.connect(%Progress.set_value)
	_analyzer.finished.connect(_on_finished.bind(path))
	_analyzer.analyze_file(path)
	%Progress.value = 0.0
	_show(%Busy)


## Whether an analysis is under way.
func is_busy() -> bool:
	return _analyzer != null


## Stops the analysis.
func cancel() -> void:
	_abandon()
	_show(%Hint)


func _abandon() -> void:
	if is_busy():
		_analyzer.finished.disconnect(_on_finished)
		_analyzer.cancel()
		_analyzer = null


func _show(state: Control) -> void:
	if %Cancel.has_focus():
		%Choose.grab_focus()
	for other: Control in [%Hint, %Busy, %Problem]:
		other.visible = other == state
	busy_changed.emit()


func _on_finished(outcome: int, path: String) -> void:
	var analyzer: RhythmAnalyzer = _analyzer
	_analyzer = null
	if outcome == RhythmAnalyzer.OUTCOME_SUCCEEDED:
		_show(%Hint)
		opened.emit(path, analyzer)
		return
	if outcome == RhythmAnalyzer.OUTCOME_NO_STEADY_BEAT:
		%Headline.text = "That song has no steady beat. Try another."
	else:
		%Headline.text = "That file could not be read. Try another."
	%Cause.text = analyzer.get_problem()
	_show(%Problem)


func _on_choose_pressed() -> void:
	%Dialog.popup_centered_ratio(0.85)


func _on_files_dropped(paths: PackedStringArray) -> void:
	%Dialog.hide()
	open(paths[0])
