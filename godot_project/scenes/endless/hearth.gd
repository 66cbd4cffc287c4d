@tool
extends Control
## A ring of stones with crossed logs, for the mascot to stand on, in a menu.
## The mascot watches the mouse, and likes a poke.

const Flame := preload("flame.gd")

const BARK: Color = Color(0.56, 0.32, 0.18)
const WOOD: Color = Color(0.3, 0.16, 0.1)
const STONE: Color = Color(0.5, 0.46, 0.5)
const LOG_RADIUS: float = 10.0

@onready var flame: Flame = $Flame


func _process(_delta: float) -> void:
	flame.position = Vector2(size.x / 2.0, size.y - LOG_RADIUS * 3.6)
	if flame.usual_mood != Flame.Mood.SAD:
		flame.gaze = (flame.get_local_mouse_position() / 300.0).limit_length()
	queue_redraw()


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		flame.feel(Flame.Mood.FLARING)


func _draw() -> void:
	var middle: Vector2 = Vector2(size.x / 2.0, size.y - LOG_RADIUS * 2.6)
	var reach: float = 18.0 + flame.get_height() * 0.36
	for side: float in [-1.0, 1.0]:
		draw_set_transform(middle, side * 13.0 / reach)
		var bark: Color = BARK.darkened(0.12 - 0.12 * side)
		draw_line(Vector2(-reach, 0), Vector2(reach, 0), bark, LOG_RADIUS * 1.8, true)
		draw_line(Vector2(-reach * 0.8, -3), Vector2(reach * 0.3, -3), WOOD, 1.0, true)
		draw_line(Vector2(-reach * 0.2, 4), Vector2(reach * 0.8, 4), WOOD, 1.0, true)
	for stone: int in range(-3, 4):
		var at: Vector2 = middle + Vector2(stone * reach * 0.4, 22.0 - stone * stone * 0.9)
		draw_set_transform(at, 0.0, Vector2(reach / 44.0, 0.75))
		draw_circle(Vector2.ZERO, LOG_RADIUS, STONE.darkened(0.15 * (stone & 1)), true, -1.0, true)
