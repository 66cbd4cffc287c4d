@tool
extends RefCounted
## The charts that have been opened, their songs, and the files beside them.

## A chart has been opened for the first time.
signal added(document: Document)

const Document := preload("document.gd")
const Song := preload("song.gd")

var _documents: Dictionary[RhythmChart, Document] = {}
## Only the last is kept, since an analysis is large and the disk has a copy.
var _song: Song


## The document of a chart, if it has been opened.
func find(chart: RhythmChart) -> Document:
	return _documents.get(chart) if chart != null else null


func open(chart: RhythmChart, source_path: String = "") -> Document:
	if not _documents.has(chart):
		_documents[chart] = Document.new(chart, source_path)
		added.emit(_documents[chart])
	return _documents[chart]


func get_song(stream: AudioStream) -> Song:
	if _song == null or _song.stream != stream or stream and _song.length != stream.get_length():
		_song = Song.new(stream)
	return _song


## The charts of the same song, the sparsest first: the other [code].rchart[/code] files of its
## folder that name its audio, or all those of an imported file.
func get_difficulties(document: Document) -> Array[Document]:
	var found: Array[Document] = [document]
	var path: String = document.get_path()
	if document.is_editable():
		for file: String in DirAccess.get_files_at(path.get_base_dir()):
			var other: String = path.get_base_dir().path_join(file)
			if other != path and _is_same_song(other, document.chart):
				found.append(open(load(other)))
	else:
		var charts: Array[RhythmChart] = RhythmChartFile.open(path).get_charts()
		for chart: RhythmChart in charts:
			if charts.size() > 1 and chart.difficulty != document.chart.difficulty:
				found.append(open(chart, path))
	found.sort_custom(_is_easier)
	return found


## Saves a chart under a free name made of [param stem] and its difficulty, and loads it from there.
func save_new(chart: RhythmChart, stem: String) -> RhythmChart:
	var suffix: String = chart.difficulty.to_lower().validate_filename().replace(" ", "-").left(40)
	var path: String = RhythmChartDraft.get_free_path(stem + "-" + suffix if suffix else stem)
	if ResourceSaver.save(chart, path) != OK:
		return null
	EditorInterface.get_resource_filesystem().update_file(path)
	return load(path)


func get_unsaved() -> Array[Document]:
	var unsaved: Array[Document] = []
	unsaved.assign(_documents.values().filter(func(it: Document) -> bool: return it.is_unsaved()))
	return unsaved


## Saves every unsaved chart. One whose file has changed too is saved beside it, so both survive.
func save_all() -> void:
	look_at_disk()
	for document: Document in get_unsaved():
		if not document.has_conflict:
			document.save()
		elif document.has_edits_to_rescue():
			_rescue(document)


## Lets Godot's own saving take the unsaved charts, or keeps them from it.
func offer_to_godot(are_offered: bool) -> void:
	for document: Document in _documents.values():
		document.offer_to_godot(are_offered)


func note_saved(resource: Resource) -> void:
	var document: Document = find(resource as RhythmChart)
	if document != null:
		document.note_if_saved()


func look_at_disk() -> void:
	for document: Document in _documents.values():
		document.look_at_disk()


func close() -> void:
	for document: Document in _documents.values():
		if document.has_conflict and document.is_unsaved() and document.has_edits_to_rescue():
			_rescue(document)
		document.close()
	_documents.clear()
	_song = null


func _rescue(document: Document) -> void:
	var path: String = RhythmChartDraft.get_free_path(
		document.get_path().get_basename() + "-unsaved"
	)
	if ResourceSaver.save(document.chart.duplicate(), path) == OK:
		document.note_rescued()
		var news: String = "%s has changed on disk, so your edits were saved as %s."
		push_warning(news % [document.get_path(), path.get_file()])


# Read first without load(), which would log each broken file of the folder.
func _is_same_song(path: String, chart: RhythmChart) -> bool:
	if path.get_extension().to_lower() != "rchart":
		return false
	var file: RhythmChartFile = RhythmChartFile.open(path)
	if file.get_problem():
		return false
	var other: RhythmChart = file.get_charts()[0]
	if chart.audio.is_empty():
		return other.audio.is_empty() and other.title == chart.title and chart.title != ""
	return _locate(other.audio, path) == _locate(chart.audio, path)


func _locate(audio: String, chart_path: String) -> String:
	var folder: String = "" if audio.is_absolute_path() else chart_path.get_base_dir()
	return folder.path_join(audio).simplify_path()


func _is_easier(first: Document, second: Document) -> bool:
	var difference: int = first.chart.get_note_count() - second.chart.get_note_count()
	return difference < 0 if difference != 0 else first.get_path() < second.get_path()
