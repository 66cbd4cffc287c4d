extends Node
## Turns the state of a game into the uniforms of the tunnel's shader.

const Layout := preload("../layout.gd")

# These are as in the shader.
const RING_DEPTH: float = 2.0
const PERIOD: float = 9.0
const NOTES_PER_LANE: int = 16
const MAX_LIGHTS: int = 12
const MAX_LINKS: int = 8
const HAND_COLORS: PackedVector3Array = [Vector3(1.0, 0.03, 0.24), Vector3(0.01, 0.42, 1.0)]
const PAIR_COLOR: Vector3 = Vector3(1.0, 0.42, 0.025)

## A note appears this many times as far away as the ring.
const DISTANCE: float = 6.0
## How far past the ring a late note is seen to go, in the ring's radii.
const OVERSHOOT: float = 0.25
const BURST_SECONDS: float = 0.36
const FLIGHT_SPEED: float = 0.9
const ROLL_SPEED: float = 0.045

## The game to show.
@export var judge: Judge
## What the ring and the walls pulse with. It has as many bands as the shader.
@export var spectrum: RhythmSpectrum
## Holds the walls still, and lets nothing flash.
@export var is_calm: bool = false

# The notes in flight, from the nearest.
var _notes: Array[int] = []
var _burst_times: PackedFloat64Array = []
var _burst_colors: PackedVector3Array = []
var _light_places: PackedVector3Array = []
var _light_colors: PackedVector3Array = []

@onready var _player: ChartPlayer = judge.chart_player
@onready var _conductor: Conductor = _player.conductor


func _ready() -> void:
	_burst_times.resize(Layout.LANES)
	_burst_colors.resize(Layout.LANES)
	_clear()
	_player.note_appeared.connect(func(note: int) -> void: _notes.append(note))
	_player.notes_cleared.connect(_clear)
	judge.judged.connect(_on_judged)


## The uniforms for this moment of the song.
func look() -> Dictionary[StringName, Variant]:
	var now: float = _conductor.get_song_time()
	var moving_time: float = 0.0 if is_calm else now
	var uniforms: Dictionary[StringName, Variant] = {
		&"flight": fposmod(moving_time * FLIGHT_SPEED, PERIOD),
		&"roll": Vector2.from_angle(moving_time * ROLL_SPEED),
		&"beat": fposmod(_conductor.get_beat(), 1.0),
		&"liveliness": 0.0 if is_calm else 1.0,
		&"transient": 0.0 if is_calm else spectrum.get_transient(),
		&"bands": spectrum.get_levels(),
		&"burst_colors": _burst_colors,
	}
	_light_places = []
	_light_colors = []
	var sectors: PackedVector3Array = _look_at_sectors(now)
	_look_at_notes(uniforms, sectors)
	uniforms[&"sectors"] = sectors
	uniforms[&"light_count"] = _light_places.size()
	uniforms[&"light_places"] = _light_places
	uniforms[&"light_colors"] = _light_colors
	return uniforms


func _look_at_sectors(now: float) -> PackedVector3Array:
	var sectors: PackedVector3Array = []
	for lane: int in Layout.LANES:
		var age: float = clampf((now - _burst_times[lane]) / BURST_SECONDS, 0.0, 1.0)
		sectors.append(Vector3(0.0, float(judge.is_lane_down(lane)), age))
		if age < 1.0 and not is_calm:
			_add_light(lane, 1.0, _burst_colors[lane] * 1.5 * pow(1.0 - age, 2.0))
	return sectors


func _look_at_notes(uniforms: Dictionary[StringName, Variant], sectors: PackedVector3Array) -> void:
	var slots: PackedVector3Array = []
	slots.resize(Layout.LANES * NOTES_PER_LANE)
	var links: PackedVector4Array = []
	for note: int in _notes:
		var lane: int = _player.get_note_lane(note)
		var progress: float = _player.get_progress(note)
		if progress < 0.0 or sectors[lane].x == NOTES_PER_LANE:
			continue
		var nearness: float = 1.0 / maxf(lerpf(DISTANCE, 1.0, progress), 1.0 / (1.0 + OVERSHOOT))
		var opacity: float = minf(sqrt(progress / 0.6), minf(1.0, 4.0 - 3.0 * nearness))
		var partner: int = _find_partner(note)
		slots[lane * NOTES_PER_LANE + int(sectors[lane].x)] = Vector3(
			nearness, opacity, float(partner >= 0)
		)
		sectors[lane].x += 1.0
		var color: Vector3 = PAIR_COLOR if partner >= 0 else HAND_COLORS[Layout.get_hand(lane)]
		_add_light(lane, nearness, color * smoothstep(0.3, 0.9, progress))
		if partner > note and partner in _notes and links.size() < MAX_LINKS:
			var span: float = wrapf(_player.get_note_lane(partner) - lane, -4.0, 4.0) / 2.0
			var strength: float = smoothstep(0.3, 0.8, nearness)
			links.append(Vector4(nearness, strength, lane + span, absf(span)))
	uniforms[&"notes"] = slots
	uniforms[&"links"] = links
	uniforms[&"link_count"] = links.size()


func _add_light(lane: int, nearness: float, color: Vector3) -> void:
	if _light_places.size() < MAX_LIGHTS and color != Vector3.ZERO:
		var heading: Vector2 = Layout.get_heading(lane)
		_light_places.append(Vector3(heading.x, heading.y, RING_DEPTH / nearness))
		_light_colors.append(color)


func _find_partner(note: int) -> int:
	for other: int in [note - 1, note + 1]:
		if other >= 0 and other < _player.get_note_count():
			if _player.get_note_time(other) == _player.get_note_time(note):
				return other
	return -1


func _clear() -> void:
	_notes.clear()
	_burst_times.fill(-INF)


func _on_judged(hit: RhythmHit) -> void:
	_notes.erase(hit.note_index)
	if hit.tier != &"miss":
		var is_paired: bool = _find_partner(hit.note_index) >= 0
		_burst_times[hit.lane] = _conductor.get_song_time()
		_burst_colors[hit.lane] = (
			PAIR_COLOR if is_paired else HAND_COLORS[Layout.get_hand(hit.lane)]
		)
