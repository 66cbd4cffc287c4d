@tool
@icon("../icons/rhythm_note_kind.svg")
class_name RhythmNoteView
extends RefCounted
## A note that is in view, as a [RhythmSpawner] or [RhythmLanes] gives it to the note's scene.
##
## It is kept up to date until the note is gone. Changing it does not change the game.

enum State {
	COMING,  ## It has no result yet.
	HELD,  ## A hold is being held, or a roll is under way.
	LET_GO,  ## A hold was let go, and can still be taken up again.
	HIT,  ## It was hit, and so was its tail if it has one.
	MISSED,  ## It or its tail was missed, or a note to avoid was struck.
	PASSED,  ## It was dodged, or it is a finished roll that needed no presses.
}

## Its index in the [ChartPlayer].
var index: int
## Its kind, or [code]null[/code] if the rules do not list it.
var kind: RhythmNoteKind
## Its kind's [member RhythmNoteKind.behavior], or that of a tap.
var behavior: int
## Its data, with the defaults of its kind's [member RhythmNoteKind.fields].
var data: Dictionary
## Its first lane, counted among the lanes of the [Judge].
var lane: int
## How many lanes it covers.
var width: int = 1
## What has become of it.
var state: State = State.COMING
## How often it has ticked. See [signal Judge.ticked].
var ticks: int
## The presses that a roll needs in all, or 0.
var hits: int
## Where its head is: x is the lane of its left edge, and y its progress. A head that is held stays
## at 1.
var head: Vector2
## The places from its head to its tail, with one at each bend of a slide, as far as they have
## appeared. It is empty for a note with no length.
var body: PackedVector2Array
## Whether the last point of [member body] is the tail.
var has_tail: bool
