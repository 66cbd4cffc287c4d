@tool
extends "puppet.gd"
## A note's scene in 2D. Its body is a [Line2D].

var _root_at_rest: Transform2D
var _tail_at_rest: Transform2D
var _taper: Curve


func _init(of_scene: PackedScene) -> void:
	super(of_scene, Node2D.new())
	body = body as Line2D
	_tail = _tail as Node2D
	if root is CanvasItem:
		_root_at_rest = root.get_transform()
	if _tail != null:
		_tail_at_rest = _root_at_rest * Transform2D(_tail.rotation, _tail.scale, 0.0, Vector2.ZERO)


func _widen(transform: Variant) -> Variant:
	return transform.scaled_local(Vector2(_stretch, 1.0))


func _is_flat() -> bool:
	return is_zero_approx(carrier.transform.determinant())


func _lay_body(transforms: Array) -> void:
	var points: PackedVector2Array = []
	for transform: Transform2D in transforms:
		points.append(transform.origin)
	body.points = (carrier.transform * _root_at_rest * body.transform).affine_inverse() * points
	var far_width: float = transforms[-1].x.length() / transforms[0].x.length()
	if _taper == null and body.width_curve == null and not is_equal_approx(far_width, 1.0):
		_taper = Curve.new()
		_taper.max_value = 16.0
		_taper.bake_resolution = 2
		_taper.add_point(Vector2(0.0, 1.0))
		_taper.add_point(Vector2(1.0, 1.0))
		body.width_curve = _taper
	if _taper != null:
		_taper.set_point_value(1, far_width)


func _lay_tail(transform: Variant) -> void:
	var inside: Transform2D = (carrier.transform * _root_at_rest).affine_inverse()
	_tail.transform = inside * transform * _tail_at_rest
