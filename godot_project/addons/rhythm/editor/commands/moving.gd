@tool
extends RefCounted
## The commands that move the cursor and select.

const Desk := preload("../model/desk.gd")

var _desk: Desk


func _init(desk: Desk = null) -> void:
	_desk = desk


func step(steps: int, selects: bool) -> void:
	_go(_desk.draft.step_beat(_desk.get_beat(), steps), selects)


func step_bar(steps: int, selects: bool) -> void:
	var bar: int = _desk.draft.get_bar(_desk.get_beat() + (0.0 if steps > 0 else -Desk.SAME_BEAT))
	_go(_desk.draft.bar_to_beat(bar + maxi(steps, 0)), selects)


## Goes to the first beat or the last note, and from there to the edge of the audio.
func jump(direction: int, selects: bool) -> void:
	var near: float = 0.0 if direction < 0 else _desk.draft.get_last_beat()
	var is_there: bool = (_desk.get_beat() - near) * direction >= 0.0 and is_nan(_desk.playhead)
	_go(direction * Desk.FAR if is_there or selects else near, selects)


func step_lane(steps: int) -> void:
	_desk.lane = clampi(_desk.lane + steps, 0, _desk.document.chart.lane_count - 1)
	_desk.changed.emit()


func step_snap(steps: int) -> void:
	var choices: PackedInt32Array = RhythmChartDraft.get_divisions() + PackedInt32Array([0])
	_desk.snap = choices[clampi(choices.find(_desk.snap) + steps, 0, choices.size() - 1)]


func use_tool(chosen: Desk.Tool) -> void:
	_desk.mouse_tool = chosen
	_desk.changed.emit()


func select_all() -> void:
	_desk.select(_desk.draft.find_notes(-Desk.FAR, Desk.FAR, 0, _desk.document.chart.lane_count))
	_desk.draft.select_cues(-Desk.FAR, Desk.FAR, _desk.draft.get_cue_names())


## Adds the note at the cursor to the selection, or takes it out.
func select_here() -> void:
	var note: int = _desk.draft.find_note(_desk.get_beat(), _desk.get_beat(), _desk.lane)
	if note >= 0:
		_desk.toggle_selected(note)


func step_mark(steps: int) -> void:
	var marks: Array[Dictionary] = _desk.draft.get_marks(-Desk.FAR, Desk.FAR, 0.0)
	var index: int = marks.find(_desk.mark) + steps
	if _desk.mark.is_empty():
		index = _desk.draft.get_marks(-Desk.FAR, _desk.get_beat(), 0.0).size() + mini(steps, 0)
	var mark: Dictionary = marks[posmod(index, marks.size())]
	_desk.move_to(mark.beat)
	_desk.select_mark(mark)


func _go(beat: float, selects: bool) -> void:
	var is_extending: bool = _desk.has_range() and _desk.reach == _desk.cursor
	var anchor: float = _desk.anchor if is_extending else _desk.get_beat()
	_desk.move_to(beat)
	if selects:
		_desk.select_range(anchor, _desk.cursor)
