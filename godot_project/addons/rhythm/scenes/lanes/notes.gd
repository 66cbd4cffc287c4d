@tool
extends Control
## The middle layer of [RhythmLanes]: the notes and holds, placed by their progress alone.

enum State { FALLING, HELD, MISSED }

const Track := preload("track.gd")

## The progress by which a note has faded in.
const FADE: float = 0.14
## Half the width of a hold's body, in lanes.
const HOLD_RADIUS: float = 0.24

## Set by [RhythmLanes], as is the next.
var track: Track:
	set(value):
		if track != value:
			track = value
			track.restarted.connect(_on_restarted)
			track.note_appeared.connect(_on_note_appeared)
			track.judged.connect(_on_judged)
var missed_color: Color

var _states: Dictionary[int, State] = {}
var _gem: StyleBoxFlat = StyleBoxFlat.new()
var _shine: StyleBoxFlat = StyleBoxFlat.new()


func _process(_delta: float) -> void:
	if track == null or not track.is_live():
		return
	for note: int in _states.keys():
		if track.player.get_end_progress(note) >= track.bottom:
			_states.erase(note)


func _draw() -> void:
	if track == null:
		return
	if Engine.is_editor_hint():
		_draw_preview()
	elif track.is_live():
		var far_to_near: Array[int] = _states.keys()
		far_to_near.reverse()
		for note: int in far_to_near:
			_draw_live_note(note)


func _draw_preview() -> void:
	for lane: int in track.lane_count:
		var head: float = 0.9 - 0.17 * (lane * 3 % 4)
		_draw_note(lane, head, head - (0.3 if lane == 0 else 0.0), track.color_of(lane))


func _draw_live_note(note: int) -> void:
	var lane: int = track.player.get_note_lane(note)
	var head: float = track.player.get_progress(note)
	var tail: float = track.player.get_end_progress(note)
	var color: Color = track.color_of(lane)
	match _states[note]:
		State.MISSED:
			color = missed_color
		State.HELD:
			head = minf(head, 1.0)
			tail = minf(tail, 1.0)
			color = color.lightened(0.35) if track.judge.is_holding(note) else missed_color
	_draw_note(lane, head, tail, color)


func _draw_note(lane: int, head: float, tail: float, color: Color) -> void:
	var middle: float = lane + 0.5
	if tail < head:
		var span: Vector2 = Vector2(tail, head)
		var far: Color = Color(color, _opacity(tail))
		var near: Color = Color(color, _opacity(head))
		var body: Vector2 = Vector2(middle - HOLD_RADIUS, middle + HOLD_RADIUS)
		track.fill(self, body, span, Color(far, far.a * 0.25), Color(near, near.a * 0.6))
		track.stroke(self, body.x, span, [far, near])
		track.stroke(self, body.y, span, [far, near])
		track.stroke(self, middle, span, [far.lightened(0.7), near.lightened(0.7)])
		_draw_gem(middle, tail, color, Vector2(0.62, 0.55))
	_draw_gem(middle, head, color, Vector2.ONE)


func _draw_gem(across: float, progress: float, color: Color, share: Vector2) -> void:
	var opacity: float = _opacity(progress) * (1.0 - smoothstep(1.0, track.bottom, progress))
	if opacity <= 0.0:
		return
	var extent: Vector2 = track.get_note_size() * share
	var area: Rect2 = Rect2(-extent / 2.0, extent)
	_gem.bg_color = Color(color, opacity)
	_gem.border_color = Color(color.lightened(0.55), opacity)
	_gem.shadow_color = Color(color, 0.3 * opacity)
	_gem.shadow_size = 16
	_gem.set_border_width_all(2)
	_gem.set_corner_radius_all(int(extent.y / 2.0))
	_shine.bg_color = Color(color.lightened(0.9), opacity)
	_shine.set_corner_radius_all(int(extent.y * 0.15))
	draw_set_transform(track.point(across, progress), 0.0, Vector2.ONE * track.scale_at(progress))
	draw_style_box(_gem, area)
	draw_style_box(_shine, Rect2(extent * Vector2(-0.32, -0.15), extent * Vector2(0.64, 0.3)))
	draw_set_transform(Vector2.ZERO)


func _opacity(progress: float) -> float:
	return smoothstep(0.0, FADE, progress)


func _on_restarted() -> void:
	_states.clear()


func _on_note_appeared(note_index: int) -> void:
	_states[note_index] = State.FALLING


func _on_judged(hit: RhythmHit) -> void:
	if hit.note_index not in _states:
		return
	if hit.tier == &"miss":
		_states[hit.note_index] = State.MISSED
	elif not hit.is_tail and track.player.get_note_length(hit.note_index) > 0.0:
		_states[hit.note_index] = State.HELD
	else:
		_states.erase(hit.note_index)
