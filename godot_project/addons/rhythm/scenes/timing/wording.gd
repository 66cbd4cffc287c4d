@tool
## Times as the player's language writes them.


## A timing error in seconds, such as "23 ms early".
static func error(seconds: float) -> String:
	var rounded: int = roundi(seconds * 1000.0)
	if rounded == 0:
		return TranslationServer.translate("On time")
	var pattern: String = TranslationServer.translate(
		"%d ms early" if rounded < 0 else "%d ms late"
	)
	return pattern % absi(rounded)


## An offset in seconds, such as "-12 ms".
static func milliseconds(seconds: float) -> String:
	return "%d ms" % roundi(seconds * 1000.0)
