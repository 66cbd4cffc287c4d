@tool
extends Node2D
## The mascot. It stands on its origin, bobs to the beat and shows how the game is going.

enum Mood { CALM, GLAD, FLARING, SAD }

const FlameShape := preload("flame_shape.gd")
const Palette := preload("palette.gd")

const SMALLEST: float = 55.0
const LARGEST: float = 220.0
const SIZE_PER_LIFE: float = 5.0
const MOST_SWELL: float = 0.5
const SWELL_PER_HIT: float = 0.0125
## Each of these scores adds a small flame to the orbit.
const ORBIT_SCORES: PackedInt32Array = [30, 70, 120]
const MOOD_SECONDS: float = 0.75
const IDLE_BPM: float = 72.0
const INK: Color = Color(0.2, 0.07, 0.08)
const BLUSH: Color = Color(1.0, 0.36, 0.42, 0.55)
const TEAR: Color = Color(0.45, 0.8, 1.0)

## The beat to bob to. Without one, it keeps its own.
@export var conductor: Conductor
## Its colours.
@export var palette: Palette
## The mood that it comes back to.
@export var usual_mood: Mood = Mood.CALM
## They set its size.
@export var lives: int = 3

## It swells with this.
var combo: int = 0
## It gains small flames with this.
var score: int = 0
## Where it looks, within the unit circle.
var gaze: Vector2 = Vector2.ZERO
## How far through a jump it is, from 0 to 1.
var flight: float = 0.0

var _mood: Mood
var _mood_left: float = 0.0
var _time: float = 0.0
var _flare: float = 0.0
var _droop: float = 0.0
var _lean: float = 0.0
var _height: float = 0.0

@onready var _last_x: float = position.x


func _process(delta: float) -> void:
	var easing: float = 1.0 - exp(-12.0 * delta)
	_time += delta
	_mood_left -= delta
	_flare = move_toward(_flare, 0.0, delta * 2.2)
	_droop = lerpf(_droop, float(get_mood() == Mood.SAD), easing)
	_height = lerpf(_height, get_height(), easing)
	# The tip trails behind, as a candle's does.
	var speed: float = (position.x - _last_x) / maxf(delta, 0.001)
	_lean = lerpf(_lean, clampf(-speed * 0.06, -42.0, 42.0), easing)
	_last_x = position.x
	queue_redraw()


func _draw() -> void:
	var beat: float = _time * IDLE_BPM / 60.0
	if conductor != null and (conductor.is_playing() or conductor.is_paused()):
		beat = conductor.get_beat()
	var verve: float = 1.0 - 0.75 * _droop
	var squash: float = 0.16 * verve * pow(1.0 - fposmod(beat, 1.0), 4.0) - 0.2 * sin(flight * PI)
	var stretch: Vector2 = Vector2(1.0 + squash, 1.0 - squash - 0.04 * _droop)
	var unit: float = maxf(_height, 1.0) / 100.0 * (1.0 + 0.25 * _flare)
	var glow: Color = Color(palette.flame_outer, 0.55 * verve + 0.4 * _flare)
	FlameShape.draw_glow(self, Vector2(0, -42) * unit, (125.0 + 60.0 * _flare) * unit, glow)
	_draw_orbit(beat, unit, false)
	draw_set_transform(Vector2.ZERO, 0.09 * verve * sin(beat * PI), stretch * unit)
	_draw_body(beat)
	_draw_face()
	_draw_orbit(beat, unit, true)


## Its height at rest, in pixels.
func get_height() -> float:
	var swell: float = minf(combo * SWELL_PER_HIT, MOST_SWELL)
	return minf(SMALLEST + SIZE_PER_LIFE * lives, LARGEST) * (1.0 + swell)


## How many small flames circle it.
func get_orbit_count() -> int:
	return ORBIT_SCORES.bsearch(score, false)


## What its face shows now.
func get_mood() -> Mood:
	return _mood if _mood_left > 0.0 else usual_mood


## Shows a mood for a moment.
func feel(mood: Mood) -> void:
	_mood = mood
	_mood_left = MOOD_SECONDS
	_flare = float(mood == Mood.FLARING)


func _draw_body(beat: float) -> void:
	var dull: Color = Color(0.42, 0.45, 0.62)
	var outer: PackedColorArray = [
		palette.flame_inner.lerp(palette.flame_outer, 0.45).lerp(dull, 0.3 * _droop),
		palette.flame_outer.lerp(dull, 0.5 * _droop)
	]
	var inner: PackedColorArray = [palette.flame_inner.lightened(0.8), palette.flame_inner]
	var flicker: float = _time * (8.0 - 4.0 * _droop)
	var lean: float = _lean + 36.0 * _droop + 7.0 * sin(beat * PI - 1.0)
	var tall: float = 1.0 + 0.3 * _flare - 0.08 * _droop
	for side: float in [-1.0, 1.0]:
		var reach: float = (
			(70.0 + 5.0 * side + 4.0 * sin(flicker * 0.8 + side)) * tall - 14 * _droop
		)
		var splay: float = lean * 0.5 + side * (15.0 + 16.0 * _flare)
		FlameShape.draw_tongue(
			self, Vector2(side * 17, -8), Vector2(44, reach), splay, flicker + side * 2.0, outer
		)
		var cheer: float = (
			maxf(_flare, sin(flight * PI)) - _droop * 0.6 + 0.2 * side * sin(beat * PI)
		)
		var hand: Vector2 = (
			Vector2(side * 36, -26) + Vector2(side * 15, 4).rotated(-side * cheer * 1.2)
		)
		var skin: Color = outer[0].lerp(outer[1], 0.27)
		draw_line(Vector2(side * 33, -26), hand, skin, 10.0, true)
		draw_circle(hand, 5.6, skin, true, -1.0, true)
	FlameShape.draw_tongue(self, Vector2.ZERO, Vector2(84, 100 * tall), lean, flicker, outer)
	FlameShape.draw_tongue(self, Vector2(0, -4), Vector2(66, 74 * tall), lean * 0.5, flicker, inner)
	for spark: int in 3:
		var age: float = fposmod(_time * 0.8 + spark / 3.0, 1.0)
		var at: Vector2 = Vector2(lean + 16.0 * sin(spark * 2.4 + age * 4.0), -92 * tall - age * 42)
		var color: Color = Color(palette.flame_inner, (1.0 - age) * (1.0 - _droop))
		draw_circle(at, 3.4 * sin(age * PI) + 0.1, color, true, -1.0, true)


func _draw_face() -> void:
	var mood: Mood = get_mood()
	var nose: Vector2 = Vector2(0, -29 + 3 * _droop) + gaze * Vector2(6, 3)
	for side: float in [-1.0, 1.0]:
		draw_circle(nose + Vector2(side * 23, 8), 5.5, BLUSH, true, -1.0, true)
		_draw_eye(nose + Vector2(side * 14, -4), side, mood)
	var mouth: Vector2 = nose + Vector2(0, 8)
	match mood:
		Mood.CALM:
			draw_arc(mouth - Vector2(0, 2), 5.5, 0.4, PI - 0.4, 10, INK, 2.2, true)
		Mood.SAD:
			var quiver: Vector2 = Vector2(0.6 * sin(_time * 30.0), 8)
			draw_arc(mouth + quiver, 6.0, PI + 0.5, TAU - 0.5, 10, INK, 2.2, true)
		_:
			_draw_grin(mouth - Vector2(0, 1), 9.0 if mood == Mood.FLARING else 7.0)


func _draw_eye(at: Vector2, side: float, mood: Mood) -> void:
	if mood == Mood.FLARING:
		draw_arc(at + Vector2(0, 3), 6.0, PI + 0.2, TAU - 0.2, 10, INK, 3.0, true)
		return
	if fposmod(_time, 3.3) > 3.17:
		draw_arc(at - Vector2(0, 2), 6.0, 0.4, PI - 0.4, 10, INK, 2.6, true)
	else:
		for lobe: float in [-1.2, 1.2]:
			draw_circle(at + Vector2(0, lobe), 6.2, INK, true, -1.0, true)
		draw_circle(at + Vector2(-1.8, -3.0) + gaze, 2.3, Color.WHITE, true, -1.0, true)
		draw_circle(at + Vector2(2.2, 3.0), 0.8 + _droop, Color.WHITE, true, -1.0, true)
	if mood == Mood.SAD:
		draw_line(at + Vector2(side * -5, -14), at + Vector2(side * 7, -9), INK, 2.0, true)
		draw_arc(at + Vector2(0, 1), 6.6, 0.3, PI - 0.3, 10, TEAR, 2.6, true)
		for drop: int in 2:
			var age: float = fposmod(_time * 1.3 + drop * 0.5 + side * 0.12, 1.0)
			var foot: Vector2 = at + Vector2(side * (6.0 + age * 24.0), 14.0 + age * age * 26.0)
			var water: Color = Color(TEAR, minf(1.0, 3.0 - 3.0 * age))
			FlameShape.draw_tongue(self, foot, Vector2(8, 12), -side * 3.0, 0.0, [water, water])


func _draw_grin(at: Vector2, radius: float) -> void:
	var lip: PackedVector2Array = []
	for step: int in 11:
		lip.append(at + Vector2.RIGHT.rotated(PI * step / 10.0) * Vector2(radius, radius * 1.25))
	draw_colored_polygon(lip, INK)
	lip.append(lip[0])
	draw_polyline(lip, INK, 1.2, true)
	draw_circle(at + Vector2(0, radius * 0.8), radius * 0.4, Color(BLUSH, 1.0), true, -1.0, true)


func _draw_orbit(beat: float, unit: float, is_front: bool) -> void:
	var count: int = get_orbit_count()
	for index: int in count:
		var turn: Vector2 = Vector2.RIGHT.rotated(TAU * (beat / 4.0 + float(index) / count))
		if (turn.y > 0.0) != is_front:
			continue
		var foot: Vector2 = (Vector2(0, -18) + turn * Vector2(80, 26)) * unit
		draw_set_transform(foot, 0.0, Vector2.ONE * unit * (0.26 + 0.05 * turn.y))
		FlameShape.draw_glow(self, Vector2(0, -40), 130.0, Color(palette.flame_outer, 0.5))
		var colors: PackedColorArray = [palette.flame_inner.lightened(0.4), palette.flame_outer]
		FlameShape.draw_tongue(self, Vector2.ZERO, Vector2(78, 100), turn.y * 30, _time * 9, colors)
		for side: float in [-1.0, 1.0]:
			draw_circle(Vector2(side * 14, -30), 6.5, INK, true, -1.0, true)
