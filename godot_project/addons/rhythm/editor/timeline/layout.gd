@tool
extends RefCounted
## Where the rows of the timeline are.
##
## In its space time runs along x and the lanes along y. The vertical view turns that on the screen.

## In pixels at an editor scale of 1.
const STRIP: float = 20.0
const CUE_ROW: float = 18.0
const TALLEST_LANE: float = 64.0
const TALLEST_WAVE: float = 72.0
const SWITCH: float = 18.0
## The width of the ruler, the markers and each row of cues in the vertical view.
const COLUMN: float = 76.0
## The most of the height that the cues take, and the waveforms of a song and of several stems.
const CUES_SHARE: float = 0.2
const WAVE_SHARE: float = 0.2
const STEMS_SHARE: float = 0.3

## The editor's scale.
var unit: float = 1.0
## The width of a thin line, in whole pixels so that it never falls between two.
var hair: float = 1.0
## Whether time runs up the screen.
var is_vertical: bool = false
var to_screen := Transform2D.IDENTITY
var size := Vector2.ONE
var ruler: Rect2
var marks: Rect2
var cues: Rect2
var waves: Rect2
var lanes: Rect2
var lane_count: int = 1
var lane_height: float = 1.0
var track_count: int = 0
## In alphabetical order. The last row takes all that have none of their own.
var cue_names := PackedStringArray()
var cue_rows: int = 0


## Lays out the rows for [member lane_count], [member track_count] and [member cue_names].
func fit(screen: Vector2, gutter: float) -> void:
	size = Vector2(screen.y, screen.x) if is_vertical else screen
	var strip: float = minf(COLUMN * unit, size.y / 7.0) if is_vertical else STRIP * unit
	var cue_height: float = strip if is_vertical else CUE_ROW * unit
	cue_rows = mini(cue_names.size(), maxi(floori(size.y * CUES_SHARE / cue_height), 1))
	var share: float = STEMS_SHARE if track_count > 1 else WAVE_SHARE
	ruler = Rect2(gutter, 0.0, maxf(size.x - gutter, 1.0), strip)
	marks = _get_row_after(ruler, strip)
	cues = _get_row_after(marks, cue_rows * cue_height)
	waves = _get_row_after(cues, floorf(minf(size.y * share, track_count * TALLEST_WAVE * unit)))
	lanes = _get_row_after(waves, maxf(size.y - waves.end.y, 1.0))
	to_screen = Transform2D.IDENTITY
	if is_vertical:
		lanes.size.y = minf(lanes.size.y, lane_count * COLUMN * unit)
		size.y = lanes.end.y
		var corner := Vector2(floorf((screen.x - size.y) / 2.0), screen.y)
		to_screen = Transform2D(Vector2.UP, Vector2.RIGHT, corner)
	lane_height = lanes.size.y / lane_count


func get_lane_row(lane: int) -> Rect2:
	return _get_part(lanes, lane, lane_count)


func get_track_row(track: int) -> Rect2:
	return _get_part(waves, track, track_count)


func get_cue_row(row: int) -> Rect2:
	return _get_part(cues, row, cue_rows)


func find_cue_row(cue_name: String) -> int:
	return clampi(cue_names.find(cue_name), 0, cue_rows - 1)


func get_cue_names(row: int) -> PackedStringArray:
	return cue_names.slice(row, row + 1 if row < cue_rows - 1 else cue_names.size())


## The names of the cues whose rows are between two heights.
func find_cue_names(top: float, bottom: float) -> PackedStringArray:
	var names := PackedStringArray()
	for row: int in cue_rows:
		if get_cue_row(row).end.y > top and get_cue_row(row).position.y <= bottom:
			names.append_array(get_cue_names(row))
	return names


## The room for a row's name.
func get_gutter(row: Rect2) -> Rect2:
	return Rect2(0.0, row.position.y, row.position.x, row.size.y)


## A track's switch for solo, or else for mute.
func get_switch(track: int, is_solo: bool) -> Rect2:
	var row: Rect2 = get_track_row(track)
	var side: float = SWITCH * unit
	var x: float = row.position.x - side * (1.0 if is_solo else 2.0) - 2.0 * unit
	var height: float = minf(side, row.size.y)
	return Rect2(x, row.get_center().y - height / 2.0, side, height).grow(-unit)


func lane_at(y: float) -> int:
	return clampi(floori((y - lanes.position.y) / lane_height), 0, lane_count - 1)


## The top of a lane.
func y_of(lane: float) -> float:
	return lanes.position.y + lane * lane_height


## The height of a note, as a share of its lane's.
func get_note_share() -> float:
	return 0.7 * minf(TALLEST_LANE * unit / lane_height, 1.0)


func _get_row_after(row: Rect2, height: float) -> Rect2:
	return Rect2(row.position.x, row.end.y, row.size.x, height)


func _get_part(rows: Rect2, index: int, count: int) -> Rect2:
	var height: float = rows.size.y / count
	return Rect2(rows.position.x, rows.position.y + index * height, rows.size.x, height)
