extends "res://scenes/shared/wording.gd"
## Ring's figures, as the player's language writes them.


## Such as "100.52%". It is rounded down, so that it never shows a rank that was not reached.
static func achievement(value: float) -> String:
	var digits: String = "%.2f%%" % (floorf(value * 100.0 + 1e-6) / 100.0)
	return digits.replace(".", TranslationServer.translate(".", &"decimal mark"))


## A line about one of the profile's results, or about having none.
static func best(result: Dictionary) -> String:
	if result.is_empty():
		return TranslationServer.translate("No result yet")
	var pattern: String = TranslationServer.translate("Best: %s · %s")
	return pattern % [achievement(result["score"]), result["details"].get("rank", "")]
