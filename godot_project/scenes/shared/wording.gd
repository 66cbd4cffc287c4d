extends RhythmWording
## Figures as the player's language writes them.

## A chart that opens by skipping beats has a tempo above this, which is not the music's.
const FASTEST_BPM: float = 10000.0


## A percentage, such as "98.5%". It is rounded down, so that it never shows a mark that was missed.
static func percent(value: float, places: int = 1) -> String:
	var scale: float = 10.0 ** places
	return decimal(floorf(value * scale + 1e-6) / scale, places) + "%"


## A number with decimals, such as "1.5".
static func decimal(value: float, places: int = 1) -> String:
	return ("%.*f" % [places, value]).replace(
		".", TranslationServer.translate(".", &"decimal mark")
	)


## A length of time, such as "1:05".
static func duration(seconds: float) -> String:
	return "%d:%02d" % [floori(seconds / 60.0), int(seconds) % 60]


## Such as "112 BPM".
static func tempo(bpm: float) -> String:
	return "%d BPM" % roundi(bpm)


## A chart at a glance, such as "112 BPM · 86 notes".
static func facts(bpm: float, note_count: int) -> String:
	var notes: String = TranslationServer.translate("%s notes") % number(note_count)
	return notes if bpm > FASTEST_BPM else "%s · %s" % [tempo(bpm), notes]
