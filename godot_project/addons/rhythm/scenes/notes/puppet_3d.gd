@tool
extends "puppet.gd"
## A note's scene in 3D. Its body is a [MeshInstance3D], stretched along its Z and repeated round
## bends.

var _root_at_rest: Transform3D
var _tail_at_rest: Transform3D
# Brings the body's mesh to between 0 and 1 in Z.
var _to_unit_length: Transform3D
var _pieces: MultiMesh


func _init(of_scene: PackedScene) -> void:
	super(of_scene, Node3D.new())
	_root_at_rest = root.transform
	_tail = _tail as Node3D
	if _tail != null:
		_tail_at_rest = _root_at_rest * _tail.transform
		_tail_at_rest.origin.z = 0.0
	body = body as MeshInstance3D
	if body != null and body.mesh != null:
		_repeat_body()
	else:
		body = null


# The body stays, without its mesh, so that animations can still hide it.
func _repeat_body() -> void:
	var at_rest: Transform3D = _root_at_rest * body.transform
	var box: AABB = at_rest * body.get_aabb()
	var shrink: Vector3 = Vector3(1.0, 1.0, 1.0 / maxf(box.size.z, 0.001))
	_to_unit_length = at_rest.translated(Vector3.FORWARD * box.position.z).scaled(shrink)
	_pieces = MultiMesh.new()
	_pieces.transform_format = MultiMesh.TRANSFORM_3D
	_pieces.mesh = body.mesh
	var copies: MultiMeshInstance3D = MultiMeshInstance3D.new()
	copies.multimesh = _pieces
	copies.cast_shadow = body.cast_shadow
	copies.layers = body.layers
	if body.mesh.get_surface_count() == 1:
		copies.material_override = body.get_active_material(0)
	body.mesh = null
	body.transform = Transform3D.IDENTITY
	body.add_child(copies)


func _widen(transform: Variant) -> Variant:
	return transform.scaled_local(Vector3(_stretch, 1.0, 1.0))


func _is_flat() -> bool:
	return is_zero_approx(carrier.basis.determinant())


func _lay_body(transforms: Array) -> void:
	var count: int = transforms.size() - 1
	if _pieces.instance_count < count:
		_pieces.instance_count = nearest_po2(count)
	_pieces.visible_instance_count = count
	var inside: Transform3D = (carrier.transform * _root_at_rest).affine_inverse()
	for piece: int in count:
		# Sheared, not turned, so that the pieces meet edge to edge.
		var span: Transform3D = _widen(transforms[piece + 1])
		span.basis.z = transforms[piece].origin - span.origin
		_pieces.set_instance_transform(piece, inside * span * _to_unit_length)


func _lay_tail(transform: Variant) -> void:
	var inside: Transform3D = (carrier.transform * _root_at_rest).affine_inverse()
	_tail.transform = inside * transform * _tail_at_rest
