@tool
extends Control
## The middle layer of [RhythmLanes]: the notes and holds, placed by their progress alone.

const Track := preload("track.gd")
const Heads := preload("heads.gd")
const NoteScenes := preload("../notes/note_scenes.gd")
# gdlint: ignore=constant-name
const State := RhythmNoteView.State

## The progress by which a note has faded in.
const FADE: float = 0.14
## The gap between a hold's body and the edges of its lanes, in lanes.
const HOLD_MARGIN: float = 0.26
## A body is drawn in pieces of this much progress, so that it fades and a texture stays straight.
const PIECE: float = 0.07
## The progress between the stripes of a roll or of a long note to avoid.
const STRIPE: float = 0.035

## Set by [RhythmLanes], as are the rest.
var track: Track
var scenes: NoteScenes
var missed_color: Color
var note_texture: Texture2D
var hold_texture: Texture2D
var kind_textures: Dictionary[StringName, Texture2D]

var _heads: Heads = Heads.new(self)


func _draw() -> void:
	if track == null:
		return
	var far_to_near: Array = track.view.notes.values()
	if far_to_near.is_empty() and Engine.is_editor_hint() and not _is_playing():
		far_to_near = range(track.lane_count).map(_make_sample)
	far_to_near.reverse()
	for note: RhythmNoteView in far_to_near:
		if not note.body.is_empty() and not scenes.shows_body(note):
			_draw_body(note, _color_of(note))
	for note: RhythmNoteView in far_to_near:
		_draw_ends(note, _color_of(note))
	draw_set_transform(Vector2.ZERO)


## The picture for a note's kind, or null.
func get_kind_texture(note: RhythmNoteView) -> Texture2D:
	if kind_textures.is_empty() or not track.view.is_live():
		return null
	return kind_textures.get(track.view.player.get_note_kind(note.index))


func _is_playing() -> bool:
	var conductor: Conductor = track.view.get_conductor()
	return conductor != null and (conductor.is_playing() or conductor.is_paused())


func _make_sample(lane: int) -> RhythmNoteView:
	var note: RhythmNoteView = RhythmNoteView.new()
	note.index = -1
	note.lane = lane
	note.head = Vector2(lane, 0.9 - 0.17 * (lane * 3 % 4))
	if lane == 0:
		note.body = [note.head, note.head - Vector2(0.0, 0.3)]
		note.has_tail = true
	return note


func _is_lost(note: RhythmNoteView) -> bool:
	return note.state in [State.MISSED, State.LET_GO]


func _color_of(note: RhythmNoteView) -> Color:
	if _is_lost(note):
		return missed_color
	return track.color_of_note(note).lightened(0.35 if note.state == State.HELD else 0.0)


func _draw_body(note: RhythmNoteView, color: Color) -> void:
	var near: float = note.head.y
	var far: float = note.body[-1].y
	var left: PackedVector2Array = []
	var right: PackedVector2Array = []
	var inks: PackedColorArray = []
	var shares: PackedFloat32Array = []
	for place: Vector2 in _split_body(note):
		left.append(track.point(place.x + HOLD_MARGIN, place.y))
		right.append(track.point(place.x + note.width - HOLD_MARGIN, place.y))
		inks.append(Color(color, _opacity(place.y)))
		shares.append((place.y - far) / maxf(near - far, 0.001))
	if left.size() < 2:
		return
	var texture: Texture2D = hold_texture if note.behavior in track.view.HOLDS else null
	var fills: PackedColorArray = []
	for at: int in inks.size():
		var plain: Color = Color(color, inks[at].a * lerpf(0.25, 0.6, shares[at]))
		fills.append(Color(_tint_of(note), inks[at].a) if texture else plain)
	for at: int in range(1, left.size()):
		var corners: PackedVector2Array = [left[at], right[at], right[at - 1], left[at - 1]]
		var uvs: PackedVector2Array = [Vector2(0, shares[at]), Vector2(1, shares[at])]
		uvs.append_array([Vector2(1, shares[at - 1]), Vector2(0, shares[at - 1])])
		draw_primitive(corners, [fills[at], fills[at], fills[at - 1], fills[at - 1]], uvs, texture)
	if texture != null:
		return
	draw_polyline_colors(left, inks, 1.5, true)
	draw_polyline_colors(right, inks, 1.5, true)
	if note.behavior in [RhythmNoteKind.BEHAVIOR_ROLL, RhythmNoteKind.BEHAVIOR_AVOID]:
		_draw_stripes(note, color)
		return
	for at: int in left.size():
		left[at] = left[at].lerp(right[at], 0.5)
		inks[at] = inks[at].lightened(0.7)
	draw_polyline_colors(left, inks, 1.5, true)


# The places along a body that are on the board, no further apart than a piece.
func _split_body(note: RhythmNoteView) -> PackedVector2Array:
	var places: PackedVector2Array = []
	for bend: int in range(1, note.body.size()):
		var from: Vector2 = note.body[bend - 1]
		var to: Vector2 = note.body[bend]
		if to.y >= track.bottom or from.is_equal_approx(to):
			continue
		if from.y > track.bottom:
			from = from.lerp(to, inverse_lerp(from.y, to.y, track.bottom))
		var pieces: int = maxi(ceili((from.y - to.y) / PIECE), 1)
		for piece: int in range(0 if places.is_empty() else 1, pieces + 1):
			places.append(from.lerp(to, float(piece) / pieces))
	return places


# They are counted from the tail, so that they travel with the note.
func _draw_stripes(note: RhythmNoteView, color: Color) -> void:
	var tail: float = track.view.player.get_end_progress(note.index)
	var progress: float = tail + STRIPE * maxf(ceilf(-tail / STRIPE), 1.0)
	var bend: int = note.body.size() - 1
	while progress < minf(note.head.y, track.bottom):
		while note.body[bend - 1].y < progress:
			bend -= 1
		var to: Vector2 = note.body[bend - 1]
		var from: Vector2 = note.body[bend]
		var lane: float = lerpf(from.x, to.x, (progress - from.y) / maxf(to.y - from.y, 0.001))
		var start: Vector2 = track.point(lane + HOLD_MARGIN, progress)
		var end: Vector2 = track.point(lane + note.width - HOLD_MARGIN, progress)
		var ink: Color = Color(color.lightened(0.4), 0.8 * _opacity(progress))
		draw_line(start, end, ink, 4.0 * track.scale_at(progress), true)
		progress += STRIPE


func _draw_ends(note: RhythmNoteView, color: Color) -> void:
	var extent: Vector2 = track.get_note_size(note.width)
	if note.has_tail and not scenes.shows_body(note):
		_heads.draw_tail(note, extent, Color(color, _stand_at(note, note.body[-1])))
	if scenes.get_scene(note) != null:
		return
	var opacity: float = _stand_at(note, note.head)
	var texture: Texture2D = get_kind_texture(note) if note.index >= 0 else null
	if texture == null and note.behavior == RhythmNoteKind.BEHAVIOR_TAP:
		texture = note_texture
	if texture != null:
		extent.y = track.get_note_size().x * texture.get_height() / texture.get_width()
		var tint: Color = Color(_tint_of(note), opacity)
		draw_texture_rect(texture, Rect2(-extent / 2.0, extent), false, tint)
	elif opacity > 0.0:
		_heads.draw_head(note, extent, Color(color, opacity))


func _tint_of(note: RhythmNoteView) -> Color:
	return missed_color if _is_lost(note) else Color.WHITE


# Makes what is drawn next stand at a place of a note, and gives its opacity there.
func _stand_at(note: RhythmNoteView, place: Vector2) -> float:
	var center: Vector2 = track.point(place.x + note.width / 2.0, place.y)
	draw_set_transform(center, 0.0, Vector2.ONE * track.scale_at(place.y))
	return _opacity(place.y) * (1.0 - smoothstep(1.0, track.bottom, place.y))


func _opacity(progress: float) -> float:
	return smoothstep(0.0, FADE, progress)
