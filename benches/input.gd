## Sends real key presses to the window, and measures how far each is dated from its true time.
##
## Another process notes the time and presses the key, so every figure includes the trip through
## the X server. The rounds take turns, so that a busy spell of the machine falls on both.
extends SceneTree

const FPS: int = 60
const ROUNDS: int = 8
const PRESSES_A_ROUND: int = 75

var _conductor := Conductor.new()
var _judge := Judge.new()
var _listener := Listener.new()


## Reads the keys as an ordinary game does.
class Listener:
	extends Node

	var conductor: Conductor
	## When `_input` had each press, by the system's clock and by the song's.
	var times := PackedFloat64Array()
	var song_times := PackedFloat64Array()
	var seen_in_process: int = 0

	func _input(event: InputEvent) -> void:
		if event.is_action_pressed(&"bench"):
			times.append(Time.get_unix_time_from_system())
			song_times.append(conductor.get_song_time())

	func _process(_delta: float) -> void:
		seen_in_process += int(Input.is_action_just_pressed(&"bench"))


class Tally:
	var handler_errors := PackedFloat64Array()
	var judge_errors := PackedFloat64Array()
	var seen_in_process: int = 0
	var frames: int = 0
	var seconds: float = 0.0
	var busy_seconds: float = 0.0

	func report(title: String, errors: PackedFloat64Array) -> void:
		var mean: float = 0.0
		var variance: float = 0.0
		for error: float in errors:
			mean += error / errors.size()
		for error: float in errors:
			variance += (error - mean) ** 2 / errors.size()
		var figures: Array = [title, mean * 1e3, sqrt(variance) * 1e3, frames / seconds]
		figures.append_array([100.0 * busy_seconds / seconds, seen_in_process, errors.size()])
		print("%-26s %7.2f %9.2f %6.2f %11.1f %10d of %d" % figures)


func _initialize() -> void:
	Engine.max_fps = FPS
	await process_frame
	_build_level()
	var stock := Tally.new()
	var precise := Tally.new()
	var spoilt_rounds: int = 0
	for turn: int in ROUNDS:
		for tally: Tally in [stock, precise]:
			_judge.precise_input = tally == precise
			while not await _play_round(tally):
				spoilt_rounds += 1
				if spoilt_rounds > ROUNDS:
					quit(1)
					return
	print("%-26s mean ms spread ms    fps main thread %% just_pressed" % "")
	stock.report("stock _input", stock.handler_errors)
	stock.report("Judge, half the gap", stock.judge_errors)
	precise.report("Judge, precise_input", precise.judge_errors)
	quit()


func _build_level() -> void:
	var key := InputEventKey.new()
	key.physical_keycode = KEY_SPACE
	InputMap.add_action(&"bench")
	InputMap.action_add_event(&"bench", key)
	var player := ChartPlayer.new()
	player.conductor = _conductor
	player.chart = RhythmChart.create(1, 60.0)
	player.chart.add_note(3600.0, 0)
	_conductor.pause_on_focus_loss = false
	_judge.chart_player = player
	_listener.conductor = _conductor
	for node: Node in [_conductor, player, _judge, _listener]:
		root.add_child(node)
	player.play()


func _play_round(tally: Tally) -> bool:
	await create_timer(1.5).timeout
	_judge.reset()
	_listener.times.clear()
	_listener.song_times.clear()
	_listener.seen_in_process = 0
	_add_readings(tally, -1)
	var sender := Thread.new()
	sender.start(
		_send_presses.bind(DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE))
	)
	while sender.is_alive():
		await process_frame
	_add_readings(tally, 1)
	var sent: PackedFloat64Array = sender.wait_to_finish()
	var presses: Array[Dictionary] = _judge.get_trace().filter(
		func(line: Dictionary) -> bool: return line.action == &"press"
	)
	if [sent.size(), presses.size(), _listener.times.size()].count(PRESSES_A_ROUND) != 3:
		# A starved X server gives a release and the next press one time, as it does a key's repeat.
		printerr("Of %d presses, %d arrived." % [PRESSES_A_ROUND, presses.size()])
		return false
	for index: int in sent.size():
		var error: float = _listener.times[index] - sent[index]
		tally.handler_errors.append(error)
		tally.judge_errors.append(error - (_listener.song_times[index] - presses[index].time))
	tally.seen_in_process += _listener.seen_in_process
	return true


func _add_readings(tally: Tally, direction: int) -> void:
	var schedule := FileAccess.open("/proc/self/schedstat", FileAccess.READ)
	tally.busy_seconds += direction * schedule.get_line().get_slice(" ", 0).to_int() / 1e9
	tally.seconds += direction * Time.get_ticks_usec() / 1e6
	tally.frames += direction * Engine.get_process_frames()


func _send_presses(window: int) -> PackedFloat64Array:
	var sender: String = get_script().resource_path.get_base_dir().path_join("send_keys.py")
	var output: Array[String] = [""]
	OS.execute("python3", [sender, window, PRESSES_A_ROUND], output)
	return output[-1].split_floats(" ", false)
