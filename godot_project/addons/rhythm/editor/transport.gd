@tool
extends Node
## Plays the song on a [Conductor], with its loop, stems, key sounds and a tick on each note.

## Playing, or one of its switches, changed.
signal changed

const Desk := preload("model/desk.gd")

const RATES: PackedFloat64Array = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5]
const OFFSET_SETTING: String = "rhythm/chart_editor/audio_offset"
## Ticks are scheduled this many song seconds ahead, and again after each [constant TICK_RENEWAL].
const TICKS_AHEAD: float = 4.0
const TICK_RENEWAL: float = 0.5
## The conductor plays at once a new sound that is overdue by a little less than this.
const OVERDUE: float = 0.3
const MUTED_DB: float = -80.0

var is_looping: bool = false
var has_ticks: bool = true

var _desk: Desk
var _tick: AudioStream
var _loop := PackedFloat64Array()
var _ticks_made_at: float = 0.0

@onready var conductor: Conductor = $Conductor


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	_desk.playhead = get_time()
	if _loop.is_empty() and _desk.playhead > _desk.get_end():
		stop(false)
	elif absf(_desk.playhead - _ticks_made_at) > TICK_RENEWAL:
		_schedule_ticks(_get_unmixed_time())
	_desk.changed.emit()


func set_up(desk: Desk) -> void:
	_desk = desk
	_desk.edited.connect(_on_edited)
	_desk.moved.connect(_on_moved)
	_desk.selected.connect(_on_selected)
	_desk.tracks.changed.connect(_mix_tracks)
	_tick = RhythmSynth.drum(RhythmSynth.DRUM_WOOD_BLOCK)
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.has_setting(OFFSET_SETTING):
		settings.set_setting(OFFSET_SETTING, 0.0)
	settings.set_initial_value(OFFSET_SETTING, 0.0, false)
	var limits: Dictionary = {"hint": PROPERTY_HINT_RANGE, "hint_string": "-0.2,0.8,0.001,suffix:s"}
	settings.add_property_info(limits.merged({"name": OFFSET_SETTING, "type": TYPE_FLOAT}))


func is_playing() -> bool:
	return conductor.is_playing()


func get_time() -> float:
	return conductor.get_song_time()


## Plays from the cursor, or from the start of the loop if the cursor is outside it.
func play(lead_in: float = 0.0) -> void:
	if not is_playing():
		_choose_loop()
	var beat: float = _desk.cursor
	if not _loop.is_empty() and (beat < _loop[0] or beat >= _loop[1]):
		beat = _loop[0]
	var from: float = _desk.draft.beat_to_time(beat)
	conductor.stop()
	_load_tracks()
	conductor.audio_offset = EditorInterface.get_editor_settings().get_setting(OFFSET_SETTING)
	conductor.lead_in = lead_in
	_desk.draft.give_tempo(conductor)
	if _loop.is_empty():
		conductor.clear_loop()
	else:
		conductor.set_loop(_loop[0], _loop[1])
	_desk.playhead = from - lead_in
	_schedule_ticks(_desk.playhead)
	conductor.play(from)
	set_process(true)
	changed.emit()


## With [param moves_cursor], the cursor is left where the song was.
func stop(moves_cursor: bool) -> void:
	if not is_playing():
		return
	if moves_cursor:
		_desk.cursor = _desk.get_beat()
	conductor.stop()
	set_process(false)
	_desk.playhead = NAN
	_desk.move_to(_desk.cursor)
	changed.emit()


func toggle_play() -> void:
	if is_playing():
		stop(true)
	else:
		play()


func toggle_loop() -> void:
	is_looping = not is_looping
	_desk.cursor = _desk.get_beat()
	_choose_loop()
	if is_looping or is_playing():
		play()
	changed.emit()


func toggle_metronome() -> void:
	conductor.metronome = not conductor.metronome
	changed.emit()


func toggle_ticks() -> void:
	has_ticks = not has_ticks
	_on_edited()
	changed.emit()


func step_rate(steps: int) -> void:
	set_rate(RATES[clampi(RATES.find(conductor.rate) + steps, 0, RATES.size() - 1)])


func set_rate(rate: float) -> void:
	conductor.rate = rate
	conductor.keep_pitch = rate != 1.0
	changed.emit()


# The selected beats, or else the bars of the selected notes, or else the cursor's bar.
func _choose_loop() -> void:
	_loop.clear()
	if not is_looping:
		return
	if not _desk.has_range():
		var notes: PackedInt32Array = _desk.draft.get_selection()
		var chart: RhythmChart = _desk.document.chart
		var first: float = chart.get_note_beat(notes[0]) if notes.size() > 1 else _desk.cursor
		var last: float = chart.get_note_beat(notes[-1]) if notes.size() > 1 else _desk.cursor
		_desk.anchor = _desk.draft.bar_to_beat(_desk.draft.get_bar(first))
		_desk.reach = _desk.draft.bar_to_beat(_desk.draft.get_bar(last) + 1)
	_loop = _desk.get_range()


# Beside stems the song is a stem too, so that it has a volume of its own.
func _load_tracks() -> void:
	var stems: Dictionary = {}
	for track: int in _desk.tracks.songs.size() if _desk.tracks.has_stems() else 0:
		stems[_desk.tracks.names[track]] = _desk.tracks.songs[track].stream
	conductor.stream = null if stems else _desk.song.stream
	conductor.stems = stems
	_mix_tracks()


func _mix_tracks() -> void:
	for track: int in _desk.tracks.names.size():
		var stem: String = _desk.tracks.names[track]
		if conductor.stems.has(stem):
			conductor.set_stem_volume(stem, 0.0 if _desk.tracks.is_heard(track) else MUTED_DB)


func _get_unmixed_time() -> float:
	var ahead: float = AudioServer.get_output_latency() + maxf(conductor.audio_offset, 0.0)
	return get_time() + ahead * conductor.rate


func _schedule_ticks(from: float) -> void:
	_ticks_made_at = _desk.playhead
	_schedule_between(from, from + TICKS_AHEAD)
	if not _loop.is_empty():
		var start: float = _desk.draft.beat_to_time(_loop[0])
		var past: float = _desk.playhead - OVERDUE if is_playing() else from
		_schedule_between(start, minf(start + TICKS_AHEAD, past))


func _schedule_between(from: float, to: float) -> void:
	if has_ticks:
		for time: float in _desk.draft.get_note_times(from, to):
			conductor.schedule_sound(_tick, time)
	for due: Dictionary in _desk.draft.get_key_sounds(from, to):
		var sound: AudioStream = _desk.draft.get_sound(due.sound)
		if sound != null:
			conductor.schedule_sound(sound, due.time)


func _on_selected() -> void:
	var notes: PackedInt32Array = _desk.draft.get_selection()
	if notes.size() == 1 and not is_playing():
		var sound: AudioStream = _desk.draft.get_sound(
			_desk.document.chart.get_note_sound(notes[0])
		)
		if sound != null:
			conductor.play_sound(sound)


func _on_edited() -> void:
	if is_playing():
		_desk.draft.give_tempo(conductor)
		conductor.clear_sounds()
		_schedule_ticks(_get_unmixed_time())


func _on_moved() -> void:
	if is_playing():
		play()
