@tool
extends "layout.gd"
## Which part of the song the timeline shows, and where each thing is on it.

## In seconds for each pixel at an editor scale of 1.
const USUAL_ZOOM: float = 1.0 / 130.0
const CLOSEST_ZOOM: float = 1.0 / 4000.0
## The share of the way to its goal that it would cover in a second, at its first speed.
const EASE: float = 18.0
## The share of the width that is kept in view on each side of the cursor.
const MARGIN: float = 0.1

## The song time at the left edge of [member lanes].
var left: float = -0.5
var seconds_per_pixel: float = USUAL_ZOOM

var _start: float = 0.0
var _end: float = 1.0
var _goal_left: float = left
var _goal_zoom: float = USUAL_ZOOM


func set_unit(editor_scale: float) -> void:
	unit = editor_scale
	hair = maxf(roundf(unit), 1.0)
	_goal_zoom = USUAL_ZOOM / unit
	seconds_per_pixel = _goal_zoom


## The song times that it can be scrolled between.
func set_limits(start: float, end: float) -> void:
	_start = start
	_end = end


func get_right() -> float:
	return time_at(lanes.end.x)


func time_at(x: float) -> float:
	return left + (x - lanes.position.x) * seconds_per_pixel


func x_of(time: float) -> float:
	return lanes.position.x + (time - left) / seconds_per_pixel


## From seconds after [member left], and heights of [param height] from [param top], to pixels.
func get_transform(top: float, height: float) -> Transform2D:
	var origin := Vector2(lanes.position.x, top)
	return Transform2D(0.0, Vector2(1.0 / seconds_per_pixel, height), 0.0, origin)


func scroll(pixels: float) -> void:
	_aim(_goal_left + pixels * _goal_zoom)


## Zooms in by [param factor] about [param x], or out to the whole song for 0.
func zoom(factor: float, x: float) -> void:
	var whole: float = (_end - _start) * 1.04 / lanes.size.x
	var across: float = x - lanes.position.x
	var time: float = _goal_left + across * _goal_zoom
	var widest: float = maxf(whole, USUAL_ZOOM / unit)
	_goal_zoom = clampf(_goal_zoom / factor, CLOSEST_ZOOM / unit, widest) if factor else whole
	_aim(time - across * _goal_zoom if factor else _start - (_end - _start) * 0.02)


## Puts a song time at a share of the width.
func place(time: float, share: float) -> void:
	_aim(time - share * lanes.size.x * _goal_zoom)


## Scrolls no further than it must to show a song time.
func reveal(time: float) -> void:
	var share: float = (time - _goal_left) / (lanes.size.x * _goal_zoom)
	place(time, clampf(share, MARGIN, 1.0 - MARGIN))


## Keeps the playhead from passing a third of the width.
func follow(time: float) -> void:
	var share: float = (time - left) / (lanes.size.x * seconds_per_pixel)
	if share > 1.0 / 3.0 or share < 0.0:
		seconds_per_pixel = _goal_zoom
		place(time, 1.0 / 3.0 if share > 0.0 else MARGIN)
		arrive()


func arrive() -> void:
	left = _goal_left
	seconds_per_pixel = _goal_zoom


## Moves towards its goal, and returns whether it moved.
func glide(delta: float) -> bool:
	if left == _goal_left and seconds_per_pixel == _goal_zoom:
		return false
	var share: float = 1.0 - exp(-EASE * delta)
	left = lerpf(left, _goal_left, share)
	seconds_per_pixel = lerpf(seconds_per_pixel, _goal_zoom, share)
	var off: float = absf(left - _goal_left) + absf(seconds_per_pixel - _goal_zoom) * lanes.size.x
	if off < 0.5 * _goal_zoom:
		arrive()
	return true


func _aim(time: float) -> void:
	var half: float = lanes.size.x * _goal_zoom / 2.0
	_goal_left = clampf(time, _start - half, _end - half)
