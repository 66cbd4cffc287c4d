@tool
@icon("../icons/rhythm_spawner.svg")
class_name RhythmSpawner
extends Node
## Shows a [Judge]'s notes as your own scenes, in 2D or 3D, with no script.
##
## Set [member judge], [member lanes] and [member scenes]. The scenes come from a pool, and are
## drawn at this node's place in the tree. For several judges on one chart, give each a spawner.
## [br][br]A note's scene may have these children. [code]Body[/code], a [Line2D] or a
## [MeshInstance3D], is stretched along a hold, and [code]Tail[/code] is put at its end.
## [code]Count[/code], a label at any depth, shows the presses that a roll still needs, or has had
## if it needs none. [code]AnimationPlayer[/code] plays [code]RESET[/code] for each new note, and
## the animation that is named after each event: [code]appeared[/code], [code]hit[/code],
## [code]held[/code], [code]let_go[/code], [code]ticked[/code], [code]missed[/code] and
## [code]passed[/code]. A note that was hit stays until that animation ends.
## [br][br]A script on the scene's root may have any of these methods. It must not free the scene.
## [codeblock]
## func _note_appeared(note: RhythmNoteView) -> void  # Undo here what the last note changed.
## func _note_hit(hit: RhythmHit) -> void  # For a hold, this is its tail.
## func _note_held() -> void
## func _note_let_go() -> void
## func _note_ticked() -> void
## func _note_missed(hit: RhythmHit) -> void
## func _note_passed() -> void
## func _note_gone() -> void  # It is hidden, and back in the pool.
## [/codeblock]

# gdlint: disable=load-constant-name
const _NotesInView := preload("notes/notes_in_view.gd")
const _NoteScenes := preload("notes/note_scenes.gd")
const _Route := preload("notes/route.gd")

# A hold follows a path in straight pieces of this much progress.
const _CURVE_STEP: float = 1.0 / 32.0

## The judge whose notes are shown. Only those of its [member Judge.lanes] are.
@export var judge: Judge:
	set(value):
		judge = value
		_rewire()
## The way for each of the judge's lanes, or one for them all. It is a [Path2D] or [Path3D], or a
## node with two [Marker2D] or [Marker3D] children. Notes appear at the start or the first marker,
## and are due at the end or the second. They take the markers' rotation and scale, and follow
## lanes that move.
@export var lanes: Array[Node] = []:
	set(value):
		lanes = value
		_rewire()
## The scene for the notes of each lane. They repeat if there are more lanes, and a
## [member RhythmNoteKind.scene] takes their place. A wide note is stretched along its X.
@export var scenes: Array[PackedScene] = []:
	set(value):
		scenes = value
		update_configuration_warnings()
## Turns the notes as their path bends. Draw them as for a path that comes down the screen, or
## towards the camera.
@export var turn_with_paths: bool = false
## The progress at which a note that was not hit is gone. At 1 it is due.
@export_range(1.0, 2.0, 0.01, "or_greater") var exit_progress: float = 1.25

var _view: _NotesInView = _NotesInView.new()
var _note_scenes: _NoteScenes
var _routes: Array[_Route] = []
var _holder: Node
var _is_3d: bool


func _ready() -> void:
	_rewire()
	if not Engine.is_editor_hint():
		_warn.call_deferred()


func _process(_delta: float) -> void:
	_view.follow(judge)
	if not _view.notes.is_empty():
		_measure_routes()
	_view.update(exit_progress)
	if _note_scenes != null:
		_note_scenes.update()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EXIT_TREE:
		_drop_scenes()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if not is_instance_valid(judge):
		warnings.append("Set Judge to the Judge node whose notes should be shown.")
	var lane_count: int = _NotesInView.get_lanes_of(judge).size() if warnings.is_empty() else 0
	if lanes.is_empty():
		warnings.append("Add to Lanes a Path2D or Path3D, or a node with two markers under it.")
	elif lane_count > 0 and lanes.size() not in [1, lane_count]:
		warnings.append(
			"Lanes has %d nodes: give it 1, or the Judge's %d." % [lanes.size(), lane_count]
		)
	var spaces: Dictionary[bool, bool] = {}
	for place: int in lanes.size():
		var route: _Route = _Route.new(lanes[place]) if is_instance_valid(lanes[place]) else null
		if route != null and route.is_usable():
			spaces[route.is_3d()] = true
		else:
			warnings.append(
				"Lane %d needs a path with two points, or two markers under it." % place
			)
	var all_scenes: Array[PackedScene] = _list_scenes()
	if all_scenes.is_empty():
		warnings.append("Add to Scenes the scene of a note.")
	for scene: PackedScene in all_scenes:
		spaces[_NoteScenes.is_3d(scene)] = true
	if spaces.size() > 1:
		warnings.append("Make the lanes, the scenes and the kinds' scenes all 2D, or all 3D.")
	return warnings


## The root of a note's scene, or [code]null[/code] if the note is not in view or was hit.
func get_note_scene(note_index: int) -> Node:
	return _note_scenes.get_scene(_view.notes.get(note_index)) if _note_scenes else null


# Deferred, because a script may finish the wiring in its own `_ready`.
func _warn() -> void:
	if is_inside_tree():
		for warning: String in _get_configuration_warnings():
			push_warning("%s: %s" % [name, warning])


func _rewire() -> void:
	update_configuration_warnings()
	_forget_routes()
	if is_node_ready():
		_view.follow(judge)


func _list_scenes() -> Array[PackedScene]:
	var all: Array[PackedScene] = scenes.duplicate()
	if is_instance_valid(judge) and judge.rules != null:
		for kind: RhythmNoteKind in judge.rules.kinds:
			all.append(kind.scene if kind else null)
	return all.filter(func(scene: PackedScene) -> bool: return scene and scene.can_instantiate())


func _forget_routes() -> void:
	_routes.clear()
	if _note_scenes != null:
		_note_scenes.ways.clear()


# Finds none unless every lane is usable.
func _find_routes() -> void:
	_forget_routes()
	if lanes.is_empty() or not lanes.all(is_instance_valid):
		return
	var routes: Array = lanes.map(_Route.new)
	var is_3d: bool = routes[0].is_3d()
	if routes.all(func(route: _Route) -> bool: return route.is_usable() and route.is_3d() == is_3d):
		if is_3d != _is_3d:
			_drop_scenes()
		_is_3d = is_3d
		_routes.assign(routes)


func _measure_routes() -> void:
	if _routes.size() != lanes.size() or not _routes.all(_is_usable):
		_find_routes()
	if _routes.is_empty():
		return
	if not is_instance_valid(_holder):
		_make_holder()
	_note_scenes.ways.clear()
	var world: Variant = _holder.global_transform
	if is_zero_approx(world.basis.determinant() if _is_3d else world.determinant()):
		return
	for route: _Route in _routes:
		route.measure(world.affine_inverse(), turn_with_paths)
		_note_scenes.ways.append(route.locate)
	_note_scenes.step = _CURVE_STEP if _routes.any(_is_path) else INF


# Under a plain Node, scenes would lose their parent's transform and their order of drawing.
func _make_holder() -> void:
	_holder = ClassDB.instantiate(&"Node3D" if _is_3d else &"Node2D")
	_holder.name = "%sNotes" % name
	add_sibling(_holder)
	var folder: String = (_NoteScenes as Script).resource_path.get_base_dir()
	var puppet: GDScript = load(folder.path_join("puppet_3d.gd" if _is_3d else "puppet_2d.gd"))
	_note_scenes = _NoteScenes.new(_view, _holder, puppet)
	_note_scenes.choose = _choose_scene


func _drop_scenes() -> void:
	if is_instance_valid(_holder):
		_holder.queue_free()
	_holder = null
	_note_scenes = null


func _choose_scene(note: RhythmNoteView) -> PackedScene:
	var scene: PackedScene = note.kind.scene if note.kind else null
	if scene == null and not scenes.is_empty():
		scene = scenes[note.lane % scenes.size()]
	var fits: bool = scene and scene.can_instantiate() and _NoteScenes.is_3d(scene) == _is_3d
	return scene if fits else null


static func _is_usable(route: _Route) -> bool:
	return route.is_usable()


static func _is_path(route: _Route) -> bool:
	return route.is_path()
