## The baseline for the nodes' cost: a clock, beats, a note feed and the Lanes rules in GDScript.
##
## It does less than the nodes do, with no tempo map, holds, trace or replay.
extends Node

signal beat(index: int)
signal note_appeared(note_index: int)
signal note_reached(note_index: int)
signal judged(hit: Dictionary)

const LEAD_TIME: float = 1.5
const PERFECT: float = 0.045
const GOOD: float = 0.1
const EARLY_MISS: float = 0.16

var score: int = 0
var combo: int = 0
var song_time: float = 0.0

var _bpm: float
var _times := PackedFloat64Array()
var _lanes := PackedInt32Array()
var _is_judged := PackedByteArray()
var _next_beat: int = 0
var _next_to_appear: int = 0
var _next_to_reach: int = 0
var _first_pending: int = 0
var _player := AudioStreamPlayer.new()


func _init(chart: RhythmChart) -> void:
	_bpm = chart.bpm
	for index: int in chart.get_note_count():
		_times.append(chart.get_note_time(index))
		_lanes.append(chart.get_note_lane(index))
	_is_judged.resize(_times.size())
	add_child(_player)


func play(stream: AudioStream) -> void:
	_player.stream = stream
	_player.play()


func run_frame() -> void:
	var heard: float = _player.get_playback_position() + AudioServer.get_time_since_last_mix()
	song_time = maxf(song_time, heard - AudioServer.get_output_latency())
	while _next_beat <= song_time * _bpm / 60.0:
		beat.emit(_next_beat)
		_next_beat += 1
	while _next_to_appear < _times.size() and _times[_next_to_appear] - LEAD_TIME <= song_time:
		note_appeared.emit(_next_to_appear)
		_next_to_appear += 1
	while _next_to_reach < _times.size() and _times[_next_to_reach] <= song_time:
		note_reached.emit(_next_to_reach)
		_next_to_reach += 1
	advance_to(song_time)


func advance_to(time: float) -> void:
	while _first_pending < _times.size() and _times[_first_pending] + GOOD < time:
		if not _is_judged[_first_pending]:
			_judge(_first_pending, INF)
		_first_pending += 1


func press(lane: int) -> void:
	run_frame()
	press_at(lane, song_time)


func press_at(lane: int, time: float) -> void:
	advance_to(time)
	var nearest: int = -1
	var index: int = _first_pending
	while index < _times.size() and _times[index] <= time + EARLY_MISS:
		if _lanes[index] == lane and not _is_judged[index]:
			if nearest < 0 or absf(_times[index] - time) < absf(_times[nearest] - time):
				nearest = index
		index += 1
	if nearest >= 0:
		_judge(nearest, time - _times[nearest])


func _judge(index: int, error: float) -> void:
	_is_judged[index] = 1
	var points: int = 300 if absf(error) <= PERFECT else (100 if absf(error) <= GOOD else 0)
	combo = combo + 1 if points else 0
	points *= mini(4, 1 + floori(combo / 10.0))
	score += points
	judged.emit({"note_index": index, "lane": _lanes[index], "error": error, "points": points})
