@tool
extends RefCounted
## One finger on a [RhythmTouchArea]: the lane that it holds, and whether it is flicking.

const FLICK_MSEC: int = 100

## The lane that it holds down.
var lane: int
## The wide or sliding hold that it follows, or -1.
var hold: int = -1
## The lane in which its last flick began.
var flicked_lane: int = -1

# Where it has been lately, oldest first.
var _trail: Array[Step] = []
var _direction: String = ""
var _flicked_at: int


class Step:
	var position: Vector2
	var lane: int
	## When the finger moved on from here.
	var left_at: int

	func _init(at: Vector2) -> void:
		position = at


func _init(in_lane: int, at: Vector2) -> void:
	lane = in_lane
	_trail.append(Step.new(at))


## Moves it, and gives the direction of the flick that this makes, or "". A long stroke flicks once
## in each lane.
func move(to: Vector2, flick_distance: float) -> String:
	var now: int = Time.get_ticks_msec()
	_trail[-1].left_at = now
	_trail[-1].lane = lane
	while now - _trail[0].left_at > FLICK_MSEC:
		_trail.pop_front()
	var start: Step = _trail[0]
	var travel: Vector2 = to - start.position
	_trail.append(Step.new(to))
	if travel.length() < flick_distance:
		return ""
	_trail = [_trail[-1]]
	var direction: String = "down" if travel.y > 0.0 else "up"
	if absf(travel.x) > absf(travel.y):
		direction = "right" if travel.x > 0.0 else "left"
	var goes_on: bool = direction == _direction and now - _flicked_at <= FLICK_MSEC
	var is_new: bool = not goes_on or start.lane != flicked_lane
	_direction = direction
	_flicked_at = now
	flicked_lane = start.lane
	return direction if is_new else ""
