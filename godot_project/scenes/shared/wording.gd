extends RhythmWording
## Figures as the player's language writes them.


## A count that is not negative, with its thousands marked, such as "86,100".
static func number(value: int) -> String:
	var digits: String = str(value)
	for at: int in range(digits.length() - 3, 0, -3):
		digits = digits.insert(at, TranslationServer.translate(",", &"thousands mark"))
	return digits


## A percentage, such as "98.5%". It is rounded down, so that only a flawless run reads 100.
static func percent(value: float) -> String:
	return tenths(floorf(value * 10.0 + 1e-6) / 10.0) + "%"


## A number with one decimal, such as "1.5".
static func tenths(value: float) -> String:
	return ("%.1f" % value).replace(".", TranslationServer.translate(".", &"decimal mark"))


## A length of time, such as "1:05".
static func duration(seconds: float) -> String:
	return "%d:%02d" % [floori(seconds / 60.0), int(seconds) % 60]
