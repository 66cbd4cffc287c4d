extends Control
## One song of Lanes, from the count-in to the result. Run alone, it plays the practice song.

const Device := preload("res://scenes/shared/device.gd")
const Backdrop := preload("res://scenes/shared/backdrop.gd")
const Bindings := preload("res://scenes/shared/bindings.gd")
const Hud := preload("hud.gd")
const Origin := preload("origin.gd")
const Outcome := preload("res://scenes/shared/outcome.gd")
const Rival := preload("res://scenes/online/rival.gd")
const Setup := preload("setup.gd")

const COUNT_IN_BEATS: int = 4
## Time for the scene to appear before the count-in. It is under a beat of the practice song, whose
## click would otherwise count five.
const SETTLE_SECONDS: float = 0.45
const OUTRO_SECONDS: float = 1.5
## How long a note is on screen at the usual note speed.
const LEAD_TIME: float = 1.5
const PRACTICE_PITCHES: PackedFloat64Array = [262.0, 330.0, 392.0, 523.0]
const PRACTICE_TONE_SECONDS: float = 0.18

## What to play.
var setup: Setup = Setup.new()
## An earlier play of it to watch, if any.
var replay: RhythmReplay
## A play from the leaderboard to watch or to race, if any.
var rival: Rival
## How it goes, or how the [member replay] went.
var outcome: Outcome = Outcome.new()

## The beat that the count-in leads to.
var _first_beat: int = 0
var _is_replay: bool = false

@onready var _conductor: Conductor = %Conductor
@onready var _chart_player: ChartPlayer = %ChartPlayer
@onready var _judge: Judge = %Judge
@onready var _backdrop: Backdrop = %Backdrop
@onready var _lanes: RhythmLanes = %Lanes
@onready var _hud: Hud = %Hud


func _ready() -> void:
	# The chart editor's test hands its chart straight to the player.
	if _chart_player.chart != null:
		setup.choose_alone(_chart_player.chart)
	var chart: RhythmChart = setup.chart
	if rival != null:
		setup.is_watching = false
		replay = null if rival.is_raced else rival.replay
	_is_replay = replay != null
	_judge.rules = setup.make_rules()
	_judge.auto_hit = setup.is_watching
	_judge.stem = Origin.get_stem(chart)
	var lanes: PackedInt32Array = Origin.get_player_lanes(chart)
	if lanes.size() < chart.lane_count:
		_judge.lanes = lanes
	if lanes.size() == Bindings.FOUR_LANES.size():
		_judge.lane_actions = Bindings.FOUR_LANES
	_lanes.slide = Settings.get_value("slide")
	_lanes.show_keys = not Device.is_phone
	_conductor.metronome = setup.is_silent()
	var count_in: float = COUNT_IN_BEATS * 60.0 / chart.bpm
	_conductor.lead_in = maxf(count_in - chart.first_beat, 0.0) + SETTLE_SECONDS
	_chart_player.chart = setup.drill.cut_chart() if setup.drill else chart
	_chart_player.lead_time = LEAD_TIME / Settings.get_value("note_speed")
	if setup.drill:
		_first_beat = setup.drill.beat_of(setup.drill.from_bar)
		setup.drill.play(_chart_player)
	else:
		_chart_player.play()
	if _is_replay:
		_judge.play_replay(replay)
	else:
		_judge.judged.connect(outcome.add_hit)
	if setup.song.is_practice():
		_schedule_practice_tones()
	else:
		_schedule_count_in()
	_hud.begin(setup, _is_replay)
	if rival != null:
		rival.join(_judge, _hud.get_node(^"Left"))


func _process(_delta: float) -> void:
	var now: float = _conductor.get_song_time()
	var start: float = setup.drill.time_of(setup.drill.from_bar) if setup.drill else 0.0
	var end: float = _chart_player.chart.get_duration()
	if setup.drill:
		end = maxf(end, setup.drill.time_of(setup.drill.to_bar))
	_hud.show_progress((now - start) / maxf(end - start, 1.0))
	_backdrop.energy = float(_judge.multiplier) / _judge.rules.max_multiplier
	if now >= end + OUTRO_SECONDS:
		_finish()
		_show_result()


func _schedule_practice_tones() -> void:
	var tones: Array[AudioStream] = []
	for pitch: float in PRACTICE_PITCHES:
		tones.append(RhythmSynth.tone(pitch, PRACTICE_TONE_SECONDS, RhythmSynth.WAVE_TRIANGLE))
	for note: int in _chart_player.get_note_count():
		var tone: AudioStream = tones[_chart_player.get_note_lane(note) % tones.size()]
		_conductor.schedule_sound(tone, _chart_player.get_note_time(note))


func _schedule_count_in() -> void:
	var tick: AudioStream = RhythmSynth.drum(RhythmSynth.DRUM_WOOD_BLOCK)
	for beat: int in range(_first_beat - COUNT_IN_BEATS, _first_beat):
		_conductor.schedule_sound(tick, _conductor.beat_to_time(beat), -6.0)


func _finish() -> void:
	set_process(false)
	if _is_replay:
		return
	_judge.judged.disconnect(outcome.add_hit)
	outcome.read_totals(_judge)
	if not setup.is_watching and not setup.drill:
		replay = _judge.get_replay()
		outcome.record(Setup.NAME, setup.get_key(), outcome.score)
		outcome.send(setup.get_board(), replay)


func _show_result() -> void:
	if rival != null and _is_replay:
		Stage.go(Stage.BOARD, {&"setup": setup})
	else:
		Stage.go(Setup.RESULT, {&"setup": setup, &"outcome": outcome, &"replay": replay})


func _on_beat(index: int) -> void:
	var left: int = _first_beat - index
	if left > 0 and left <= COUNT_IN_BEATS:
		_hud.show_count(left)


func _on_life_depleted() -> void:
	if not is_processing():
		return  # The song is already over.
	outcome.has_failed = true
	_finish()
	_conductor.stop()
	_hud.show_failure()
	# The wait also keeps a player who is still hammering the pad from pressing a menu's button.
	create_tween().tween_callback(_show_result).set_delay(OUTRO_SECONDS)


func _on_restart_requested() -> void:
	if _is_replay and rival == null:
		Stage.go(Setup.GAME, {&"setup": setup, &"outcome": outcome, &"replay": replay})
	else:
		Stage.go(Setup.GAME, {&"setup": setup, &"rival": rival})


func _on_quit_requested() -> void:
	if _is_replay:
		_show_result()
	else:
		Stage.go(setup.get_menu(), {&"setup": setup})
