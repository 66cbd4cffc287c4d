@tool
## Android's Back. One press may be announced twice, a few milliseconds apart.

const SAME_PRESS_MSEC: int = 200

static var _last_msec: int = -SAME_PRESS_MSEC
static var _press_frame: int = -1
static var _told: Array[int] = []


## Whether the notification [param what] tells [param node] of a press that it has not had yet.
static func is_pressed(node: Node, what: int) -> bool:
	if what != Node.NOTIFICATION_WM_GO_BACK_REQUEST:
		return false
	if Time.get_ticks_msec() - _last_msec >= SAME_PRESS_MSEC:
		_press_frame = Engine.get_process_frames()
		_told.clear()
	_last_msec = Time.get_ticks_msec()
	# A screen that the press itself has opened must not get the second announcement.
	if Engine.get_process_frames() != _press_frame or node.get_instance_id() in _told:
		return false
	_told.append(node.get_instance_id())
	return true
