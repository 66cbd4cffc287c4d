extends RefCounted
## A section of a chart to practise, in bars of the chart's first meter, and how to play it.

## The least that the song plays before the section, so that its first note can be seen coming.
const RUN_UP_BEATS: int = 4

## The section's first bar, from 0.
var from_bar: int = 0
## The bar after its last.
var to_bar: int = 0
## The song's speed. Its pitch stays.
var speed: float = 0.75
## Whether the section repeats until the player leaves.
var loops: bool = true

var _chart: RhythmChart


## Starts as the whole of [param chart].
func _init(chart: RhythmChart) -> void:
	_chart = chart
	to_bar = get_bar_count()


## Whether it is a section of [param chart].
func is_of(chart: RhythmChart) -> bool:
	return chart == _chart


## How many bars it takes to hold all the chart's notes.
func get_bar_count() -> int:
	var last_beat: float = snappedf(_chart.time_to_beat(_chart.get_duration()), 0.001)
	return maxi(floori(last_beat / _chart.beats_per_bar) + 1, 1)


## The beat on which a bar begins.
func beat_of(bar: int) -> int:
	return bar * _chart.beats_per_bar


## The song time at which a bar begins.
func time_of(bar: int) -> float:
	return _chart.beat_to_time(beat_of(bar))


## How many notes each bar has.
func count_notes() -> PackedInt32Array:
	var counts := PackedInt32Array()
	counts.resize(get_bar_count())
	for note: int in _chart.get_note_count():
		counts[_bar_of(note)] += 1
	return counts


## A copy of the chart with the section's notes alone.
func cut_chart() -> RhythmChart:
	var section: RhythmChart = _chart.duplicate()
	for note: int in range(_chart.get_note_count() - 1, -1, -1):
		if _bar_of(note) < from_bar or _bar_of(note) >= to_bar:
			section.remove_note(note)
	return section


## Plays the section on [param player], which has its notes, after a run-up of whole bars.
func play(player: ChartPlayer) -> void:
	var first_bar: int = from_bar - ceili(float(RUN_UP_BEATS) / _chart.beats_per_bar)
	while time_of(from_bar) - time_of(first_bar) < player.lead_time:
		first_bar -= 1
	var conductor: Conductor = player.conductor
	conductor.lead_in = 0.0
	conductor.rate = speed
	conductor.keep_pitch = not is_equal_approx(speed, 1.0)
	player.play(time_of(first_bar))
	if loops:
		conductor.set_loop(beat_of(first_bar), beat_of(to_bar))


func _bar_of(note: int) -> int:
	return maxi(floori(_chart.get_note_beat(note) / _chart.beats_per_bar), 0)
