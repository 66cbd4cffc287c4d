extends HBoxContainer
## For a result screen: offers to correct the offsets when the hits were steadily early or late.

## The player took the offer. Do not make it again for the same errors.
signal corrected

const Wording := preload("wording.gd")

var _bias: float = 0.0


func _ready() -> void:
	hide()


## Appears if [param errors], in seconds, have a steady bias.
func offer(errors: PackedFloat64Array) -> void:
	_bias = Calibrator.find_bias(errors)
	visible = _bias != 0.0
	%Message.text = tr("You usually hit %s.") % Wording.error(_bias)


func _on_correct_pressed() -> void:
	%Calibrator.correct_bias(_bias)
	%Correct.hide()
	%Message.text = "Your timing is corrected."
	corrected.emit()
