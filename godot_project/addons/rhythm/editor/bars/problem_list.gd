@tool
extends ItemList
## The chart's problems. Choosing one goes to its note.

## The chart has been checked.
signal counted(count: int)

const Desk := preload("../model/desk.gd")

const MOST: int = 500

var _desk: Desk
var _problems: Array[Dictionary] = []
var _audio_problem: String = ""

# Checking reads every note, so it waits for a pause in the editing.
@onready var _timer: Timer = $Timer


func set_up(desk: Desk) -> void:
	_desk = desk
	custom_minimum_size *= EditorInterface.get_editor_scale()
	desk.edited.connect(_timer.start)


func check() -> void:
	_timer.stop()
	_problems = _desk.draft.get_problems(_desk.song.length, MOST)
	_audio_problem = "" if _desk.song.stream else _desk.draft.get_audio_problem()
	var count: int = _problems.size() + (1 if _audio_problem else 0)
	clear()
	for index: int in count if visible else 0:
		add_item(_summarize(index))
		set_item_tooltip(index, _describe(index))
	counted.emit(count)


## Goes to the first problem after the selected note or the cursor, and round again from the last.
func next_problem() -> void:
	check()
	if _problems.is_empty():
		_desk.said.emit(_audio_problem if _audio_problem else "No problems.")
		return
	var selection: PackedInt32Array = _desk.draft.get_selection()
	var is_on_note: bool = (
		selection.size() == 1 and _desk.document.chart.get_note_beat(selection[0]) == _desk.cursor
	)
	var index: int = _problems.find_custom(
		func(it: Dictionary) -> bool:
			return it.note > selection[0] if is_on_note else it.beat >= _desk.cursor
	)
	if visible:
		select(maxi(index, 0))
		ensure_current_is_visible()
	_go_to(maxi(index, 0))


func _summarize(index: int) -> String:
	if index == _problems.size():
		return "The audio cannot be played"
	return "Bar %d: %s" % [_desk.draft.get_bar(_problems[index].beat) + 1, _problems[index].text]


func _describe(index: int) -> String:
	if index == _problems.size():
		return _audio_problem
	var problem: Dictionary = _problems[index]
	if problem.lane < 0:
		return "%s: %s" % [_desk.describe(problem.beat), problem.text]
	return "%s, lane %d: %s" % [_desk.describe(problem.beat), problem.lane, problem.text]


func _on_toggled(is_on: bool) -> void:
	visible = is_on
	check()


func _go_to(index: int) -> void:
	_desk.said.emit(_describe(index))
	if index < _problems.size():
		_desk.lane = maxi(_problems[index].lane, 0)
		_desk.move_to(_problems[index].beat)
		_desk.select([_problems[index].note])
