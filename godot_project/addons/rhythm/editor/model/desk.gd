@tool
extends RefCounted
## What every part of the editor looks at: the chart in hand, the cursor and what is selected.

## Something that is drawn has changed.
signal changed
## The chart has changed, or another has been opened.
signal edited
## The designer has selected something.
signal selected
## The cursor was put somewhere.
signal moved
## A song time should be brought into view.
signal revealed(time: float)
## The designer has clicked to put a pin at a song time, or to take one away.
signal pinned(time: float, is_bar_line: bool)
## There is something to tell the designer.
signal said(text: String)

enum Tool { DRAW, SELECT, GRID }

const Document := preload("document.gd")
const Figures := preload("../figures.gd")
const Song := preload("song.gd")
const Tracks := preload("tracks.gd")

## Far beyond any beat.
const FAR: float = 2e9
## The song time that is shown for a chart with no audio and few notes.
const SHORTEST: float = 60.0
const SAME_BEAT: float = 1e-6
## The draft takes cues that are closer than this to be on one beat.
const SAME_CUE: float = 1e-3

var document: Document
var draft: RhythmChartDraft
var song := Song.new()
## The rules of the open level's Judge, or null.
var rules: RhythmRules
## Those of the rules, as [method read_kinds] last found them.
var kinds: Array[RhythmNoteKind] = []
var tracks := Tracks.new()
## In beats.
var cursor: float = 0.0
var lane: int = 0
## The song time being heard, or NAN.
var playhead: float = NAN
## The two ends of the selected beats, in either order. They are equal if none are.
var anchor: float = 0.0
var reach: float = 0.0
## The selected marker, as [method RhythmChartDraft.get_marks] gives it, if any.
var mark: Dictionary = {}
var mouse_tool: Tool = Tool.DRAW
var snap: int = 4:
	set(value):
		snap = value
		_apply_options()
## The kind that new notes take.
var kind: StringName = &"":
	set(value):
		kind = value
		_apply_options()
var keeps_times: bool = false:
	set(value):
		keeps_times = value
		_apply_options()


func _init() -> void:
	tracks.changed.connect(_on_song_changed)


## Turns to another chart. The cursor keeps its time if the song is the same.
func show(shown: Document, audio: Song) -> void:
	var time: float = get_time() if document != null and audio == song else NAN
	if document != null:
		document.finish()
		document.changed.disconnect(_on_document_changed)
		document.refused.disconnect(_on_refused)
		document.lost.disconnect(tell)
		song.changed.disconnect(_on_song_changed)
	document = shown
	draft = document.draft
	song = audio
	document.changed.connect(_on_document_changed)
	document.refused.connect(_on_refused)
	document.lost.connect(tell)
	song.changed.connect(_on_song_changed)
	_apply_options()
	cursor = 0.0 if is_nan(time) else draft.snap_beat(draft.time_to_beat(time))
	mark = {}
	anchor = reach
	_on_document_changed()
	revealed.emit(get_time())


## Where the next thing goes: the cursor, or the line nearest to what is being heard.
func get_beat() -> float:
	return cursor if is_nan(playhead) else draft.snap_beat(draft.time_to_beat(playhead))


func get_time() -> float:
	return draft.beat_to_time(cursor) if is_nan(playhead) else playhead


func get_start() -> float:
	var first: float = document.chart.get_note_time(0) if document.chart.get_note_count() else 0.0
	return minf(minf(first, draft.beat_to_time(0.0)), 0.0)


func get_end() -> float:
	var last: float = draft.beat_to_time(draft.get_last_beat())
	return maxf(song.length, last) if song.stream != null else maxf(SHORTEST, last + SHORTEST / 4)


func move_to(beat: float, scrolls: bool = true) -> void:
	var first: float = floorf(draft.time_to_beat(get_start()))
	cursor = clampf(beat, first, ceilf(draft.time_to_beat(get_end())))
	moved.emit()
	if scrolls:
		revealed.emit(get_time())
	changed.emit()


func has_range() -> bool:
	return anchor != reach


## The first and the last of the selected beats.
func get_range() -> PackedFloat64Array:
	return [minf(anchor, reach), maxf(anchor, reach)]


## Selects notes, and the beats between two if they differ.
func select(notes: PackedInt32Array, from: float = 0.0, to: float = 0.0) -> void:
	draft.select(notes)
	anchor = from
	reach = to
	mark = {}
	selected.emit()
	changed.emit()


func toggle_selected(note: int) -> void:
	var notes: PackedInt32Array = draft.get_selection()
	if note in notes:
		notes.remove_at(notes.find(note))
	else:
		notes.append(note)
	select(notes)


## Selects the beats between two, with their cues and their notes in every lane.
func select_range(from: float, to: float) -> void:
	var last_lane: int = document.chart.lane_count - 1
	select(draft.find_notes(minf(from, to), maxf(from, to), 0, last_lane), from, to)
	draft.select_cues(minf(from, to), maxf(from, to), draft.get_cue_names())


## Selects the marker that is most like [param wanted] on its beat, if there is one.
func select_mark(wanted: Dictionary) -> void:
	draft.select([])
	mark = _find_mark(wanted)
	if mark.get("type") == "cue":
		draft.select_cues(mark.beat, mark.beat + 2.0 * SAME_CUE, [mark.name])
	selected.emit()
	changed.emit()


func is_cue_selected(cue: Dictionary) -> bool:
	return {"mark": cue, "is_selected": true} in draft.get_cues(cue.beat, cue.beat, 0.0)


func read_kinds() -> void:
	var listed: Array = rules.kinds if rules != null else []
	kinds.assign(listed.filter(func(it: RhythmNoteKind) -> bool: return it != null and it.name))


## The level's kind of this name, or null.
func find_kind(kind_name: StringName) -> RhythmNoteKind:
	for listed: RhythmNoteKind in kinds:
		if listed.name == kind_name:
			return listed
	return null


## Makes an edit that leaves notes selected.
func edit_notes(title: String, operation: Callable) -> bool:
	var is_done: bool = document.edit(title, operation)
	if is_done:
		mark = {}
		selected.emit()
	return is_done


func tell(news: String) -> void:
	said.emit(news)


## Says how an edit went, with anything that it lost.
func report(news: String) -> void:
	tell(("%s %s" % [document.losses, news]).strip_edges())


## A beat as a musician counts it, from bar 1, beat 1.
func describe(beat: float) -> String:
	var bar: int = draft.get_bar(beat)
	var within: float = maxf(beat - draft.bar_to_beat(bar), 0.0)
	return "Bar %d, beat %s" % [bar + 1, Figures.write(within + 1.0)]


func _find_mark(wanted: Dictionary) -> Dictionary:
	var found: Dictionary = {}
	if not wanted.is_empty():
		for other: Dictionary in draft.get_marks(wanted.beat, wanted.beat + SAME_BEAT, 0.0):
			var is_named: bool = found and found.get("name") == wanted.get("name")
			var is_worse: bool = is_named and other.get("name") != wanted.get("name")
			if other.type == wanted.type and found != wanted and not is_worse:
				found = other
	return found


func _apply_options() -> void:
	if draft != null:
		draft.snap = snap
		draft.keeps_times = keeps_times
		draft.use_kind(kind)
		changed.emit()


func _on_document_changed() -> void:
	mark = _find_mark(mark)
	lane = mini(lane, document.chart.lane_count - 1)
	tracks.follow(document.chart, song)
	edited.emit()
	changed.emit()


func _on_song_changed() -> void:
	changed.emit()


func _on_refused(reason: String) -> void:
	said.emit("%s%s." % [reason.left(1).to_upper(), reason.substr(1)])
