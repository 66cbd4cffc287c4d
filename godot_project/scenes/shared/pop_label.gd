extends Label
## A label that jumps when it is given something to say.

## How large it is at the start of the jump.
@export var jump: float = 1.3
## Seconds until it fades away. At 0 it stays.
@export var linger: float = 0.0

var _tween: Tween


## Shows [param message] with a jump.
func pop(message: String) -> void:
	text = message
	pivot_offset = size / 2.0
	modulate.a = 1.0
	if _tween != null:
		_tween.kill()
	_tween = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	_tween.tween_property(self, "scale", Vector2.ONE, 0.18).from(Vector2.ONE * jump)
	if linger > 0.0:
		_tween.tween_property(self, "modulate:a", 0.0, 0.15).set_delay(linger)
