@tool
extends "part_painter.gd"
## Draws the waveform of the song and of each stem, with a line where each sound starts.

const Song := preload("../model/song.gd")

## In pixels at an editor scale of 1.
const WAVE_STEP: float = 2.0
## Onsets that are closer than this on average would hide the waveform.
const ONSET_GAP: float = 8.0


func paint() -> void:
	for track: int in _camera.track_count:
		var song: Song = _desk.tracks.songs[track]
		var row: Rect2 = _camera.get_track_row(track)
		_pen.canvas.draw_rect(row.grow_side(SIDE_BOTTOM, -_camera.hair), _pen.palette.paper)
		if song.is_analyzed:
			var color: Color = _pen.palette.adapt(Palette.WAVES[track % Palette.WAVES.size()])
			_paint_wave(
				song, row, color if _desk.tracks.is_heard(track) else _pen.palette.wash(0.15)
			)
			_paint_onsets(song, row)


## The name of each track, with its switches for mute and solo.
func paint_gutter() -> void:
	if not _desk.tracks.has_stems():
		return
	var palette: Palette = _pen.palette
	for track: int in _camera.track_count:
		var box: Rect2 = _camera.get_gutter(_camera.get_track_row(track))
		for is_solo: bool in [false, true]:
			var switch: Rect2 = _camera.get_switch(track, is_solo)
			var is_on: bool = _desk.tracks.is_on(track, is_solo)
			_pen.canvas.draw_rect(switch, palette.accent if is_on else palette.wash(0.12))
			var ink: Color = palette.paper if is_on else palette.wash(0.8)
			_pen.write("S" if is_solo else "M", switch, ink, true)
		box.size.x = _camera.get_switch(track, false).position.x
		_pen.write(_desk.tracks.names[track], box, palette.wash(0.7))


func _paint_wave(song: Song, row: Rect2, color: Color) -> void:
	var pixels: float = WAVE_STEP * _camera.unit
	var seconds: float = pixels * _camera.seconds_per_pixel
	# Columns are tied to the song, so that the outline does not shimmer as it scrolls.
	var from: float = floorf(_camera.left / seconds) * seconds
	var count: int = ceili(row.size.x / pixels) + 1
	var peaks: PackedVector2Array = song.analyzer.get_waveform(from, from + count * seconds, count)
	var points := PackedVector2Array()
	points.resize(2 * count)
	for column: int in count:
		points[2 * column] = Vector2(column, peaks[column].x)
		points[2 * column + 1] = Vector2(column, peaks[column].y)
	var origin := Vector2(_camera.x_of(from) + pixels / 2.0, row.get_center().y)
	var scale := Vector2(pixels, -0.48 * row.size.y / song.peak)
	_pen.lines(Transform2D(0.0, scale, 0.0, origin) * points, color, pixels)


func _paint_onsets(song: Song, row: Rect2) -> void:
	var first: int = song.onsets.bsearch(_camera.left)
	var end: int = song.onsets.bsearch(_camera.get_right())
	if (end - first) * ONSET_GAP * _camera.unit > row.size.x:
		return
	# The Grid tool lines the beats up with them.
	var bottom: float = _camera.size.y if _desk.mouse_tool == Desk.Tool.GRID else row.end.y
	var points := PackedVector2Array()
	for time: float in song.onsets.slice(first, end):
		var x: float = _camera.x_of(time)
		points.append_array([Vector2(x, row.position.y), Vector2(x, bottom)])
	_pen.lines(points, _pen.palette.adapt(Palette.ONSET), _camera.hair)
