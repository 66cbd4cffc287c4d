@tool
@icon("../icons/rhythm_wording.svg")
class_name RhythmWording
extends RefCounted
## Timing errors, offsets and scores as text for the player.
##
## The words are translated, and [code]addons/rhythm/translations[/code] has them in Spanish.


## An error in seconds, such as [member RhythmHit.error], as "23 ms early" or "On time".
static func error(seconds: float) -> String:
	var rounded: int = roundi(seconds * 1000.0)
	if rounded == 0:
		return TranslationServer.translate("On time")
	var pattern: String = TranslationServer.translate(
		"%d ms early" if rounded < 0 else "%d ms late"
	)
	return pattern % absi(rounded)


## An offset in seconds, as "-12 ms".
static func milliseconds(seconds: float) -> String:
	return "%d ms" % roundi(seconds * 1000.0)


## A score or a count with its thousands marked, such as "86,100".
static func number(value: int) -> String:
	var digits: String = str(value)
	for at: int in range(digits.length() - 3, 1 if value < 0 else 0, -3):
		digits = digits.insert(at, TranslationServer.translate(",", &"thousands mark"))
	return digits
