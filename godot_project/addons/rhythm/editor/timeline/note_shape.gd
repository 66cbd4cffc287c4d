@tool
extends RefCounted
## Where the parts of one note are on the timeline, with the handles that reshape it.

enum Handle { WIDTH, POINT, NEW_POINT, DIRECTION, HITS }

const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")

var kind: RhythmNoteKind
var behavior: int = RhythmNoteKind.BEHAVIOR_TAP
var beat: float
var length: float
var lane: int
var width: int
var path: Array[Dictionary]
var data: Dictionary
## The middle of its head, of each point of its path, and of its tail.
var spine := PackedVector2Array()
## From the spine to the edge of its head.
var reach: Vector2


func _init(desk: Desk = null, camera: Camera = null, note: int = 0) -> void:
	if desk == null:
		return
	var chart: RhythmChart = desk.document.chart
	kind = desk.find_kind(chart.get_note_kind(note))
	if kind != null:
		behavior = kind.behavior
	beat = chart.get_note_beat(note)
	length = chart.get_note_length(note)
	lane = chart.get_note_lane(note)
	width = chart.get_note_width(note)
	path = chart.get_note_path(note)
	data = chart.get_note_data(note)
	reach = Vector2(0.0, camera.lane_height * (width - 1 + camera.get_note_share()) / 2.0)
	var points: Array = [{"beat": 0.0, "lane": lane}] + path
	if length > 0.0 and not ends_on_point():
		points.append({"beat": length, "lane": get_last_lane()})
	for point: Dictionary in points:
		var x: float = camera.x_of(desk.draft.beat_to_time(beat + point.beat))
		spine.append(Vector2(x, camera.y_of(point.lane + width / 2.0)))


## Whether the last point of its path is its tail.
func ends_on_point() -> bool:
	return not path.is_empty() and path[-1].beat >= length - Desk.SAME_BEAT


func get_last_lane() -> float:
	return path[-1].lane if path else float(lane)


## The way that a flick must go, or nothing.
func get_direction() -> String:
	return str(data.get("direction", "")).strip_edges().to_lower()


## The presses that a roll needs.
func get_hits() -> int:
	var own: Variant = data.get("hits")
	return int(own) if own is int or own is float else kind.hits


## Each has its `type`, the place that it is `at`, and the index of its `point` of the path or -1.
func get_handles() -> Array[Dictionary]:
	var handles: Array[Dictionary] = [_handle(Handle.WIDTH, spine[0] + reach)]
	if behavior == RhythmNoteKind.BEHAVIOR_FLICK:
		handles.append(_handle(Handle.DIRECTION, spine[-1] - reach))
	elif behavior == RhythmNoteKind.BEHAVIOR_ROLL:
		handles.append(_handle(Handle.HITS, spine[0] - reach))
	for index: int in range(1, spine.size()):
		handles.append(_handle(Handle.NEW_POINT, spine[index - 1].lerp(spine[index], 0.5)))
		if index < spine.size() - 1:
			handles.append(_handle(Handle.POINT, spine[index], index - 1))
	return handles


func _handle(type: Handle, at: Vector2, point: int = -1) -> Dictionary:
	return {"type": type, "at": at, "point": point}
