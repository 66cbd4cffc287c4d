@tool
extends RefCounted
## A chart whose edits become steps of Godot's undo history.

## The chart, or what is known of its file, changed.
signal changed
## An undo or a redo changed it.
signal restored
## An edit was refused.
signal refused(reason: String)
## A step took away more than was asked, such as a note that another was moved onto.
signal lost(news: String)
## An edit was tried on a chart that cannot be saved where it is.
signal conversion_needed

const SAVED_TYPES: PackedStringArray = ["rchart", "tres", "res"]
const NEVER: int = -1

var chart: RhythmChart
var draft := RhythmChartDraft.new()
## What the last edit lost, in sentences, or an empty string.
var losses: String = ""

## The last revision that did not come from Godot's own reloading.
var _own: int = 0
var _gesture_title: String = ""
var _gesture_start: int = NEVER
var _is_announcing: bool = false


func is_editable() -> bool:
	var path: String = chart.resource_path
	return not chart.is_built_in() and path.get_extension().to_lower() in SAVED_TYPES


## Makes [param operation], a method of [member draft], one step. With [param merges], it joins a
## step of the same title just before it, as the values of a dragged slider do.
func edit(title: String, operation: Callable, merges: bool = false) -> bool:
	if is_in_gesture():
		return add(operation)
	if not begin(title):
		return false
	var is_done: bool = add(operation)
	finish(merges)
	return is_done


## Starts a gesture, all of which will be one step. Returns whether it could.
func begin(title: String) -> bool:
	if not is_editable():
		conversion_needed.emit()
	if not is_editable() or is_in_gesture():
		return false
	losses = ""
	_gesture_title = title
	_gesture_start = draft.get_revision()
	return true


func is_in_gesture() -> bool:
	return _gesture_start != NEVER


## Adds an operation to the gesture.
func add(operation: Callable) -> bool:
	var reason: String = operation.call()
	announce()
	if reason:
		refused.emit(reason)
	return reason.is_empty()


## Makes an operation the whole of the gesture so far.
func attempt(operation: Callable) -> bool:
	if not is_in_gesture():
		return false
	draft.retract(_gesture_start)
	return add(operation)


func finish(merges: bool = false) -> void:
	var before: int = _gesture_start
	_gesture_start = NEVER
	if before == NEVER or before == draft.get_revision():
		return
	var undo: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	var mode: UndoRedo.MergeMode = UndoRedo.MERGE_ENDS if merges else UndoRedo.MERGE_DISABLE
	undo.create_action(_gesture_title, mode, self)
	add_step_to(undo, before, true)
	undo.commit_action(false)
	losses = draft.describe_losses(before)
	if losses:
		lost.emit(losses)


func cancel() -> void:
	if is_in_gesture():
		draft.retract(_gesture_start)
		_gesture_start = NEVER
		announce()


## Adds the change since the revision [param before] to the action that is being made.
func add_step_to(undo: EditorUndoRedoManager, before: int, is_shown: bool) -> void:
	undo.add_do_method(self, &"restore", draft.get_revision(), is_shown)
	undo.add_undo_method(self, &"restore", before, is_shown)


func restore(revision: int, is_shown: bool) -> void:
	_gesture_start = NEVER
	draft.go_to(revision)
	announce()
	if is_shown:
		restored.emit()


## Tells everyone of a change made through [member draft].
func announce() -> void:
	_own = draft.get_revision()
	_is_announcing = true
	chart.emit_changed()
	_is_announcing = false
	changed.emit()
