@tool
extends RefCounted
## The beats that the designer has pinned in a song. They last until the song is closed.

## Pins that are closer than this many seconds mean the same beat.
const SAME_BEAT: float = 0.15

## Whether each pin begins a bar, by its song time.
var starts_bar: Dictionary[float, bool] = {}


## Takes the place of any pin on the same beat.
func add(time: float, is_bar_line: bool) -> void:
	starts_bar.erase(_find(time))
	starts_bar[time] = is_bar_line


## As [method add], but takes away a pin of the same kind.
func toggle(time: float, is_bar_line: bool) -> void:
	var old: float = _find(time)
	if starts_bar.get(old, not is_bar_line) == is_bar_line:
		starts_bar.erase(old)
	else:
		add(time, is_bar_line)


func get_times(of_bar_lines: bool) -> PackedFloat64Array:
	return starts_bar.keys().filter(
		func(time: float) -> bool: return starts_bar[time] == of_bar_lines
	)


func _find(time: float) -> float:
	for other: float in starts_bar:
		if absf(other - time) < SAME_BEAT:
			return other
	return INF
