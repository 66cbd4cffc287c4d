@tool
extends Control
## The top layer of [RhythmLanes], added to what is below: rails, lane flashes and hit bursts.

const Track := preload("track.gd")

const BURST_SECONDS: float = 0.42
const FLASH_SECONDS: float = 0.2
## How often a held note throws sparks.
const EMBER_SECONDS: float = 0.07
const MAX_SPARKS: int = 14

## A round, soft light.
@export var glow: Texture2D

## Set by [RhythmLanes], as is the next.
var track: Track:
	set(value):
		if track != value:
			track = value
			track.view.happened.connect(_on_happened)
			track.view.lane_pressed.connect(_on_lane_pressed)
var rail_color: Color

var _flashes: Dictionary[int, float] = {}
var _bursts: Array[Burst] = []
var _until_ember: float = 0.0
var _ring: StyleBoxFlat = StyleBoxFlat.new()


class Burst:
	var across: float
	var width: int
	var color: Color
	var strength: float
	var age: float = 0.0
	var sparks: PackedVector2Array = []

	func _init(note: RhythmNoteView, with_color: Color, with_strength: float) -> void:
		across = note.head.x + note.width / 2.0
		width = note.width
		color = with_color
		strength = with_strength
		for spark: int in ceili(MAX_SPARKS * strength):
			sparks.append(Vector2.UP.rotated(randf_range(-1.25, 1.25)) * randf_range(0.5, 1.5))


func _process(delta: float) -> void:
	if track == null:
		return
	for lane: int in _flashes:
		var is_down: bool = track.is_down(lane)
		_flashes[lane] = move_toward(_flashes[lane], 0.7 if is_down else 0.0, delta / FLASH_SECONDS)
	for burst: Burst in _bursts:
		burst.age += delta / BURST_SECONDS
	while not _bursts.is_empty() and _bursts[0].age >= 1.0:
		_bursts.pop_front()
	_until_ember -= delta
	if _until_ember <= 0.0:
		_until_ember = EMBER_SECONDS
		for note: RhythmNoteView in track.view.notes.values():
			var is_roll: bool = note.behavior == RhythmNoteKind.BEHAVIOR_ROLL
			if note.state == RhythmNoteView.State.HELD and not is_roll:
				_burst(note, 0.25)


func _draw() -> void:
	if track == null:
		return
	_draw_rails()
	for lane: int in _flashes:
		if _flashes[lane] > 0.0 and lane < track.lane_count:
			var lit: Color = Color(track.color_of(lane), 0.42 * _flashes[lane])
			var across: Vector2 = Vector2(lane, lane + 1)
			track.fill(self, across, Vector2(0.55, 1.0), Color(lit, 0.0), lit)
			track.fill(self, across, Vector2(1.0, track.bottom), lit, Color(lit, 0.0))
	for burst: Burst in _bursts:
		_draw_burst(burst)


func _draw_rails() -> void:
	var pulse: float = 0.0
	var conductor: Conductor = track.view.get_conductor()
	if conductor != null and conductor.is_playing():
		pulse = pow(1.0 - fposmod(conductor.get_beat(), 1.0), 3.0)
	var clear: Color = Color(rail_color, 0.0)
	var lit: Color = Color(rail_color, 0.4 + 0.35 * pulse)
	for edge: int in [0, track.lane_count]:
		var far: Vector2 = track.point(edge, 0.0)
		var near: Vector2 = track.point(edge, track.bottom)
		for reach: float in [-26.0, 26.0]:
			var corners: PackedVector2Array = [far, near, near + Vector2(reach, 0.0)]
			draw_primitive(corners, [clear, lit, clear], [])
		draw_polyline_colors(
			[far, near], [Color(rail_color, 0.1), rail_color.lightened(0.4)], 3.0, true
		)
	var whole: Vector2 = Vector2(0.0, track.lane_count)
	track.fill(self, whole, Vector2(0.9, 1.0), clear, Color(lit, lit.a * 0.3))
	draw_line(track.point(whole.x, 1.0), track.point(whole.y, 1.0), Color(lit, 0.35), 2.0, true)


func _draw_burst(burst: Burst) -> void:
	var center: Vector2 = track.point(burst.across, 1.0)
	var color: Color = burst.color
	var spread: float = 1.0 - pow(1.0 - burst.age, 3.0)
	var fade: float = pow(1.0 - burst.age, 2.0)
	var light: float = fade * burst.strength
	var width: float = track.lane_width
	var halo: Vector2 = Vector2(1.2 + burst.width, 1.6) * width
	_draw_glow(center, halo * (0.6 + 0.4 * spread), Color(color, light))
	_draw_glow(center, Vector2(0.5, 3.6) * width * (0.5 + 0.5 * spread), Color(color, light))
	_draw_glow(center, Vector2(1.8 + burst.width, 0.3) * width, Color(Color.WHITE, light))
	if burst.strength > 0.3:
		var extent: Vector2 = track.get_note_size(burst.width) + Vector2.ONE * width * 0.55 * spread
		_ring.draw_center = false
		_ring.border_color = Color(color.lightened(0.5), light)
		_ring.set_border_width_all(3)
		_ring.set_corner_radius_all(int(extent.y / 2.0))
		draw_style_box(_ring, Rect2(center - extent / 2.0, extent))
	for spark: Vector2 in burst.sparks:
		var tip: Vector2 = center + spark * width * spread
		var spark_color: Color = Color(color.lightened(0.6), 1.0 - burst.age)
		draw_line(tip - spark * width * 0.2 * fade * spread, tip + spark, spark_color, 2.0, true)


func _draw_glow(center: Vector2, extent: Vector2, color: Color) -> void:
	draw_texture_rect(glow, Rect2(center - extent / 2.0, extent), false, color)


func _burst(note: RhythmNoteView, strength: float) -> void:
	_bursts.append(Burst.new(note, track.color_of_note(note), strength))


func _on_lane_pressed(lane: int) -> void:
	_flashes[lane] = 1.0


func _on_happened(note: RhythmNoteView, event: StringName, hit: RhythmHit) -> void:
	if event == &"ticked":
		_burst(note, 0.5)
	elif event == &"missed" and note.behavior == RhythmNoteKind.BEHAVIOR_AVOID:
		_burst(note, 1.0)
	elif event in [&"hit", &"held"] and hit != null:
		_burst(note, clampf(1.1 - absf(hit.error) * 6.0, 0.4, 1.0))
