extends Control
## One lane, in which a note lands on the target at every beat from beat 0.

const COLOR: Color = Color("ff4f9a")
const NOTE_HEIGHT: float = 22.0
const MARGIN: float = 14.0
## The beats that a note takes to fall.
const TRAVEL: float = 1.0

## The beat to follow.
@export var conductor: Conductor
## The surface of the lane.
@export var surface: StyleBox

var _note: StyleBoxFlat = StyleBoxFlat.new()


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_style_box(surface, Rect2(Vector2.ZERO, size))
	var line: float = size.y * 0.8
	_draw_note(line, Color(COLOR, 0.12), COLOR)
	if not conductor.is_playing():
		return
	var beat: float = conductor.get_beat()
	for due: int in range(maxi(floori(beat), 0), floori(beat + TRAVEL) + 1):
		var y: float = line * (1.0 - (due - beat) / TRAVEL)
		_draw_note(y, COLOR, COLOR.lightened(0.6))


func _draw_note(y: float, fill: Color, border: Color) -> void:
	_note.bg_color = fill
	_note.border_color = border
	_note.set_border_width_all(2)
	_note.set_corner_radius_all(int(NOTE_HEIGHT / 2.0))
	draw_style_box(_note, Rect2(MARGIN, y - NOTE_HEIGHT / 2.0, size.x - 2.0 * MARGIN, NOTE_HEIGHT))
