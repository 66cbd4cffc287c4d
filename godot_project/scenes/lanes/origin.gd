extends RefCounted
## Plays a chart from another game in that game's way, by what the import put in its data.

const Kinds := preload("kinds.gd")

const PRESETS: PackedStringArray = ["drums", "guitar", "keys", "duel"]


## New rules that suit the chart.
static func make_rules(chart: RhythmChart) -> RhythmRules:
	var preset: String = str(chart.data.get("rules"))
	if preset in PRESETS:
		return RhythmRules.preset(preset)
	var rules: RhythmRules = RhythmRules.preset("lanes")
	rules.kinds = Kinds.list()
	return rules


## The lanes that are the player's: in a duel, not the opponent's.
static func get_player_lanes(chart: RhythmChart) -> PackedInt32Array:
	var all: Array = range(chart.lane_count)
	var stated: Variant = chart.data.get("player_lanes")
	var own: Array = all.filter(func(lane: int) -> bool: return stated is Array and lane in stated)
	return PackedInt32Array(all if own.is_empty() else own)


## The stem that the player's misses mute, or nothing.
static func get_stem(chart: RhythmChart) -> String:
	var stem: String = str(chart.data.get("stem"))
	return stem if chart.stems.has(stem) else ""


## How many of a chart's notes are there for the player to hit.
static func count_targets(chart: RhythmChart) -> int:
	var lanes: PackedInt32Array = get_player_lanes(chart)
	var count: int = 0
	for note: int in chart.get_note_count():
		if chart.get_note_kind(note) not in Kinds.UNHIT and chart.get_note_lane(note) in lanes:
			count += 1
	return count
