extends Node
## Lists the songs in the player's own folder, on a thread of its own.

## [member songs] and [member refusals] have been made.
signal listed
## Files have come or gone since the songs were listed.
signal outdated

const PlayerSong := preload("player_song.gd")
const Song := preload("song.gd")

const FOLDER: String = PlayerSong.LIBRARY
## The endings of the formats in which a song is a file for each difficulty.
const PARTS: PackedStringArray = ["rchart", "osu", "qua", "bms", "bme", "bml", "pms", "json", "fnf"]
## A file's date is in whole seconds, so one that is newer than this could change unnoticed.
const SETTLED_SECONDS: int = 2

## What each file held when it was last read, so that coming back from a game reads none again.
static var _known: Dictionary[String, Dictionary] = {}

## The songs, in order of path.
var songs: Array[Song] = []
## Why each file that is not among them was refused.
var refusals: PackedStringArray = []

var _paths: PackedStringArray = []
var _thread: Thread = Thread.new()
var _on_done: Callable

# The mutex guards the rest, which both threads use.
var _mutex: Mutex = Mutex.new()
var _progress: Vector2i = Vector2i.ZERO
var _is_cancelled: bool = false


func _process(_delta: float) -> void:
	_collect()


func _exit_tree() -> void:
	_mutex.lock()
	_is_cancelled = true
	_mutex.unlock()
	if is_busy():
		_thread.wait_to_finish()


## Begins to list the songs. A list that is made within [param patience] seconds comes at once.
func list(patience: float = 0.0) -> void:
	_start(_read_all, _take_list)
	var deadline: float = Time.get_ticks_msec() + patience * 1000.0
	while _thread.is_alive() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(1)
	_collect()


## Looks whether files have come or gone, and emits [signal outdated] if so.
func look_for_changes() -> void:
	_start(_find_paths, _compare_paths)


## Whether the thread is at work.
func is_busy() -> bool:
	return _thread.is_started()


## The number of files that have been read, and the number that there are.
func get_progress() -> Vector2i:
	_mutex.lock()
	var progress: Vector2i = _progress
	_mutex.unlock()
	return progress


## Shows the folder in the system's file manager.
static func show_folder() -> void:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	OS.shell_show_in_file_manager(ProjectSettings.globalize_path(FOLDER))


func _start(work: Callable, on_done: Callable) -> void:
	if not is_busy():
		_on_done = on_done
		_thread.start(work)


func _collect() -> void:
	if is_busy() and not _thread.is_alive():
		_on_done.call(_thread.wait_to_finish())


func _take_list(found: Dictionary) -> void:
	_paths = found.paths
	songs.assign(found.songs.values())
	refusals = PackedStringArray(found.refusals)
	listed.emit()


func _compare_paths(paths: PackedStringArray) -> void:
	if paths != _paths:
		outdated.emit()


func _find_paths() -> PackedStringArray:
	return RhythmChartFile.find(FOLDER)


func _read_all() -> Dictionary:
	var paths: PackedStringArray = _find_paths()
	var found: Dictionary = {paths = paths, songs = {}, refusals = []}
	for done: int in paths.size():
		if not _report_progress(done, paths.size()):
			break
		var path: String = paths[done]
		var contents: Dictionary = _read(path)
		if contents.problem:
			found.refusals.append(contents.problem.trim_prefix(FOLDER + "/"))
		# A folder may hold several songs.
		var is_part: bool = path.get_extension().to_lower() in PARTS
		for index: int in contents.charts.size():
			var chart: Dictionary = contents.charts[index]
			var key: Array = [path.get_base_dir() if is_part else path, chart.title, chart.audio]
			if not found.songs.has(key):
				found.songs[key] = PlayerSong.new()
			found.songs[key].add(path, index, chart)
	return found


# Gives whether to go on.
func _report_progress(done: int, total: int) -> bool:
	_mutex.lock()
	_progress = Vector2i(done, total)
	var is_wanted: bool = not _is_cancelled
	_mutex.unlock()
	return is_wanted


static func _read(path: String) -> Dictionary:
	var modified: int = FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0
	if _known.has(path) and _known[path].modified == modified:
		return _known[path]
	var file: RhythmChartFile = PlayerSong.read(path)
	var charts: Array = Array(file.get_charts()).map(PlayerSong.summarize)
	var contents: Dictionary = {modified = modified, problem = file.get_problem(), charts = charts}
	if Time.get_unix_time_from_system() - modified > SETTLED_SECONDS:
		_known[path] = contents
	return contents
