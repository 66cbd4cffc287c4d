@tool
## Figures as the player's language writes them.


## A timing error in seconds, such as "23 ms early".
static func error(seconds: float) -> String:
	var milliseconds: int = roundi(seconds * 1000.0)
	if milliseconds == 0:
		return _translate("On time")
	return _translate("%d ms early" if milliseconds < 0 else "%d ms late") % absi(milliseconds)


## A count that is not negative, with its thousands marked, such as "86,100".
static func number(value: int) -> String:
	var digits: String = str(value)
	for at: int in range(digits.length() - 3, 0, -3):
		digits = digits.insert(at, _translate(",", &"thousands mark"))
	return digits


## A percentage, such as "98.5%". It is rounded down, so that only a flawless run reads 100.
static func percent(value: float) -> String:
	var figure: String = "%.1f" % (floorf(value * 10.0 + 1e-6) / 10.0)
	return figure.replace(".", _translate(".", &"decimal mark")) + "%"


## A length of time, such as "1:05".
static func duration(seconds: float) -> String:
	return "%d:%02d" % [floori(seconds / 60.0), int(seconds) % 60]


static func _translate(message: StringName, context: StringName = &"") -> String:
	return TranslationServer.translate(message, context)
