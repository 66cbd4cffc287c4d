@tool
@icon("../icons/rhythm_lanes.svg")
class_name RhythmLanes
extends Control
## Shows a [Judge]'s notes falling down lanes to a line, and takes taps on those lanes.
##
## Add [code]addons/rhythm/scenes/lanes.tscn[/code] to a level with Instantiate Child Scene and set
## [member judge]. The number of lanes comes from the chart, and the notes' speed from
## [member ChartPlayer.lead_time].

# gdlint: disable=load-constant-name
const _Parts := preload("shared/parts.gd")
const _Track := preload("lanes/track.gd")
const _BoardLayer := preload("lanes/board.gd")
const _NotesLayer := preload("lanes/notes.gd")
const _LightsLayer := preload("lanes/lights.gd")

## The judge whose game is shown.
@export var judge: Judge:
	set(value):
		judge = value
		update_configuration_warnings()
		if is_node_ready():
			_wire()
## If on, a finger that moves into another lane presses it. See [member RhythmTouchArea.slide].
@export var slide: bool = false
## Shows the name of each lane's key under the line.
@export var show_keys: bool = true

@export_group("Shape")
## How much the lanes narrow into the distance. At 0 they are straight columns.
@export_range(0.0, 0.8, 0.01) var perspective: float = 0.6
## The lanes are centred, and grow no wider than this.
@export_range(16.0, 512.0, 1.0, "or_greater", "suffix:px") var max_lane_width: float = 160.0
## The distance from the bottom edge to the line where notes are due.
@export_range(0.0, 512.0, 1.0, "or_greater", "suffix:px") var line_margin: float = 110.0

@export_group("Colors")
## The colors of the lanes, from the left. They repeat if there are more lanes.
@export
var lane_colors: Array[Color] = [Color("ff4f9a"), Color("35e0ff"), Color("35e0ff"), Color("ff4f9a")]
## The surface under the notes.
@export var board_color: Color = Color("090620eb")
## The glowing edges of the board.
@export var rail_color: Color = Color("9d7bff")
## A note that was missed, or a hold that was let go.
@export var missed_color: Color = Color("565078")

var _track: _Track = _Track.new()
var _drawn_look: int = 0

@onready var _board: _BoardLayer = get_node_or_null(^"Board")
@onready var _notes: _NotesLayer = get_node_or_null(^"Notes")
@onready var _lights: _LightsLayer = get_node_or_null(^"Lights")
@onready var _touch_area: RhythmTouchArea = get_node_or_null(^"TouchArea")


func _ready() -> void:
	set_process(_board != null)
	if not Engine.is_editor_hint():
		for warning: String in _get_configuration_warnings():
			push_warning("%s: %s" % [name, warning])
	_wire()


func _process(_delta: float) -> void:
	if Engine.is_editor_hint() and not _has_new_look():
		return
	_fit_track()
	_touch_area.slide = slide
	_board.queue_redraw()
	_notes.queue_redraw()
	_lights.queue_redraw()


func _get_configuration_warnings() -> PackedStringArray:
	if judge == null and has_node(^"Board"):
		return ["Set Judge to the Judge node whose notes these lanes should show."]
	return _Parts.get_warnings(self, ^"Board")


# Redrawing on every frame would keep the editor from resting.
func _has_new_look() -> bool:
	var lane_count: int = judge.chart_player.get_lane_count() if judge and judge.chart_player else 0
	var shape: Array = [size, lane_count, show_keys, perspective, max_lane_width, line_margin]
	var look: int = hash([shape, lane_colors, board_color, rail_color])
	var is_new: bool = look != _drawn_look
	_drawn_look = look
	return is_new


func _wire() -> void:
	if _board == null:
		return
	_track.judge = judge
	_fit_track()
	_board.track = _track
	_notes.track = _track
	_lights.track = _track
	if not Engine.is_editor_hint():
		_touch_area.judge = judge
		_touch_area.lane_picker = _track.lane_at


func _fit_track() -> void:
	_track.lane_colors = lane_colors
	_track.fit(size, max_lane_width, line_margin, 1.0 - perspective)
	_board.surface_color = board_color
	_board.show_keys = show_keys
	_lights.rail_color = rail_color
	_notes.missed_color = missed_color
