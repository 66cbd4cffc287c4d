@tool
extends Container
## Fills the window, and keeps its children clear of notches and system bars.
##
## A child that needs more room than there is shrinks to fit, so no window shape cuts a menu off.

const Device := preload("device.gd")

## Space kept free inside the safe area, on every side.
@export var margin: float = 32.0:
	set(value):
		margin = value
		queue_sort()
## The children are centred, and grow no wider than this.
@export var max_width: float = INF:
	set(value):
		max_width = value
		queue_sort()

var _safe_area: Rect2


func _process(_delta: float) -> void:
	# Turning a phone right over moves the notch without resizing anything.
	if _safe_area != _find_safe_area():
		queue_sort()


func _notification(what: int) -> void:
	if what != NOTIFICATION_SORT_CHILDREN:
		return
	_safe_area = _find_safe_area()
	var room: Rect2 = _safe_area.grow(-margin)
	var spare: float = maxf(room.size.x - max_width, 0.0) / 2.0
	room = room.grow_individual(-spare, 0.0, -spare, 0.0)
	if not room.has_area():
		return
	for child: Node in get_children():
		if child is Control:
			var excess: Vector2 = child.get_combined_minimum_size() / room.size
			var shrink: float = maxf(1.0, maxf(excess.x, excess.y))
			fit_child_in_rect(child, Rect2(room.position, room.size * shrink))
			child.scale = Vector2.ONE / shrink


func _find_safe_area() -> Rect2:
	var whole: Rect2 = Rect2(Vector2.ZERO, size)
	# On a desktop the safe area describes the screen, which a window need not be inside.
	if not Device.is_phone:
		return whole
	var to_screen: Transform2D = get_viewport().get_final_transform() * get_global_transform()
	return whole.intersection(to_screen.affine_inverse() * Rect2(Device.get_safe_area()))
