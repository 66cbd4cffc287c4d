@tool
@icon("../icons/rhythm_lanes.svg")
class_name RhythmLanes
extends Control
## Shows a [Judge]'s notes falling down lanes to a line, and takes taps on those lanes.
##
## Add [code]addons/rhythm/scenes/lanes.tscn[/code] to a level with Instantiate Child Scene and set
## [member judge]. The number of lanes comes from the chart, and the notes' speed from
## [member ChartPlayer.lead_time]. Only the judge's [member Judge.lanes] are shown.
## [br][br]Each behaviour of [RhythmNoteKind] has a look of its own, in the kind's color if it has
## one. A note's art is the first that is set of: its kind's scene, [member kind_textures], and for
## a tap or hold [member note_scene] and [member note_texture].

# gdlint: disable=load-constant-name
const _Parts := preload("shared/parts.gd")
const _NoteScenes := preload("notes/note_scenes.gd")
const _Puppet := preload("notes/puppet_2d.gd")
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

@export_group("Art")
## A 2D scene for taps and holds, drawn for a lane of [member max_lane_width]. It is worked as a
## [RhythmSpawner] works its scenes. If it has no [code]Body[/code], holds keep the usual one.
@export var note_scene: PackedScene
## A picture for taps and the heads of holds. It is made as wide as the note.
@export var note_texture: Texture2D
## A picture that is stretched along each hold, with its bottom at the head.
@export var hold_texture: Texture2D
## A picture for the notes of each kind, by the kind's name.
@export var kind_textures: Dictionary[StringName, Texture2D] = {}

var _scenes: _NoteScenes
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
	_track.view.follow(judge)
	if Engine.is_editor_hint() and not _has_new_look():
		return
	_fit_track()
	_track.view.update(_track.bottom)
	_scenes.update()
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
	var conductor: Conductor = _track.view.get_conductor()
	var song: Array = [_track.view.notes.size(), conductor.get_song_time() if conductor else 0.0]
	var shape: Array = [
		size, _track.view.lanes, show_keys, perspective, max_lane_width, line_margin
	]
	var look: int = hash(
		[song, shape, lane_colors, board_color, rail_color, note_texture, hold_texture]
	)
	var is_new: bool = look != _drawn_look
	_drawn_look = look
	return is_new


func _on_cleared() -> void:
	_drawn_look = 0


func _wire() -> void:
	if _board == null:
		return
	if _scenes == null:
		_scenes = _NoteScenes.new(_track.view, _notes, _Puppet)
		_scenes.choose = _choose_scene
		_track.view.cleared.connect(_on_cleared)
	_track.view.follow(judge)
	_fit_track()
	_board.track = _track
	_notes.track = _track
	_notes.scenes = _scenes
	_lights.track = _track
	if not Engine.is_editor_hint():
		_touch_area.judge = judge
		_touch_area.lane_picker = _track.lane_at


func _fit_track() -> void:
	_track.lane_colors = lane_colors
	_track.fit(size, max_lane_width, line_margin, 1.0 - perspective)
	if _scenes.ways.size() != _track.lane_count:
		_scenes.ways.assign(range(_track.lane_count).map(_way_of))
	_board.surface_color = board_color
	_board.show_keys = show_keys
	_lights.rail_color = rail_color
	_notes.missed_color = missed_color
	_notes.note_texture = note_texture
	_notes.hold_texture = hold_texture
	_notes.kind_textures = kind_textures


func _choose_scene(note: RhythmNoteView) -> PackedScene:
	var scene: PackedScene = note.kind.scene if note.kind else null
	if scene == null and note.behavior == RhythmNoteKind.BEHAVIOR_TAP:
		scene = null if _notes.get_kind_texture(note) else note_scene
	return scene if scene and scene.can_instantiate() and not _NoteScenes.is_3d(scene) else null


func _way_of(lane: int) -> Callable:
	return _locate.bind(lane)


func _locate(progress: float, lane: int) -> Transform2D:
	var zoom: float = _track.scale_at(progress) * _track.lane_width / max_lane_width
	return Transform2D(0.0, Vector2(zoom, zoom), 0.0, _track.point(lane + 0.5, progress))
