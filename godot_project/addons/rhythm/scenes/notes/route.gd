@tool
extends RefCounted
## The way that one lane's notes take, in 2D or 3D: along a path, or between two markers.

## The path, or the parent of the markers.
var node: Node

var _markers: Array[Node] = []
var _curve: Resource
var _length: float
var _turns: bool
# Transforms under the holder: of the two markers, or of the path twice.
var _start: Variant
var _end: Variant


func _init(lane: Node) -> void:
	node = lane
	if not is_path():
		_markers = node.get_children().filter(_is_marker)


## Whether it is in 3D.
func is_3d() -> bool:
	return (node if _markers.is_empty() else _markers[0]).is_class("Node3D")


## Whether it is a path.
func is_path() -> bool:
	return node.is_class("Path2D") or node.is_class("Path3D")


## Whether notes can take it.
func is_usable() -> bool:
	if not is_instance_valid(node) or not node.is_inside_tree():
		return false
	if is_path():
		return node.curve != null and node.curve.get_baked_length() > 0.0
	return (
		_markers.size() >= 2 and is_instance_valid(_markers[0]) and is_instance_valid(_markers[1])
	)


## Reads where its nodes are now. [param to_holder] undoes the holder's global transform.
func measure(to_holder: Variant, turns: bool) -> void:
	if _markers.is_empty():
		_curve = node.curve
		_length = _curve.get_baked_length()
		_turns = turns
	_start = to_holder * (node if _curve else _markers[0]).global_transform
	_end = _start if _curve else to_holder * _markers[1].global_transform


## The transform of a note at a progress. Past 1, it goes straight on.
func locate(progress: float) -> Variant:
	if _curve == null:
		return _start.interpolate_with(_end, progress)
	var along: float = clampf(progress, 0.0, 1.0) * _length
	if not _turns and progress <= 1.0:
		return _start.translated_local(_curve.sample_baked(along))
	var beyond: float = maxf(progress - 1.0, 0.0) * _length
	var pose: Variant = _curve.sample_baked_with_rotation(along)
	# Art is drawn for notes that come down the screen, or towards the camera.
	if pose is Transform2D:
		pose = pose.rotated_local(-PI / 2.0).translated_local(Vector2.DOWN * beyond)
	else:
		pose = pose.rotated_local(Vector3.UP, PI).translated_local(Vector3.BACK * beyond)
	return _start * pose if _turns else _start.translated_local(pose.origin)


static func _is_marker(child: Node) -> bool:
	return child.is_class("Marker2D") or child.is_class("Marker3D")
