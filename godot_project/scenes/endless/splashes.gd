extends Node2D
## The short-lived effects of the field.

enum Kind { SPARKS, SHOCKWAVE, SMOKE, RIPPLE }

const SECONDS: float = 0.55

var _splashes: Array[Splash] = []


func _process(delta: float) -> void:
	for splash: Splash in _splashes:
		splash.age += delta / SECONDS
	while not _splashes.is_empty() and _splashes[0].age >= 1.0:
		_splashes.pop_front()
	queue_redraw()


func _draw() -> void:
	for splash: Splash in _splashes:
		var spread: float = ease(splash.age, 0.35)
		var left: float = 1.0 - splash.age
		var color: Color = Color(splash.color, left)
		match splash.kind:
			Kind.SHOCKWAVE:
				draw_circle(splash.at, 34.0 + 150.0 * spread, color, false, 1.0 + 9.0 * left, true)
			Kind.RIPPLE:
				draw_circle(splash.at, 12.0 + 60.0 * spread, color, false, 2.5, true)
			Kind.SPARKS:
				for spark: int in 10:
					var ray: Vector2 = Vector2.UP.rotated(spark * 2.4) * (50.0 + spark * 6.0)
					var at: Vector2 = splash.at + ray * (0.4 + spread)
					draw_circle(at, 0.5 + 5.0 * left, color.lightened(0.4), true, -1.0, true)
			Kind.SMOKE:
				for puff: int in 5:
					var at: Vector2 = (
						splash.at + Vector2(puff * 16 - 32, -30 - puff % 2 * 26) * spread
					)
					draw_circle(
						at, 10.0 + 12.0 * spread, Color(color, left * 0.3), true, -1.0, true
					)


## Starts an effect.
func add(kind: Kind, at: Vector2, color: Color) -> void:
	var splash: Splash = Splash.new()
	splash.kind = kind
	splash.at = at
	splash.color = color
	_splashes.append(splash)


## How many effects of a kind are showing.
func count(kind: Kind) -> int:
	return _splashes.filter(func(splash: Splash) -> bool: return splash.kind == kind).size()


class Splash:
	var kind: Kind
	var at: Vector2
	var color: Color
	var age: float = 0.0
