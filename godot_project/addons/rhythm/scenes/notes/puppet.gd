@tool
extends RefCounted
## One copy of a note's scene, and the parts of it that are worked for it. A script for 2D and one
## for 3D extend this, so that a Godot without 3D can use the first.

## What it is a copy of.
var scene: PackedScene
## The node that is moved. The scene is under it, and so keeps its own transform and animations.
var carrier: Node
## The scene's root.
var root: Node
## The part that is stretched along a hold, or null.
var body: Node

var _note: RhythmNoteView
var _stretch: int = 1
var _tail: Node
var _count: Node
var _animations: AnimationPlayer
var _hears: bool


func _init(of_scene: PackedScene, with_carrier: Node) -> void:
	scene = of_scene
	carrier = with_carrier
	root = scene.instantiate()
	carrier.add_child(root)
	body = root.get_node_or_null(^"Body")
	_tail = root.get_node_or_null(^"Tail")
	_count = root.find_child(&"Count")
	_animations = root.get_node_or_null(^"AnimationPlayer") as AnimationPlayer
	var script: Script = root.get_script()
	_hears = script != null and (script.is_tool() or not Engine.is_editor_hint())
	_set_active(false)


## Becomes a note, [param stretch] lanes wide.
func enter(note: RhythmNoteView, stretch: int) -> void:
	_note = note
	_stretch = stretch
	_set_active(true)
	if _animations != null and _animations.has_animation(&"RESET"):
		_animations.play(&"RESET")
		_animations.advance(0.0)
	if body != null:
		body.visible = false
	if _tail != null:
		_tail.visible = false


## Goes back to the pool.
func leave() -> void:
	_set_active(false)
	if _animations != null:
		_animations.stop(true)
	if _hears and root.has_method(&"_note_gone"):
		root.call(&"_note_gone")


## Plays the animation and calls the method of an event, if the scene has them.
func tell(event: StringName, arguments: Array) -> void:
	if _count != null:
		_count.set(&"text", str(maxi(_note.hits - _note.ticks, 0) if _note.hits else _note.ticks))
	if _animations != null and _animations.has_animation(event):
		_animations.stop(true)
		_animations.play(event)
		_animations.advance(0.0)
	if _hears and root.has_method("_note_" + event):
		root.callv("_note_" + event, arguments)


## Whether its animation for being hit has yet to end.
func is_animating() -> bool:
	if _animations == null or _animations.current_animation != "hit":
		return false
	return _animations.get_animation(&"hit").loop_mode == Animation.LOOP_NONE


## Moves to where its note is. See [code]note_scenes.gd[/code] for the arguments.
func place(ways: Array[Callable], step: float) -> void:
	if ways.is_empty():
		return
	if _stretch == 1 and _note.body.is_empty():
		carrier.transform = ways[_note.lane % ways.size()].call(_note.head.y)
		return
	var middle: Vector2 = Vector2((_stretch - 1) / 2.0, 0.0)
	carrier.transform = _widen(_locate(ways, _note.head + middle))
	var is_long: bool = not _note.body.is_empty() and _note.state != RhythmNoteView.State.HIT
	# Markers may shrink a note to nothing, and then there is no place inside it.
	is_long = is_long and not _is_flat()
	if body != null:
		body.visible = is_long
		if is_long:
			_lay_body(_trace_body(ways, step, middle))
	if _tail != null:
		_tail.visible = is_long and _note.has_tail
		if _tail.visible:
			_lay_tail(_widen(_locate(ways, _note.body[-1] + middle)))


# A place may be between two lanes.
func _locate(ways: Array[Callable], at: Vector2) -> Variant:
	var lane: int = int(at.x)
	var left: Variant = ways[lane % ways.size()].call(at.y)
	if at.x == lane:
		return left
	return left.interpolate_with(ways[(lane + 1) % ways.size()].call(at.y), at.x - lane)


func _trace_body(ways: Array[Callable], step: float, middle: Vector2) -> Array:
	var transforms: Array = [_locate(ways, _note.head + middle)]
	for bend: int in range(1, _note.body.size()):
		var from: Vector2 = _note.body[bend - 1]
		var to: Vector2 = _note.body[bend]
		var pieces: int = clampi(ceili((from.y - to.y) / step), 1, 64)
		for piece: int in pieces:
			transforms.append(_locate(ways, from.lerp(to, (piece + 1.0) / pieces) + middle))
	return transforms


func _set_active(is_active: bool) -> void:
	carrier.visible = is_active
	carrier.process_mode = Node.PROCESS_MODE_INHERIT if is_active else Node.PROCESS_MODE_DISABLED


# Stretches a transform over the note's lanes.
func _widen(transform: Variant) -> Variant:
	return transform


func _is_flat() -> bool:
	return false


# Lays the body through these transforms, which are under the holder.
func _lay_body(_transforms: Array) -> void:
	pass


func _lay_tail(_transform: Variant) -> void:
	pass
