extends Node
## Plays notes without end, by the rules of [RhythmEndless]. It draws nothing.

## A press near no note counted as a miss.
signal strayed(lane: int)

const Bindings := preload("res://scenes/shared/bindings.gd")

## 3, 2, 1 and GO.
const COUNT_IN_BEATS: int = 4
const SETTLE_SECONDS: float = 0.5
## How long a note is on screen at the usual note speed.
const LEAD_TIME: float = 2.2
## A minor, F, C and G, a bar of each, in semitones above [constant ROOT_PITCH].
const TUNE: PackedInt32Array = [0, 7, 12, 7, -4, 3, 8, 3, 3, 7, 10, 7, -2, 5, 10, 2]
const ROOT_PITCH: float = 220.0

## Whether the score raises the tempo.
@export var speeds_up: bool = true
## The lanes that new notes are drawn from. With none, the beat goes on without notes.
@export var lanes: PackedInt32Array = [0, 1, 2, 3]
## The beats from one new note to the next.
@export_range(1, 4) var spacing: int = 1

var _endless: RhythmEndless
# A replay brings its own notes and tempo.
var _is_replay: bool
var _last_beat: int
var _misses: int
var _tones: Array[AudioStream] = []

@onready var conductor: Conductor = $Conductor
@onready var chart_player: ChartPlayer = $ChartPlayer
@onready var judge: Judge = $Judge


func _ready() -> void:
	set_process(false)
	for step: int in TUNE:
		_tones.append(
			RhythmSynth.tone(ROOT_PITCH * 2.0 ** (step / 12.0), 0.5, RhythmSynth.WAVE_TRIANGLE)
		)
	judge.lane_actions = Bindings.FOUR_LANES
	chart_player.lead_time = LEAD_TIME / Settings.get_value("note_speed")


func _process(_delta: float) -> void:
	extend_to(conductor.get_song_time())


## Counts in and plays. With no [param lives], misses cost nothing.
func start(bpm: int, lives: int, lane_seed: int) -> void:
	var rules: RhythmRules = RhythmRules.preset("endless")
	rules.max_life = lives
	rules.free_warm_up = true
	judge.rules = rules
	_endless = RhythmEndless.create(bpm, lane_seed)
	_is_replay = false
	_last_beat = -1
	_misses = 0
	chart_player.chart = RhythmChart.create(Bindings.FOUR_LANES.size(), bpm)
	conductor.lead_in = COUNT_IN_BEATS * 60.0 / bpm + SETTLE_SECONDS
	chart_player.play()
	for beat: int in range(-COUNT_IN_BEATS, 0):
		var pitch: float = ROOT_PITCH * (4.0 if beat == -1 else 2.0)
		conductor.schedule_sound(RhythmSynth.tone(pitch, 0.2), conductor.beat_to_time(beat))
	set_process(true)


## Makes the run that has just started a recorded one.
func watch(replay: RhythmReplay) -> void:
	_is_replay = true
	judge.play_replay(replay)


## Ends the run.
func stop() -> void:
	set_process(false)
	conductor.stop()


## Adds beats until the last one is still out of sight at [param song_time].
func extend_to(song_time: float) -> void:
	var horizon: float = conductor.time_to_beat(song_time + chart_player.lead_time)
	if _is_replay:
		horizon = chart_player.get_note_count() - 1
	while _last_beat < horizon:
		_last_beat += 1
		conductor.schedule_sound(
			_tones[_last_beat % _tones.size()], conductor.beat_to_time(_last_beat)
		)
		if not _is_replay and not lanes.is_empty() and _last_beat % spacing == 0:
			chart_player.append_note(_last_beat, _endless.draw_lane(lanes))


# Until the first note is due, a press costs nothing and is only a drum.
func _on_stray_pressed(lane: int) -> void:
	if judge.get_count(&"miss") > _misses:
		_misses += 1
		strayed.emit(lane)


func _on_judged(_hit: RhythmHit) -> void:
	_misses = judge.get_count(&"miss")
	var bpm: float = _endless.get_bpm(judge.score)
	if speeds_up and not _is_replay and bpm != conductor.get_bpm_at(_last_beat):
		# Nothing has been placed after this beat, so no note or tone moves.
		conductor.change_tempo(bpm, _last_beat)
