@tool
extends RefCounted
## Has the open scene show the chart in hand at the cursor, while the timeline is in view.

const Desk := preload("../model/desk.gd")
const Run := preload("../test_run/run.gd")

## Each edit makes the notes in view appear anew. With more than this many, the scene waits for
## [constant CROWDED_DELAY] seconds, so that one showing serves a run of edits and none is slowed.
const CROWDED: int = 48
const CROWDED_DELAY: float = 0.15

var _desk: Desk
var _timeline: Control
var _player: ChartPlayer
# What the scene is showing: the document, its revision and the song time.
var _shown: Array = []
var _is_queued: bool = false


func _init(desk: Desk = null, timeline: Control = null) -> void:
	_desk = desk
	_timeline = timeline
	if desk != null:
		desk.changed.connect(_queue)
		timeline.visibility_changed.connect(refresh)
		EditorInterface.get_inspector().property_edited.connect(_on_property_edited)


## Looks at the scene afresh, as is needed when it or its nodes have changed.
func refresh() -> void:
	stop()
	_queue()


## Leaves the scene as it was.
func stop() -> void:
	if is_instance_valid(_player):
		RhythmChartDraft.end_preview(_player)
	_player = null
	_shown = []


func _queue() -> void:
	if _is_queued:
		return
	_is_queued = true
	if is_nan(_desk.playhead) and _is_crowded():
		_timeline.get_tree().create_timer(CROWDED_DELAY).timeout.connect(_show)
	else:
		_show.call_deferred()


func _is_crowded() -> bool:
	if not is_instance_valid(_player) or not _timeline.is_inside_tree():
		return false
	var end: float = _desk.draft.time_to_beat(_desk.get_time() + _player.lead_time)
	var last_lane: int = _desk.document.chart.lane_count - 1
	return _desk.draft.find_notes(_desk.cursor, end, 0, last_lane).size() > CROWDED


func _show() -> void:
	_is_queued = false
	if not is_instance_valid(_timeline) or not _timeline.is_visible_in_tree():
		return
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene == null or _desk.document == null:
		return
	if _shown and _shown[0] != _desk.document or not _is_in(scene):
		stop()
		_player = Run.find_player(scene, _desk.document.chart)
	var wanted: Array = [_desk.document, _desk.draft.get_revision(), _desk.get_time()]
	if _player != null and wanted != _shown:
		_shown = wanted
		_desk.draft.preview(_player, _desk.get_time(), not is_nan(_desk.playhead))


func _is_in(scene: Node) -> bool:
	return is_instance_valid(_player) and (_player == scene or scene.is_ancestor_of(_player))


# A new lead time, kind or lane changes what should be in view.
func _on_property_edited(_property: String) -> void:
	_shown = []
	_queue()
