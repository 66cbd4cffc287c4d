extends RefCounted
## StepMania's kinds of note, under the names that its charts are imported with.

const MINE: StringName = &"mine"
const FAKE: StringName = &"fake"
## The kinds that nobody is meant to hit.
const UNHIT: Array[StringName] = [MINE, FAKE, &"hurt"]
const FAKE_COLOR: Color = Color(0.26, 0.25, 0.34)


## The kinds, for the rules of a Judge.
static func list() -> Array[RhythmNoteKind]:
	var roll: RhythmNoteKind = _kind(&"roll", RhythmNoteKind.BEHAVIOR_ROLL)
	roll.hits = 1  # An imported roll has its own: one for each half second.
	# A roll that asks for no presses passes, and without a window it excuses none.
	var fake: RhythmNoteKind = _kind(FAKE, RhythmNoteKind.BEHAVIOR_ROLL)
	fake.window_scale = 0.0
	fake.color = FAKE_COLOR
	var mine: RhythmNoteKind = _kind(MINE, RhythmNoteKind.BEHAVIOR_AVOID)
	return [mine, fake, roll, _kind(&"lift", RhythmNoteKind.BEHAVIOR_LIFT)]


static func _kind(kind_name: StringName, behavior: int) -> RhythmNoteKind:
	var kind: RhythmNoteKind = RhythmNoteKind.new()
	kind.name = kind_name
	kind.behavior = behavior
	return kind
