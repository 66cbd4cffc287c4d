@tool
extends Control
## A handle over the 2D or 3D viewport that drags the selected note's [code]position[/code]: a field
## of its kind, or a value in its data, of two or three numbers in the scene's own space.

const Desk := preload("../model/desk.gd")

const FIELD: String = "position"
const RADIUS: float = 11.0

var _desk: Desk
var _viewport: SubViewport
var _is_3d: bool


## It goes over [param viewport], one of the editor's own.
func set_up(desk: Desk, viewport: SubViewport) -> void:
	_desk = desk
	_viewport = viewport
	_is_3d = viewport != EditorInterface.get_editor_viewport_2d()
	name = "NoteHandle3D" if _is_3d else "NoteHandle2D"
	size = Vector2.ONE * 2.0 * RADIUS * EditorInterface.get_editor_scale()
	mouse_default_cursor_shape = Control.CURSOR_MOVE
	tooltip_text = "Drag to move the selected note"
	viewport.get_parent().add_sibling(self)
	move_to_front()


func _process(_delta: float) -> void:
	var place: Variant = _get_place()
	visible = place != null and not (_is_3d and _get_camera().is_position_behind(place))
	if visible:
		var point: Vector2 = _to_screen(place) * _get_stretch()
		position = _viewport.get_parent().position + point - size / 2.0


func _draw() -> void:
	draw_circle(size / 2.0, size.x / 2.0, Color.BLACK, true, -1.0, true)
	draw_circle(size / 2.0, size.x * 0.4, Color.WHITE, true, -1.0, true)
	draw_circle(size / 2.0, size.x * 0.28, get_theme_color(&"accent_color", &"Editor"))


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed:
			_desk.document.begin("Move Note")
		else:
			_desk.document.finish()
	elif event is InputEventMouseMotion and _desk.document.is_in_gesture():
		_move_to((position + event.position - _viewport.get_parent().position) / _get_stretch())


func _move_to(point: Vector2) -> void:
	var place: Variant = _get_place()
	if place == null:
		return
	var numbers: Array[float] = []
	if _is_3d:
		# It moves across the view, and keeps its distance.
		var depth: float = -_get_camera().to_local(place).z
		var to: Vector3 = _get_camera().project_position(point, depth).snappedf(0.01)
		numbers = [snappedf(to.x, 0.01), snappedf(to.y, 0.01), snappedf(to.z, 0.01)]
	else:
		var to: Vector2 = (_viewport.global_canvas_transform.affine_inverse() * point).round()
		numbers = [to.x, to.y]
	var data: Dictionary = _desk.document.chart.get_note_data(_desk.draft.get_selection()[0])
	_desk.document.attempt(_desk.draft.set_data.bind(data.merged({FIELD: numbers}, true)))


# A Vector2 or a Vector3 to suit the viewport, or null.
func _get_place() -> Variant:
	if _desk == null or _desk.document == null or _desk.draft.get_selection().size() != 1:
		return null
	var chart: RhythmChart = _desk.document.chart
	var note: int = _desk.draft.get_selection()[0]
	if note >= chart.get_note_count():
		return null
	var data: Dictionary = chart.get_note_data(note)
	var kind: RhythmNoteKind = (
		_desk.rules.get_kind(chart.get_note_kind(note)) if _desk.rules else null
	)
	var place: Variant = (kind.read_data(data) if kind else data).get(FIELD)
	if place is Array and place.size() in [2, 3] and place.all(_is_number):
		place = (
			Vector3(place[0], place[1], place[2])
			if place.size() == 3
			else Vector2(place[0], place[1])
		)
	return place if typeof(place) == (TYPE_VECTOR3 if _is_3d else TYPE_VECTOR2) else null


func _is_number(value: Variant) -> bool:
	return value is int or value is float


func _to_screen(place: Variant) -> Vector2:
	if _is_3d:
		return _get_camera().unproject_position(place)
	return _viewport.global_canvas_transform * (place as Vector2)


# The 3D viewport can be drawn at half its size.
func _get_stretch() -> float:
	return _viewport.get_parent().stretch_shrink


func _get_camera() -> Camera3D:
	return _viewport.get_camera_3d()
