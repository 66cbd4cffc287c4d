extends RefCounted
## Chooses the walls' resolution, so that on a slow device it drops before the frame rate does.

const LEAST_LINES: float = 120.0
## Frames are judged in runs of at least this long, and of at least this many.
const RUN_SECONDS: float = 0.4
const RUN_FRAMES: int = 3
## A run is slow if the frame at this rank is, so that a lone hitch changes nothing.
const RANK: float = 0.75
const TOLERANCE: float = 1.15
const RAISE: float = 1.12
## Vsync hides spare time, so a finer picture can only be tried. Each failure doubles the wait.
const FIRST_WAIT: float = 2.0
const LONGEST_WAIT: float = 64.0

## The pixels along the shorter side that the device keeps up with.
var lines: float = INF

var _frames: PackedFloat64Array = []
var _run_seconds: float = 0.0
var _steady_seconds: float = 0.0
var _wait: float = FIRST_WAIT
var _is_trying: bool = false


## The time that a frame may take: a sixtieth of a second, unless frames come less often anyway.
static func find_budget() -> float:
	var rate: float = 60.0
	for limit: float in [DisplayServer.screen_get_refresh_rate(), float(Engine.max_fps)]:
		if limit > 0.0:
			rate = minf(rate, limit)
	return 1.0 / rate


## Takes the length of a frame that was drawn with [member lines], which stays within [param most].
func add_frame(seconds: float, budget: float, most: float) -> void:
	lines = minf(lines, most)
	_frames.append(seconds)
	_run_seconds += seconds
	if _run_seconds < RUN_SECONDS or _frames.size() < RUN_FRAMES:
		return
	_frames.sort()
	var load_share: float = _frames[int((_frames.size() - 1) * RANK)] / budget
	if load_share > TOLERANCE:
		_lower(load_share)
	else:
		_steady_seconds += _run_seconds
		if _steady_seconds >= _wait:
			_steady_seconds = 0.0
			_is_trying = lines < most
			lines = minf(lines * RAISE, most)
	_frames.clear()
	_run_seconds = 0.0


func _lower(load_share: float) -> void:
	if _is_trying:
		_wait = minf(_wait * 2.0, LONGEST_WAIT)
	# The cost goes by the square of the lines.
	var factor: float = 1.0 / RAISE if _is_trying else clampf(1.0 / sqrt(load_share), 0.3, 0.9)
	lines = maxf(lines * factor, LEAST_LINES)
	_is_trying = false
	_steady_seconds = 0.0
