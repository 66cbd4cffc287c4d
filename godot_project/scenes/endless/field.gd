extends Control
## The four drums, the notes that fall to them and the mascot that rides the notes.

const Device := preload("res://scenes/shared/device.gd")
const Flame := preload("flame.gd")
const FlameShape := preload("flame_shape.gd")
const Palette := preload("palette.gd")
const Run := preload("run.gd")
const Splashes := preload("splashes.gd")

const DRUMS: PackedInt32Array = [
	RhythmSynth.DRUM_KICK,
	RhythmSynth.DRUM_SNARE,
	RhythmSynth.DRUM_HI_HAT,
	RhythmSynth.DRUM_WOOD_BLOCK
]
const DRUM_NAMES: PackedStringArray = ["Kick", "Snare", "Hi-hat", "Block"]
## The corners of each lane's sign, so that lanes differ by more than colour.
const SIGN_CORNERS: PackedInt32Array = [20, 4, 3, 6]
const KEY_RECEPTOR: float = 64.0
const TOUCH_RECEPTOR: float = 72.0
const NOTE_RADIUS: float = 26.0
const JUMP_BEATS: float = 0.55
const JUMP_HEIGHT: float = 70.0

## The game to show.
@export var run: Run
## Its colours.
@export var palette: Palette

## Whether the layout is for fingers. It follows what the player last used.
var is_touch: bool = Device.is_phone

var _notes: Array[int] = []
var _lights: PackedFloat64Array = [0.0, 0.0, 0.0, 0.0]
# The note that the mascot is bound for.
var _next_note: int = 0

@onready var flame: Flame = $Flame
@onready var splashes: Splashes = $Splashes
@onready var _front: Node2D = $Notes
@onready var _touch_area: RhythmTouchArea = $TouchArea
@onready var _drums: Array[Node] = $Drums.get_children()


func _ready() -> void:
	flame.conductor = run.conductor
	_touch_area.judge = run.judge
	_touch_area.slide = Settings.get_value("slide")
	_touch_area.lane_picker = _lane_at
	for lane: int in DRUMS.size():
		_drums[lane].stream = RhythmSynth.drum(DRUMS[lane])
	run.chart_player.note_appeared.connect(_on_note_appeared)
	run.chart_player.notes_cleared.connect(_on_notes_cleared)
	run.judge.judged.connect(_on_judged)
	run.strayed.connect(_on_missed)
	run.judge.lane_pressed.connect(_on_lane_pressed)


func _process(delta: float) -> void:
	for lane: int in _lights.size():
		_lights[lane] = move_toward(_lights[lane], 0.0, delta * 4.0)
	flame.combo = run.judge.combo
	flame.score = run.judge.score
	if run.conductor.is_playing() or run.conductor.is_paused():
		_move_flame(run.conductor.get_beat())
	else:
		flame.position = flame.position.lerp(get_receptor(1.5), 1.0 - exp(-5.0 * delta))
	queue_redraw()
	_front.queue_redraw()


func _input(event: InputEvent) -> void:
	if event is InputEventScreenTouch and event.is_pressed():
		is_touch = true
		splashes.add(Splashes.Kind.RIPPLE, make_input_local(event).position, palette.text)
	elif event is InputEventKey or event is InputEventJoypadButton:
		is_touch = false


func _draw() -> void:
	for lane: int in DRUMS.size():
		_draw_lane(lane)
	for note: int in _notes:
		var lane: int = run.chart_player.get_note_lane(note)
		var at: Vector2 = get_note_position(note)
		var color: Color = palette.get_lane_color(lane)
		var tail: PackedVector2Array = [
			at + Vector2(-20, 0), at + Vector2(0, -90), at + Vector2(20, 0)
		]
		draw_polygon(tail, [Color(color, 0.45), Color(color, 0.0), Color(color, 0.45)])
		FlameShape.draw_glow(self, at, NOTE_RADIUS * 2.6, Color(color, 0.6))


## The width of a drum's ring, in pixels.
func get_receptor_size() -> float:
	return TOUCH_RECEPTOR if is_touch else KEY_RECEPTOR


## The key to show under a drum. Fingers need none.
func get_key_label(lane: int) -> String:
	return "" if is_touch else tr(run.judge.get_lane_label(lane))


## The middle of a drum's ring. Between two lanes, it is between their rings.
func get_receptor(lane: float) -> Vector2:
	return Vector2(size.x / 2.0 + (lane - 1.5) * _get_lane_width(), size.y * 0.9 - 62.0)


## Where a note is now.
func get_note_position(note: int) -> Vector2:
	var receptor: Vector2 = get_receptor(run.chart_player.get_note_lane(note))
	return Vector2(receptor.x, lerpf(-NOTE_RADIUS, receptor.y, run.chart_player.get_progress(note)))


func _get_lane_width() -> float:
	return size.x / DRUMS.size() if size.x < size.y else minf(size.x / DRUMS.size(), 136.0)


func _lane_at(at: Vector2) -> int:
	return clampi(floori((at.x - size.x / 2.0) / _get_lane_width()) + 2, 0, DRUMS.size() - 1)


# It leaves a ring one beat before the next note is due, lands on that note and rides it down.
func _move_flame(beat: float) -> void:
	var player: ChartPlayer = run.chart_player
	while _next_note < player.get_note_count() and player.get_note_beat(_next_note) <= beat:
		_next_note += 1
	var from: Vector2 = get_receptor(player.get_note_lane(_next_note - 1) if _next_note else 1.5)
	var to: Vector2 = from
	flame.flight = 0.0
	if _next_note < player.get_note_count():
		to = get_note_position(_next_note)
		flame.flight = clampf(
			(beat - player.get_note_beat(_next_note) + 1.0) / JUMP_BEATS, 0.0, 1.0
		)
	var lift: float = NOTE_RADIUS - 2.0 + JUMP_HEIGHT * sin(flame.flight * PI)
	flame.position = from.lerp(to, flame.flight) + Vector2.UP * lift
	flame.gaze = Vector2(signf(to.x - from.x) * sin(flame.flight * PI), flame.flight * 1.6 - 0.8)


func _draw_lane(lane: int) -> void:
	var at: Vector2 = get_receptor(lane)
	var color: Color = palette.get_lane_color(lane)
	var light: float = _lights[lane]
	var radius: float = get_receptor_size() / 2.0
	var thread: PackedVector2Array = [Vector2(at.x, 0.0), at + Vector2.UP * radius]
	var shades: PackedColorArray = [Color(color, 0.0), Color(color, 0.3 + 0.6 * light)]
	draw_polyline_colors(thread, shades, 2.0 + 3.0 * light, true)
	FlameShape.draw_glow(self, at, radius * 3.0, Color(color, 0.2 + 0.6 * light))
	draw_circle(at, radius, palette.ground.lerp(color, 0.12 + 0.6 * light), true, -1.0, true)
	draw_circle(at, radius - 2.0, color, false, 4.0, true)
	_draw_sign(self, lane, at, Color(color, 0.6))
	var key: String = get_key_label(lane)
	var baseline: Vector2 = at + Vector2(-100.0, radius + 34.0)
	var font: Font = get_theme_default_font()
	draw_string(font, baseline, key, HORIZONTAL_ALIGNMENT_CENTER, 200.0, 28, color)
	baseline.y += 0.0 if key.is_empty() else 26.0
	var drum: String = tr(DRUM_NAMES[lane])
	draw_string(font, baseline, drum, HORIZONTAL_ALIGNMENT_CENTER, 200.0, 19, palette.text)


# In front of the mascot, which grows large enough to hide them.
func _draw_notes() -> void:
	for note: int in _notes:
		var lane: int = run.chart_player.get_note_lane(note)
		var at: Vector2 = get_note_position(note)
		var color: Color = palette.get_lane_color(lane)
		_front.draw_circle(at, NOTE_RADIUS + 3.0, Color(palette.ground, 0.7), true, -1.0, true)
		_front.draw_circle(at, NOTE_RADIUS, color, true, -1.0, true)
		_front.draw_circle(at, NOTE_RADIUS - 1.0, color.lightened(0.6), false, 2.0, true)
		_draw_sign(_front, lane, at, palette.ground)


func _draw_sign(on: CanvasItem, lane: int, at: Vector2, color: Color) -> void:
	var corners: PackedVector2Array = []
	for corner: int in SIGN_CORNERS[lane] + 2:
		corners.append(at + Vector2.UP.rotated(TAU * corner / SIGN_CORNERS[lane]) * 11.0)
	on.draw_polyline(corners, color, 3.0, true)


func _on_note_appeared(note: int) -> void:
	_notes.append(note)


func _on_notes_cleared() -> void:
	_notes.clear()
	flame.flight = 0.0


func _on_lane_pressed(lane: int) -> void:
	if not run.conductor.is_paused():
		_lights[lane] = 1.0
		_drums[lane].play()


func _on_judged(hit: RhythmHit) -> void:
	_notes.erase(hit.note_index)
	if hit.tier == &"miss":
		_on_missed(hit.lane)
		return
	var is_perfect: bool = hit.tier == &"perfect"
	var color: Color = palette.get_lane_color(hit.lane)
	flame.feel(Flame.Mood.FLARING if is_perfect else Flame.Mood.GLAD)
	splashes.add(Splashes.Kind.SPARKS, get_receptor(hit.lane), color)
	if is_perfect:
		splashes.add(Splashes.Kind.SHOCKWAVE, get_receptor(hit.lane), color)


func _on_missed(lane: int) -> void:
	flame.feel(Flame.Mood.SAD)
	splashes.add(Splashes.Kind.SMOKE, get_receptor(lane), palette.text)
