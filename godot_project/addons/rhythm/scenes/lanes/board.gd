@tool
extends Control
## The bottom layer of [RhythmLanes]: the surface, its beat lines, the targets and the key names.

const Track := preload("track.gd")

## The progress by which the board has faded in from the distance.
const FADE: float = 0.3
## Closer beat lines than this would be a blur.
const MAX_BEAT_LINES: int = 64

## Set by [RhythmLanes], as are the next two.
var track: Track
var surface_color: Color
var show_keys: bool

var _target: StyleBoxFlat = StyleBoxFlat.new()


func _draw() -> void:
	if track == null:
		return
	var whole: Vector2 = Vector2(0.0, track.lane_count)
	track.fill(self, whole, Vector2(0.0, FADE), Color(surface_color, 0.0), surface_color)
	track.fill(self, whole, Vector2(FADE, track.bottom), surface_color, surface_color)
	for edge: int in range(1, track.lane_count):
		track.stroke(
			self, edge, Vector2(0.0, track.bottom), [Color(1, 1, 1, 0), Color(1, 1, 1, 0.1)]
		)
	_draw_beat_lines()
	for lane: int in track.lane_count:
		_draw_target(lane)


func _draw_beat_lines() -> void:
	var conductor: Conductor = track.view.get_conductor()
	if conductor == null or not (conductor.is_playing() or conductor.is_paused()):
		return
	var now: float = conductor.get_song_time()
	var next_beat: int = ceili(conductor.time_to_beat(now))
	for beat: int in range(next_beat, next_beat + MAX_BEAT_LINES):
		var progress: float = track.view.player.get_progress_at(conductor.beat_to_time(beat))
		if progress <= 0.0:
			break
		var color: Color = Color(1, 1, 1, 0.14 * progress)
		draw_line(
			track.point(0, progress), track.point(track.lane_count, progress), color, 1.0, true
		)


func _draw_target(lane: int) -> void:
	var is_down: bool = track.is_down(lane)
	var color: Color = track.color_of(lane)
	var center: Vector2 = track.point(lane + 0.5, 1.0)
	var extent: Vector2 = track.get_note_size() + Vector2(2, 6) * (0.0 if is_down else 1.0)
	_target.bg_color = color.lightened(0.4) if is_down else Color(color.darkened(0.8), 0.9)
	_target.border_color = Color.WHITE if is_down else color
	_target.set_border_width_all(3)
	_target.set_corner_radius_all(int(extent.y / 2.0))
	draw_style_box(_target, Rect2(center - extent / 2.0, extent))
	if show_keys and track.view.is_live() and lane < track.view.lanes.size():
		var key: String = track.view.judge.get_lane_label(track.view.lanes[lane])
		var font: Font = get_theme_default_font()
		var natural_width: float = maxf(font.get_string_size(key, 0, -1, 28).x, 1.0)
		var font_size: int = clampi(int(28 * extent.x / natural_width), 8, 28)
		var corner: Vector2 = track.point(lane + 0.5, lerpf(1.0, track.bottom, 0.6))
		corner += Vector2(-track.lane_width / 2.0, font_size * 0.35)
		var ink: Color = Color.WHITE if is_down else color.lerp(Color.WHITE, 0.4)
		draw_string(
			font, corner, key, HORIZONTAL_ALIGNMENT_CENTER, track.lane_width, font_size, ink
		)
