@tool
extends RefCounted
## What the layers of [RhythmLanes] share: the game they show, and where its lanes are on screen.
##
## A place is given by [code]across[/code], in lanes from the left edge, and by a note's progress.

## The judge or its chart player was replaced, or the notes start again.
signal restarted
## Passed on from [signal ChartPlayer.note_appeared].
signal note_appeared(note_index: int)
## Passed on from [signal Judge.judged].
signal judged(hit: RhythmHit)
## Passed on from [signal Judge.lane_pressed].
signal lane_pressed(lane: int)

const DEFAULT_LANE_COUNT: int = 4

## The judge being shown.
var judge: Judge
## Its chart player. Null in the editor, and while the level is not wired.
var player: ChartPlayer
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
var _connected_judge: Judge


## Follows the judge's wiring, and lays the lanes out in an area of this size.
func fit(size: Vector2, max_lane_width: float, line_margin: float, far_scale: float) -> void:
	var wired: ChartPlayer = null
	if is_instance_valid(judge) and is_instance_valid(judge.chart_player):
		wired = judge.chart_player
	if not Engine.is_editor_hint():
		_connect_to(wired)
	if is_live() and player.get_lane_count() > 0:
		lane_count = player.get_lane_count()
	elif wired != null and wired.chart != null:
		lane_count = wired.chart.lane_count
	var height: float = maxf(size.y, 1.0)
	_center = size.x / 2.0
	_line_y = maxf(height - line_margin, height / 2.0)
	_far_scale = far_scale
	bottom = height / _line_y / _scale_at_y(height)
	lane_width = minf(max_lane_width, size.x / lane_count / _scale_at_y(height))


## Whether there is a game to show.
func is_live() -> bool:
	return is_instance_valid(judge) and is_instance_valid(player)


## The conductor of the game, or null.
func get_conductor() -> Conductor:
	return player.conductor if is_live() and is_instance_valid(player.conductor) else null


## How large something is at this progress: 1 at the line.
func scale_at(progress: float) -> float:
	return _far_scale / (1.0 - clampf(progress, 0.0, bottom) * (1.0 - _far_scale))


## A place on the lanes, in local pixels.
func point(across: float, progress: float) -> Vector2:
	var scale: float = scale_at(progress)
	var x: float = _center + (across - lane_count / 2.0) * lane_width * scale
	return Vector2(x, _line_y * clampf(progress, 0.0, bottom) * scale)


## The lane under a local position. The outer lanes reach to the sides, where thumbs land.
func lane_at(position: Vector2) -> int:
	var width: float = lane_width * _scale_at_y(maxf(position.y, 0.0))
	return clampi(floori((position.x - _center) / width + lane_count / 2.0), 0, lane_count - 1)


## A lane's color.
func color_of(lane: int) -> Color:
	return Color.WHITE if lane_colors.is_empty() else lane_colors[lane % lane_colors.size()]


## The size of a note at the line.
func get_note_size() -> Vector2:
	return Vector2(lane_width * 0.84, clampf(lane_width * 0.22, 14.0, 32.0))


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


func _connect_to(wired: ChartPlayer) -> void:
	if wired == player and (wired == null or judge == _connected_judge):
		return
	for link: Dictionary in get_incoming_connections():
		link["signal"].disconnect(link["callable"])
	player = wired
	_connected_judge = null
	if wired != null:
		_connected_judge = judge
		player.notes_cleared.connect(_on_notes_cleared)
		player.note_appeared.connect(_on_note_appeared)
		judge.judged.connect(_on_judged)
		judge.lane_pressed.connect(_on_lane_pressed)
	restarted.emit()


func _on_notes_cleared() -> void:
	restarted.emit()


func _on_note_appeared(note_index: int) -> void:
	note_appeared.emit(note_index)


func _on_judged(hit: RhythmHit) -> void:
	judged.emit(hit)


func _on_lane_pressed(lane: int) -> void:
	lane_pressed.emit(lane)
