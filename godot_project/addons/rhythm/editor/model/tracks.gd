@tool
extends RefCounted
## A chart's audio and its stems, each with its analysis, and which of them are heard.

## An analysis has progressed, or a switch was turned.
signal changed

const Song := preload("song.gd")

## The name of the chart's own audio among its stems.
const MAIN: String = "(song)"

var names := PackedStringArray()
var songs: Array[Song] = []

var _main: Song
var _source: Array = []
var _muted: Dictionary[String, bool] = {}
var _soloed: Dictionary[String, bool] = {}


## Loads the stems, unless they are those that it has.
func follow(chart: RhythmChart, main: Song) -> void:
	var source: Array = [chart.stems, chart.resource_path.get_base_dir()]
	if main == _main and source == _source:
		return
	_main = main
	_source = source
	_muted.clear()
	_soloed.clear()
	names.clear()
	songs.clear()
	if main.stream != null:
		names.append(MAIN)
		songs.append(main)
	var streams: Dictionary = chart.get_stem_streams()
	for stem: String in streams:
		names.append(stem)
		songs.append(Song.new(streams[stem]))
		songs[-1].changed.connect(_on_song_changed)


func has_stems() -> bool:
	return songs.size() > songs.count(_main)


func is_on(track: int, is_solo: bool) -> bool:
	return (_soloed if is_solo else _muted).has(names[track])


## Turns a track's switch for solo, or else for mute.
func toggle(track: int, is_solo: bool) -> void:
	var switches: Dictionary[String, bool] = _soloed if is_solo else _muted
	if not switches.erase(names[track]):
		switches[names[track]] = true
	changed.emit()


func is_heard(track: int) -> bool:
	return not is_on(track, false) if _soloed.is_empty() else is_on(track, true)


func _on_song_changed() -> void:
	changed.emit()
