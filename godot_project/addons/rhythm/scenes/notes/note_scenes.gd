@tool
extends RefCounted
## Gives each note in view a scene from a pool, places it, and tells it what happens.

const NotesInView := preload("notes_in_view.gd")
const Puppet := preload("puppet.gd")

## An empty pool grows by this share at once, so that it soon has all that a song needs.
const GROWTH: float = 0.25

## Takes a [RhythmNoteView], and gives its [PackedScene] or null.
var choose: Callable
## For each lane, a function from a progress to a transform under the holder. They repeat if there
## are more lanes. With none, nothing is placed.
var ways: Array[Callable] = []
## The longest straight piece of a body, in progress.
var step: float = INF

var _view: NotesInView
var _holder: Node
var _puppet_script: GDScript
var _spare: Dictionary[PackedScene, Array] = {}
var _made: Dictionary[PackedScene, int] = {}
# A note with no scene has null.
var _shown: Dictionary[RhythmNoteView, Puppet] = {}
# Those that were hit, and stay until their animation ends.
var _leaving: Array[Puppet] = []


## The scenes are put under [param holder]. [param puppet_script] is the one for 2D or for 3D.
func _init(view: NotesInView, holder: Node, puppet_script: GDScript) -> void:
	_view = view
	_holder = holder
	_puppet_script = puppet_script
	view.happened.connect(_on_happened)
	view.left.connect(_on_left)
	view.cleared.connect(_on_cleared)


## Whether a scene's root is for 3D.
static func is_3d(scene: PackedScene) -> bool:
	var state: SceneState = scene.get_state()
	if state.get_node_instance(0) != null:
		return is_3d(state.get_node_instance(0))
	return ClassDB.is_parent_class(state.get_node_type(0), &"Node3D")


## Places the scenes. Call it after the notes in view were updated.
func update() -> void:
	for puppet: Puppet in _leaving.duplicate():
		if not puppet.is_animating():
			_leaving.erase(puppet)
			_put_back(puppet)
	if _shown.size() < _view.notes.size():
		for note: RhythmNoteView in _view.notes.values():
			if note not in _shown:
				_take(note)
	for puppet: Puppet in _shown.values():
		if puppet != null:
			puppet.place(ways, step)


## The root of a note's scene, or null.
func get_scene(note: RhythmNoteView) -> Node:
	var puppet: Puppet = _shown.get(note)
	return puppet.root if puppet != null else null


## Whether a note's scene draws its length too.
func shows_body(note: RhythmNoteView) -> bool:
	return _shown.get(note) != null and _shown[note].body != null


func _take(note: RhythmNoteView) -> Puppet:
	if ways.is_empty() or not _holder.is_inside_tree() or _view.notes.get(note.index) != note:
		return null
	var scene: PackedScene = choose.call(note)
	_shown[note] = null
	if scene == null:
		return null
	if _spare.get_or_add(scene, []).is_empty():
		_grow(scene)
	var puppet: Puppet = _spare[scene].pop_back()
	_shown[note] = puppet
	# The note that is due first is drawn on top.
	_holder.move_child(puppet.carrier, 0)
	puppet.enter(note, mini(note.width, ways.size()))
	puppet.place(ways, step)
	puppet.tell(&"appeared", [note])
	return _shown.get(note)


func _grow(scene: PackedScene) -> void:
	var count: int = 2 + int(_made.get(scene, 0) * GROWTH)
	_made[scene] = _made.get(scene, 0) + count
	for copy: int in count:
		var puppet: Puppet = _puppet_script.new(scene)
		_holder.add_child(puppet.carrier)
		_spare[scene].append(puppet)


func _put_back(puppet: Puppet) -> void:
	puppet.leave()
	_spare[puppet.scene].append(puppet)


func _on_happened(note: RhythmNoteView, event: StringName, hit: RhythmHit) -> void:
	var puppet: Puppet = _shown[note] if note in _shown else _take(note)
	if puppet != null:
		puppet.place(ways, step)
		puppet.tell(event, [hit] if event in [&"hit", &"missed"] else [])


func _on_left(note: RhythmNoteView) -> void:
	var puppet: Puppet = _shown.get(note)
	_shown.erase(note)
	if puppet != null and note.state == RhythmNoteView.State.HIT and puppet.is_animating():
		_leaving.append(puppet)
	elif puppet != null:
		_put_back(puppet)


func _on_cleared() -> void:
	var all: Array = _shown.values() + _leaving
	_shown.clear()
	_leaving.clear()
	for puppet: Puppet in all:
		if puppet != null:
			_put_back(puppet)
