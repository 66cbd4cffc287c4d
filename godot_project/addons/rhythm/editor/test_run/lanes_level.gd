extends Control
## The level in which a chart is tested before the project has one.

@onready var _judge: Judge = $Judge
@onready var _result: Label = $Result


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and key.keycode == KEY_ESCAPE:
		get_tree().quit()
	elif key.pressed and key.keycode == KEY_ENTER:
		get_tree().reload_current_scene()
	elif key.pressed and key.keycode == KEY_TAB:
		_judge.auto_hit = not _judge.auto_hit


func _on_judged(hit: RhythmHit) -> void:
	var error: String = "%+d ms" % roundi(hit.error * 1000.0) if hit.pressed else ""
	_result.text = "%s\n%s\nCombo %d" % [hit.tier.capitalize(), error, _judge.combo]
