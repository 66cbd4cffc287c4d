@tool
extends RefCounted
## What the layers of [RhythmLanes] share: the game they show, and where its lanes are on screen.
##
## A place is given by [code]across[/code], in lanes from the left edge, and by a note's progress.

const NotesInView := preload("../notes/notes_in_view.gd")

const DEFAULT_LANE_COUNT: int = 4
const BEHAVIOR_COLORS: Dictionary[int, Color] = {
	RhythmNoteKind.BEHAVIOR_AVOID: Color("ff3b30"),
	RhythmNoteKind.BEHAVIOR_CATCH: Color("ffe45e"),
	RhythmNoteKind.BEHAVIOR_LIFT: Color("6dffa8"),
	RhythmNoteKind.BEHAVIOR_FLICK: Color("ff8a3d"),
	RhythmNoteKind.BEHAVIOR_ROLL: Color("ffc233"),
	RhythmNoteKind.BEHAVIOR_SCRIPTED: Color("c9a6ff"),
}

## The game, and its notes.
var view: NotesInView = NotesInView.new()
## The colors that the lanes take in turn.
var lane_colors: Array[Color]
## How many lanes there are.
var lane_count: int = DEFAULT_LANE_COUNT
## A lane's width at the line.
var lane_width: float
## The progress at which a note reaches the bottom edge.
var bottom: float = 1.0

var _center: float
var _line_y: float = 1.0
var _far_scale: float = 1.0


## Lays the lanes out in an area of this size.
func fit(size: Vector2, max_lane_width: float, line_margin: float, far_scale: float) -> void:
	if not view.lanes.is_empty():
		lane_count = view.lanes.size()
	var height: float = maxf(size.y, 1.0)
	_center = size.x / 2.0
	_line_y = maxf(height - line_margin, height / 2.0)
	_far_scale = far_scale
	bottom = height / _line_y / _scale_at_y(height)
	lane_width = minf(max_lane_width, size.x / lane_count / _scale_at_y(height))


## Whether a lane is down.
func is_down(lane: int) -> bool:
	return view.is_live() and lane < view.lanes.size() and view.judge.is_lane_down(view.lanes[lane])


## How large something is at this progress: 1 at the line.
func scale_at(progress: float) -> float:
	return _far_scale / (1.0 - clampf(progress, 0.0, bottom) * (1.0 - _far_scale))


## A place on the lanes, in local pixels.
func point(across: float, progress: float) -> Vector2:
	var scale: float = scale_at(progress)
	var x: float = _center + (across - lane_count / 2.0) * lane_width * scale
	return Vector2(x, _line_y * clampf(progress, 0.0, bottom) * scale)


## The chart's lane under a local position. The outer lanes reach to the sides, where thumbs land.
func lane_at(position: Vector2) -> int:
	var width: float = lane_width * _scale_at_y(maxf(position.y, 0.0))
	var lane: int = floori((position.x - _center) / width + lane_count / 2.0)
	return view.lanes[clampi(lane, 0, view.lanes.size() - 1)] if view.lanes else -1


## A lane's color.
func color_of(lane: int) -> Color:
	return Color.WHITE if lane_colors.is_empty() else lane_colors[lane % lane_colors.size()]


## A note's color: its kind's, its behaviour's or its lane's.
func color_of_note(note: RhythmNoteView) -> Color:
	if note.kind != null and note.kind.color.a > 0.0:
		return note.kind.color
	return BEHAVIOR_COLORS.get(note.behavior, color_of(note.lane))


## The size at the line of a note that covers some lanes.
func get_note_size(width: int = 1) -> Vector2:
	return Vector2(lane_width * (width - 0.16), clampf(lane_width * 0.22, 14.0, 32.0))


## Fills a stretch of the lanes, blending from its far end to its near end. [param across] is its
## left and right edge, and [param span] the progress of its two ends.
func fill(canvas: CanvasItem, across: Vector2, span: Vector2, far: Color, near: Color) -> void:
	var corners: PackedVector2Array = [
		point(across.x, span.x),
		point(across.y, span.x),
		point(across.y, span.y),
		point(across.x, span.y),
	]
	canvas.draw_primitive(corners, [far, far, near, near], [])


## Draws a line along the lanes, blending from its far end to its near end.
func stroke(canvas: CanvasItem, across: float, span: Vector2, ends: PackedColorArray) -> void:
	canvas.draw_polyline_colors([point(across, span.x), point(across, span.y)], ends, 1.5, true)


func _scale_at_y(y: float) -> float:
	return lerpf(_far_scale, 1.0, y / _line_y)
