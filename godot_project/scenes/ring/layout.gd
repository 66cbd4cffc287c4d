## Where the ring and its eight sectors are. Lanes count clockwise from the bottom.

const LANES: int = 8
## The action of each lane.
const ACTIONS: Array[StringName] = [
	&"lane_ring_1",
	&"lane_ring_2",
	&"lane_ring_3",
	&"lane_ring_4",
	&"lane_ring_5",
	&"lane_ring_6",
	&"lane_ring_7",
	&"lane_ring_8"
]
## The ring's radius, as a share of the window's shorter side.
const RADIUS_SHARE: float = 0.365
## A tap nearer the middle than this, in radii, could mean any sector.
const DEAD_ZONE: float = 0.2


## The ring's radius in an area of this size.
static func get_radius(area: Vector2) -> float:
	return minf(area.x, area.y) * RADIUS_SHARE


## The direction from the middle to a lane's dot.
static func get_heading(lane: int) -> Vector2:
	return Vector2.DOWN.rotated(TAU * lane / LANES)


## The point that is [param radii] out along a lane.
static func get_point(area: Vector2, lane: int, radii: float = 1.0) -> Vector2:
	return area / 2.0 + get_heading(lane) * get_radius(area) * radii


## The lane whose sector holds a point, or -1.
static func find_lane(area: Vector2, point: Vector2) -> int:
	var offset: Vector2 = point - area / 2.0
	if offset.length() < get_radius(area) * DEAD_ZONE:
		return -1
	return posmod(roundi(Vector2.DOWN.angle_to(offset) / TAU * LANES), LANES)


## 0 for the left hand's lanes, and 1 for the right's.
static func get_hand(lane: int) -> int:
	return int(lane * 2 >= LANES)
