@tool
extends Node
## The commands that open, make, convert and save charts.

## A chart was made or opened by a command.
signal opened

const AudioMenu := preload("../audio_menu.gd")
const Desk := preload("../model/desk.gd")
const Document := preload("../model/document.gd")
const Library := preload("../model/library.gd")
const NewChartDialog := preload("../new_chart_dialog.gd")
const Transport := preload("../transport.gd")

## The charts of the song in hand.
var difficulties: Array[Document] = []
## The player that was last selected, which is given a chart that is made for it.
var player: ChartPlayer

var _desk: Desk
var _library: Library
var _transport: Transport
var _audio: String

@onready var _new_dialog: NewChartDialog = $NewChartDialog
@onready var _convert_dialog: ConfirmationDialog = $ConvertDialog


func set_up(desk: Desk, library: Library, transport: Transport) -> void:
	_desk = desk
	_library = library
	_transport = transport
	_library.added.connect(_on_document_added)
	_desk.edited.connect(_on_edited)


func open(document: Document) -> void:
	_transport.stop(true)
	document.look_at_disk()
	_audio = document.chart.audio
	if document not in difficulties or document.is_editable():
		difficulties = _library.get_difficulties(document)
	var has_audio: bool = document.draft.get_audio_problem().is_empty()
	_desk.show(document, _library.get_song(document.chart.get_stream() if has_audio else null))


func step_difficulty(steps: int) -> void:
	open(difficulties[posmod(difficulties.find(_desk.document) + steps, difficulties.size())])


func pick_audio() -> void:
	EditorInterface.popup_quick_open(ask_for_new_chart, [&"AudioStream"])


func ask_for_new_chart(audio_path: String) -> void:
	if audio_path.is_empty():
		return
	if audio_path.get_extension().to_lower() not in AudioMenu.EXTENSIONS:
		var reason: String = "A chart needs an .ogg, .mp3 or .wav file, not %s." % audio_path
		EditorInterface.get_editor_toaster().push_toast(reason, EditorToaster.SEVERITY_WARNING)
		return
	var stream: AudioStream = load(audio_path) as AudioStream
	if stream != null:
		_new_dialog.ask.call_deferred(_library.get_song(stream), null)


func new_difficulty() -> void:
	if _desk.document.is_editable():
		_new_dialog.ask(_desk.song, _desk.document.chart)
	else:
		_on_conversion_needed()


func inspect_chart() -> void:
	EditorInterface.inspect_object(_desk.document.chart, "", true)


func save() -> void:
	_library.save_all()


## Saves each chart of an imported file, or one that is built into a scene, as an editable file.
func save_as_rchart() -> void:
	var source: Document = _desk.document
	var stem: String = source.get_path().get_slice("::", 0).get_basename()
	var converted: RhythmChart = null
	for document: Document in difficulties:
		var saved: RhythmChart = _library.save_new(document.chart, stem if stem else "res://chart")
		if document == source:
			converted = saved
	# A pack's audio has been written beside them.
	EditorInterface.get_resource_filesystem().scan()
	_take_new(converted, source.chart)


func _take_new(chart: RhythmChart, replaced: RhythmChart) -> void:
	if chart == null:
		_desk.said.emit("The chart could not be saved. The Output panel says why.")
		return
	if is_instance_valid(player) and player.is_inside_tree() and player.chart == replaced:
		var undo: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
		undo.create_action("Set Chart", UndoRedo.MERGE_DISABLE, player)
		undo.add_do_property(player, &"chart", chart)
		undo.add_undo_property(player, &"chart", replaced)
		undo.commit_action()
	open(_library.open(chart))
	opened.emit()
	_desk.said.emit("Saved as %s." % chart.resource_path)


func _on_chart_made(chart: RhythmChart, audio_path: String) -> void:
	var stem: String = audio_path.get_basename()
	if audio_path.is_empty():
		var path: String = _desk.document.get_path()
		var name_source: String = chart.audio if chart.audio else path
		stem = path.get_base_dir().path_join(name_source.get_file().get_basename())
	_take_new(_library.save_new(chart, stem), null)
	if audio_path and not _desk.song.has_beat:
		_desk.said.emit("No steady beat was found. Play the song, and tap its tempo with T.")
	elif audio_path and _desk.song.get_doubts(_desk.draft):
		_desk.said.emit("The beat is doubtful where the timeline is tinted. U goes there.")


func _on_document_added(document: Document) -> void:
	document.conversion_needed.connect(_on_conversion_needed)
	document.restored.connect(_on_restored.bind(document.chart))


func _on_conversion_needed() -> void:
	if not _convert_dialog.visible:
		_convert_dialog.popup_centered()


# An undo is never out of sight.
func _on_restored(chart: RhythmChart) -> void:
	var document: Document = _library.find(chart)
	if document != _desk.document:
		open(document)
	var notes: PackedInt32Array = document.draft.get_selection()
	if notes.size() == 1 and not _transport.is_playing():
		_desk.revealed.emit(chart.get_note_time(notes[0]))


func _on_edited() -> void:
	if _desk.document.chart.audio != _audio:
		_audio = _desk.document.chart.audio
		open.call_deferred(_desk.document)
