extends RefCounted
## A piece of music with its charts, one for each difficulty.

const Song := preload("song.gd")

const FOLDER: String = "res://songs"
const PRACTICE_SEED: int = 2024
## The game's own words. Any other difficulty is its author's text, and is shown as written.
const USUAL_DIFFICULTIES: PackedStringArray = ["Easy", "Normal", "Hard", "Expert"]

## The charts, by lanes and then from the fewest notes to the most. An open song has some.
var charts: Array[RhythmChart] = []
## The folder that the charts are in. The practice song has none.
var folder: String = ""
## The name of its audio, which tells apart two songs of one title and folder.
var audio: String = ""
## What was left out or changed as its charts were read.
var warnings: PackedStringArray = []


## The game's own songs, and then the practice song.
static func list() -> Array[Song]:
	var songs: Array[Song] = find_all(FOLDER)
	songs.append(practice())
	return songs


## The songs in [param root] and the folders under it, one to a folder, in order of name.
static func find_all(root: String) -> Array[Song]:
	var songs: Array[Song] = []
	var song: Song = Song.new()
	song.folder = root
	# Unlike DirAccess, this gives the same names in an exported game.
	var entries: PackedStringArray = ResourceLoader.list_directory(root)
	entries.sort()
	for entry: String in entries:
		if entry.ends_with("/"):
			songs.append_array(find_all(root.path_join(entry.trim_suffix("/"))))
		elif entry.get_extension().to_lower() == "rchart":
			var chart: RhythmChart = load(root.path_join(entry))
			if chart != null:
				song.charts.append(chart)
	song.sort_charts()
	if not song.charts.is_empty():
		songs.push_front(song)
	return songs


## The song that needs no audio file.
static func practice() -> Song:
	var song: Song = Song.new()
	song.charts.append(RhythmChart.from_seed(PRACTICE_SEED))
	return song


## Makes sure that the charts have been read, and gives whether there are any.
func open() -> bool:
	return true


## Lets go of the charts and their audio, if [method open] can bring them back.
func close() -> void:
	pass


## Puts the charts in their order.
func sort_charts() -> void:
	charts.sort_custom(_is_easier)


## Whether [param other] is this song, even if it was read at another time.
func is_same(other: Song) -> bool:
	return audio == other.audio and folder == other.folder and get_title() == other.get_title()


## Whether this is the song that needs no audio file.
func is_practice() -> bool:
	return folder.is_empty()


## Whether one of the charts was read from another game's file.
func is_imported(_chart: RhythmChart) -> bool:
	return false


## The name to show.
func get_title() -> String:
	if is_practice():
		return tr("Practice")
	return folder.get_file() if charts[0].title.is_empty() else charts[0].title


## The line to show under the name.
func get_artist() -> String:
	return tr("Clicks and four tones") if is_practice() else charts[0].artist


## The seconds until the last note.
func get_duration() -> float:
	return charts[-1].get_duration()


## The name to show for one of the charts.
func get_difficulty(chart: RhythmChart) -> String:
	if is_practice():
		return tr("Easy")
	if chart.difficulty.is_empty():
		var stem: String = chart.resource_path.get_file().get_basename()
		return str(charts.find(chart) + 1) if stem.is_empty() else stem
	var usual: String = chart.difficulty.capitalize()
	return tr(usual) if usual in USUAL_DIFFICULTIES else chart.difficulty


static func _is_easier(a: RhythmChart, b: RhythmChart) -> bool:
	if a.lane_count != b.lane_count:
		return a.lane_count < b.lane_count
	return a.get_note_count() < b.get_note_count()
