@tool
extends RefCounted
## Turns the lane keys into notes while the song plays. A whole take is one step.

const Desk := preload("../model/desk.gd")
const Table := preload("table.gd")
const Transport := preload("../transport.gd")

const RUN_UP_BEATS: float = 4.0

var is_recording: bool = false

var _desk: Desk
var _transport: Transport
## The song time at which each lane that is down went down.
var _downs: Dictionary[int, float] = {}
var _last_time: float = 0.0


func _init(desk: Desk = null, transport: Transport = null) -> void:
	_desk = desk
	_transport = transport
	if transport != null:
		transport.changed.connect(_on_transport_changed)
		desk.changed.connect(_on_desk_changed)


func toggle_record() -> void:
	if is_recording:
		_transport.stop(true)
	elif _desk.document.begin("Record Notes"):
		if not _transport.is_playing():
			_transport.play(RUN_UP_BEATS * 60.0 / _desk.draft.get_bpm(_desk.cursor))
		is_recording = true
		_transport.changed.emit()
		var keys := PackedStringArray()
		for key: int in _desk.draft.get_lane_keys():
			keys.append(OS.get_keycode_string(key))
		_desk.said.emit("Recording: play %s. Escape ends it." % " ".join(keys))


## Returns whether the key is a lane's.
func take_key(event: InputEventKey) -> bool:
	if not is_recording:
		return false
	# An undo must find the take in the history.
	if event.is_command_or_control_pressed():
		_transport.stop(true)
		return false
	var lane: int = _desk.draft.get_lane_keys().find(event.physical_keycode)
	if lane < 0:
		lane = Table.DIGITS.find(event.physical_keycode)
	if lane < 0 or lane >= _desk.document.chart.lane_count:
		return false
	if event.pressed and not _downs.has(lane):
		_downs[lane] = _transport.get_time()
		_write(lane, _downs[lane])
	elif not event.pressed and _downs.has(lane):
		_write(lane, _transport.get_time())
		_downs.erase(lane)
	return true


## Ends the notes of the keys that are down, whose releases will not come.
func lift_keys() -> void:
	for lane: int in _downs:
		_write(lane, _last_time)
	_downs.clear()


func _write(lane: int, up: float) -> void:
	_desk.document.edit("Record Notes", _desk.draft.record_key.bind(lane, _downs[lane], up))


func _on_desk_changed() -> void:
	if not is_nan(_desk.playhead):
		_last_time = _desk.playhead


func _on_transport_changed() -> void:
	if is_recording and not _transport.is_playing():
		is_recording = false
		lift_keys()
		_desk.said.emit("")
		_desk.document.finish()
