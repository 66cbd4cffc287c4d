extends "song.gd"
## One of the player's own songs. It holds its charts only while it is open.

const LIBRARY: String = "user://songs"
## A lane for each pitch would be more than anyone has fingers for.
const MIDI_LANES: int = 4

## For each of its files, which of the charts there are its own.
var parts: Dictionary[String, Array] = {}

var _imported: Array[RhythmChart] = []
var _title: String
var _artist: String
var _duration: float = 0.0


## Reads one of the player's files. Any thread may call it.
static func read(path: String) -> RhythmChartFile:
	return RhythmChartFile.open(path, 0, MIDI_LANES, "", LIBRARY, true, true)


## The little that a list needs of a chart.
static func summarize(chart: RhythmChart) -> Dictionary:
	return {
		title = chart.title,
		artist = chart.artist,
		audio = chart.audio,
		duration = chart.get_duration(),
	}


## Adds the chart that has this [param index] in the file at [param path].
func add(path: String, index: int, summary: Dictionary) -> void:
	if parts.is_empty():
		folder = path.get_base_dir()
		audio = summary.audio
		_title = summary.title if summary.title else path.get_file().get_basename()
		_artist = summary.artist
	_duration = maxf(_duration, summary.duration)
	parts.get_or_add(path, []).append(index)


func open() -> bool:
	if charts.is_empty():
		warnings.clear()
		for path: String in parts:
			var file: RhythmChartFile = read(path)
			var all: Array[RhythmChart] = file.get_charts()
			warnings.append_array(file.get_warnings())
			for index: int in parts[path]:
				charts.append_array(all.slice(index, index + 1))
			if path.get_extension().to_lower() != "rchart":
				_imported.append_array(all.filter(charts.has))
		sort_charts()
	return not charts.is_empty()


func close() -> void:
	charts.clear()
	_imported.clear()


func is_imported(chart: RhythmChart) -> bool:
	return chart in _imported


func get_title() -> String:
	return _title


func get_artist() -> String:
	return _artist


func get_duration() -> float:
	return _duration
