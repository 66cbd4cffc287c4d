extends RefCounted
## The songs that the player has put in their own folder, in any format that Rhythm reads.

const Song := preload("song.gd")

const FOLDER: String = "user://songs"
## A lane for each pitch would be more than anyone has fingers for.
const MIDI_LANES: int = 4

## The songs, in order of path.
var songs: Array[Song] = []
## Why each file that is not among them was refused.
var refusals: PackedStringArray = []

var _paths: PackedStringArray = RhythmChartFile.find(FOLDER)


func _init() -> void:
	var by_name: Dictionary[Array, Song] = {}
	for path: String in _paths:
		var file: RhythmChartFile = RhythmChartFile.open(path, 0, MIDI_LANES)
		if not file.get_problem().is_empty():
			refusals.append(file.get_problem().trim_prefix(FOLDER + "/"))
		for chart: RhythmChart in file.get_charts():
			# An osu! song is a file for each difficulty, and a folder may hold several songs.
			var is_part: bool = path.get_extension().to_lower() in ["osu", "rchart"]
			var key: Array[String] = [
				path.get_base_dir() if is_part else path, chart.title, chart.audio
			]
			if not by_name.has(key):
				by_name[key] = Song.new()
				by_name[key].folder = path.get_base_dir()
				by_name[key].file = path.get_file()
			by_name[key].charts.append(chart)
	songs = by_name.values()
	for song: Song in songs:
		song.sort_charts()


## Whether files have come or gone since the songs were read.
func is_stale() -> bool:
	return RhythmChartFile.find(FOLDER) != _paths


## Shows the folder in the system's file manager.
static func show_folder() -> void:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	OS.shell_show_in_file_manager(ProjectSettings.globalize_path(FOLDER))
