extends Button
## Shows the offsets that the next song will use, and opens calibration to change them.
##
## The engine seldom notices other headphones, so the player must.

const NAME_LETTERS: int = 14


func _ready() -> void:
	_refresh()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_refresh()


func _pressed() -> void:
	var setup: Variant = get_tree().current_scene.get(&"setup")
	Stage.visit(Stage.CALIBRATION, {&"setup": setup})


func _refresh() -> void:
	var calibrator: Calibrator = $Calibrator
	var audio: float = calibrator.get_audio_offset()
	var input: float = calibrator.get_input_offset()
	var profile: String = calibrator.get_profile()
	tooltip_text = tr("Calibrate, or choose another profile")
	if profile.is_empty() and audio == 0.0 and input == 0.0:
		text = tr("Timing is not calibrated")
		return
	if profile.length() > NAME_LETTERS:
		profile = profile.left(NAME_LETTERS - 1) + "…"
	var parts: Array[String] = [
		profile if profile else tr("Offsets"),
		RhythmWording.milliseconds(audio),
		RhythmWording.milliseconds(input),
	]
	text = tr("%s: audio %s, input %s") % parts
