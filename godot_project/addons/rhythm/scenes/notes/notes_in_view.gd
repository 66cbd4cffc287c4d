@tool
extends RefCounted
## Follows a [Judge]'s notes from when they appear until they are gone, and says where each one is.

## Something happened to a note: [code]hit[/code], [code]held[/code], [code]let_go[/code],
## [code]ticked[/code], [code]missed[/code] or [code]passed[/code]. There may be no result.
signal happened(note: RhythmNoteView, event: StringName, hit: RhythmHit)
## A note travelled out of view, or was hit.
signal left(note: RhythmNoteView)
## Every note was taken away at once.
signal cleared
## Passed on from [signal Judge.lane_pressed], counted among the judge's lanes.
signal lane_pressed(lane: int)

# gdlint: ignore=constant-name
const State := RhythmNoteView.State

## The behaviours whose tail has a result of its own.
const HOLDS: Array[int] = [
	RhythmNoteKind.BEHAVIOR_TAP, RhythmNoteKind.BEHAVIOR_CATCH, RhythmNoteKind.BEHAVIOR_FLICK
]
## The behaviours that ignore a note's length.
const INSTANTS: Array[int] = [RhythmNoteKind.BEHAVIOR_LIFT, RhythmNoteKind.BEHAVIOR_DOUBLE]
## A note that was jumped over gets no result, so none is awaited for longer than this.
const LATEST_RESULT_SECONDS: float = 1.0

## The judge that is followed, or null.
var judge: Judge
## Its chart player, or null.
var player: ChartPlayer
## The chart's lanes that the judge has, in order.
var lanes: PackedInt32Array = []
## The notes by their index, in the order in which they appeared.
var notes: Dictionary[int, RhythmNoteView] = {}

# For each note with a length: its head, bends and tail, each as a lane and then a beat.
var _bends: Dictionary[int, PackedFloat64Array] = {}
var _stopped_at_line: Dictionary[int, bool] = {}


## The chart's lanes that a judge has, in order.
static func get_lanes_of(of_judge: Judge) -> PackedInt32Array:
	var own: PackedInt32Array = []
	if is_instance_valid(of_judge) and is_instance_valid(of_judge.chart_player):
		var chosen: PackedInt32Array = of_judge.lanes
		for lane: int in of_judge.chart_player.get_lane_count():
			if chosen.is_empty() or lane in chosen:
				own.append(lane)
	return own


## Takes up a judge and its wiring. It may have been freed, and so has no type.
func follow(wanted: Variant) -> void:
	var new_judge: Judge = wanted if is_instance_valid(wanted) else null
	var new_player: ChartPlayer = new_judge.chart_player if new_judge else null
	lanes = get_lanes_of(new_judge)
	if is_same(new_judge, judge) and is_same(new_player, player):
		return
	for link: Dictionary in get_incoming_connections():
		link["signal"].disconnect(link["callable"])
	judge = new_judge
	player = new_player
	if player != null:
		player.notes_cleared.connect(_clear)
		player.note_appeared.connect(_on_note_appeared)
		judge.judged.connect(_on_judged)
		judge.ticked.connect(_on_ticked)
		judge.lane_pressed.connect(_on_lane_pressed)
	_clear()


## Whether there is a game to show.
func is_live() -> bool:
	return is_instance_valid(judge) and is_instance_valid(player)


## The conductor of the game, or null.
func get_conductor() -> Conductor:
	return player.conductor if is_live() else null


## Brings every note to where it is now, and drops those whose tail is past [param exit_progress].
func update(exit_progress: float) -> void:
	var conductor: Conductor = get_conductor()
	if conductor == null:
		return
	for note: RhythmNoteView in notes.values():
		# A scene that was told of an earlier note may have stopped the song.
		if note.index not in notes:
			continue
		var tail: float = player.get_progress(note.index)
		note.head.y = tail
		if note.index in _bends:
			tail = _place_body(note, conductor)
			_follow_grip(note)
		if tail >= exit_progress and not _awaits_result(note, conductor):
			_drop(note)


# Lays a body out from its head's progress, and gives its tail's.
func _place_body(note: RhythmNoteView, conductor: Conductor) -> float:
	var bends: PackedFloat64Array = _bends[note.index]
	var tail: float = player.get_end_progress(note.index)
	var nearest: float = maxf(1.0, tail) if note.index in _stopped_at_line else INF
	var from: Vector2 = Vector2(bends[0], note.head.y)
	note.body.clear()
	for at: int in range(2, bends.size(), 2):
		var to: Vector2 = Vector2(bends[at], tail)
		if at + 2 < bends.size():
			to.y = player.get_progress_at(conductor.beat_to_time(bends[at + 1]))
		if note.body.is_empty() and (to.y <= nearest or at + 2 == bends.size()):
			note.body.append(_cut(from, to, minf(from.y, nearest)))
		if not note.body.is_empty():
			note.body.append(_cut(from, to, maxf(to.y, 0.0)))
		if to.y < 0.0:
			break
		from = to
	note.head = note.body[0]
	note.has_tail = tail >= 0.0
	return tail


# The point at a progress on the line between two places.
func _cut(from: Vector2, to: Vector2, progress: float) -> Vector2:
	if is_equal_approx(from.y, to.y):
		return from if progress == from.y else Vector2(to.x, progress)
	return Vector2(remap(progress, from.y, to.y, from.x, to.x), progress)


func _follow_grip(note: RhythmNoteView) -> void:
	if note.state > State.LET_GO:
		return
	var is_roll: bool = note.behavior == RhythmNoteKind.BEHAVIOR_ROLL
	var is_held: bool = note.head.y >= 1.0 if is_roll else judge.is_holding(note.index)
	if is_held and note.state != State.HELD:
		_stopped_at_line[note.index] = true
		_change(note, State.HELD, &"held")
	elif not is_held and note.state == State.HELD:
		_change(note, State.LET_GO, &"let_go")


func _awaits_result(note: RhythmNoteView, conductor: Conductor) -> bool:
	var since_end: float = conductor.get_song_time() - player.get_note_end_time(note.index)
	return note.state <= State.LET_GO and since_end < LATEST_RESULT_SECONDS


# A chart's lane, counted among the judge's. A slide may be between two.
func _own_lane(lane: float) -> float:
	return minf(lanes.bsearch(floori(lane)) + lane - floorf(lane), lanes.size() - 1.0)


func _change(note: RhythmNoteView, state: State, event: StringName, hit: RhythmHit = null) -> void:
	note.state = state
	happened.emit(note, event, hit)


func _drop(note: RhythmNoteView) -> void:
	if notes.get(note.index) == note:
		notes.erase(note.index)
		_bends.erase(note.index)
		_stopped_at_line.erase(note.index)
		left.emit(note)


func _clear() -> void:
	notes.clear()
	_bends.clear()
	_stopped_at_line.clear()
	lanes = get_lanes_of(judge) if is_live() else PackedInt32Array()
	cleared.emit()


func _read_bends(note: RhythmNoteView) -> PackedFloat64Array:
	var beat: float = player.get_note_beat(note.index)
	var length: float = player.get_note_length(note.index)
	var bends: PackedFloat64Array = [note.lane, beat]
	for point: Dictionary in player.get_note_path(note.index):
		bends.append_array([_own_lane(point["lane"]), beat + point["beat"]])
	if bends[-1] < beat + length:
		bends.append_array([bends[-2], beat + length])
	return bends


func _on_note_appeared(note_index: int) -> void:
	# An earlier handler may have changed the chart.
	if not is_live() or note_index >= player.get_note_count():
		return
	var first: int = player.get_note_lane(note_index)
	var width: int = lanes.bsearch(first + player.get_note_width(note_index)) - lanes.bsearch(first)
	if width == 0:
		return
	var note: RhythmNoteView = RhythmNoteView.new()
	note.index = note_index
	note.lane = lanes.bsearch(first)
	note.width = width
	note.head = Vector2(note.lane, player.get_progress(note_index))
	note.data = player.get_note_data(note_index)
	note.kind = judge.rules.get_kind(player.get_note_kind(note_index)) if judge.rules else null
	if note.kind != null:
		note.behavior = note.kind.behavior
		if note.behavior == RhythmNoteKind.BEHAVIOR_ROLL:
			var own: Variant = note.data.get("hits")
			note.hits = maxi(int(own), 0) if own is int or own is float else note.kind.hits
		note.data = note.kind.read_data(note.data)
	if player.get_note_length(note_index) > 0.0 and note.behavior not in INSTANTS:
		_bends[note_index] = _read_bends(note)
	notes[note_index] = note


func _on_judged(hit: RhythmHit) -> void:
	var note: RhythmNoteView = notes.get(hit.note_index)
	if note == null or note.state > State.LET_GO or get_conductor() == null:
		return
	note.head.y = player.get_progress(note.index)
	if note.index in _bends:
		_place_body(note, get_conductor())
	if hit.tier == &"miss":
		_change(note, State.MISSED, &"missed", hit)
	elif hit.tier == &"passed":
		_change(note, State.PASSED, &"passed", hit)
	elif note.index in _bends and note.behavior in HOLDS and not hit.is_tail:
		_stopped_at_line[note.index] = true
		_change(note, State.HELD, &"held", hit)
	else:
		# After a slow frame the note is far past the place where it was hit.
		var due: float = player.get_note_time(note.index) + hit.error
		note.head.y = 1.0 if note.index in _bends else minf(note.head.y, _progress_then(note, due))
		_change(note, State.HIT, &"hit", hit)
		_drop(note)


# The progress that a note had at an earlier song time.
func _progress_then(note: RhythmNoteView, song_time: float) -> float:
	return 1.0 + player.get_progress(note.index) - player.get_progress_at(song_time)


func _on_ticked(note_index: int) -> void:
	var note: RhythmNoteView = notes.get(note_index)
	if note != null:
		note.ticks += 1
		happened.emit(note, &"ticked", null)


func _on_lane_pressed(lane: int) -> void:
	if lane in lanes:
		lane_pressed.emit(lanes.find(lane))
