@tool
extends RefCounted
## The edits that dragging a handle or the tail of the one selected note makes.

const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")
const Glyphs := preload("glyphs.gd")
const NoteShape := preload("note_shape.gd")

## By [enum NoteShape.Handle].
const TITLES: PackedStringArray = [
	"Widen Note", "Move Slide Point", "Add Slide Point", "Aim Flick", "Count Roll"
]
const HINTS: PackedStringArray = [
	"Drag across the lanes to widen the note.",
	"Drag to move this point of the slide. Right-click removes it.",
	"Drag into another lane to make the hold slide there.",
	"Drag the way that it must be flicked, or back here for any way.",
	"Drag up or right for more presses.",
]
## In pixels at an editor scale of 1.
const REACH: float = 7.0
const AIM_THRESHOLD: float = 10.0
const HIT_STEP: float = 8.0

var _desk: Desk
var _camera: Camera


func _init(desk: Desk = null, camera: Camera = null) -> void:
	_desk = desk
	_camera = camera


## The shape of the selected note, or null unless there is just one.
func get_shape() -> NoteShape:
	var notes: PackedInt32Array = _desk.draft.get_selection()
	return NoteShape.new(_desk, _camera, notes[0]) if notes.size() == 1 else null


## The handle under a point, with its note's `shape`, or nothing.
func find_handle(at: Vector2) -> Dictionary:
	var shape: NoteShape = get_shape()
	if shape == null or _desk.mouse_tool == Desk.Tool.GRID:
		return {}
	# A narrow lane must leave the middle of the note to move it by.
	var reach: float = minf(REACH * _camera.unit, _camera.lane_height * 0.3)
	for handle: Dictionary in shape.get_handles():
		if at.distance_to(handle.at) <= reach:
			return handle.merged({"shape": shape})
	return {}


## The edit for a handle that has been dragged to a point, where the grid has [param beat].
func get_edit(handle: Dictionary, at: Vector2, beat: float) -> Callable:
	var draft: RhythmChartDraft = _desk.draft
	var shape: NoteShape = handle.shape
	var pull: Vector2 = _camera.to_screen.basis_xform(at - handle.at) / _camera.unit
	match handle.type:
		NoteShape.Handle.WIDTH:
			return draft.widen.bind(_camera.lane_at(at.y) + 1 - shape.lane - shape.width)
		NoteShape.Handle.DIRECTION:
			var way: Vector2 = (
				Vector2(pull.x, 0) if absf(pull.x) > absf(pull.y) else Vector2(0, pull.y)
			)
			var is_aimed: bool = pull.length() >= AIM_THRESHOLD
			return draft.aim.bind(Glyphs.DIRECTIONS.find_key(way.sign()) if is_aimed else "")
		NoteShape.Handle.HITS:
			var more: int = roundi((pull.x - pull.y) / HIT_STEP)
			return draft.set_hits.bind(maxi(shape.get_hits() + more, 0))
	var middle: float = (at.y - _camera.lanes.position.y) / _camera.lane_height
	return draft.bend.bind(handle.point, beat - shape.beat, roundf(middle - shape.width / 2.0))


## Moves a hold's tail, and the end of its slide with it.
func move_tail(shape: NoteShape, beats: float, lanes: int) -> String:
	var reason: String = _desk.draft.stretch(beats)
	var length: float = shape.length + beats
	if reason or length < Desk.SAME_BEAT or lanes == 0 and not shape.ends_on_point():
		return reason
	# Shortening has already put the last point on the tail.
	var point: int = shape.path.size() - 1 if shape.ends_on_point() and beats > 0.0 else -1
	return _desk.draft.bend(point, length, shape.get_last_lane() + lanes)
