extends RefCounted
## The songs that were opened before, so that they need not be looked for again.

const Device := preload("res://scenes/shared/device.gd")

const PATH: String = "user://ring_songs.json"
const VERSION: int = 1
const MOST_SONGS: int = 30

## Each has its [code]path[/code] and [code]title[/code]. The latest is first.
var songs: Array = []

var _file: RhythmSaveFile = RhythmSaveFile.open(PATH, VERSION)


func _init() -> void:
	songs = _file.read(_find_fault).get("songs", [])


## Puts a song first.
func add(path: String, title: String) -> void:
	var others: Array = songs.filter(func(song: Dictionary) -> bool: return song["path"] != path)
	songs = [{"path": path, "title": title}] + others.slice(0, MOST_SONGS - 1)
	Device.keep_access(path, true)
	for dropped: Dictionary in others.slice(MOST_SONGS - 1):
		Device.keep_access(dropped["path"], false)
	_file.write({"songs": songs})


func _find_fault(values: Dictionary) -> String:
	if values.get("songs") is Array and values["songs"].all(_is_song):
		return ""
	return '"songs" must be a list of paths and titles'


func _is_song(value: Variant) -> bool:
	return value is Dictionary and value.get("path") is String and value.get("title") is String
