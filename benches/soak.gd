## Plays the four games and the examples at random, with pauses, seeks and changes of scene.
##
## It prints the engine's objects and the process's memory at the title screen, ten times in all.
## It lasts half an hour, or as many minutes as RHYTHM_SOAK_MINUTES says.
extends SceneTree

const TITLE: String = "res://scenes/title/title.tscn"
const GAMES: Array[String] = [
	"res://scenes/lanes/song_choice.tscn",
	"res://scenes/ring/menu.tscn",
	"res://scenes/endless/home.tscn",
	"res://scenes/pulse/game.tscn",
	"res://scenes/settings/settings.tscn",
]
const EXAMPLES: String = "res://addons/rhythm/example"
const KEYS: Array[Key] = [KEY_A, KEY_S, KEY_D, KEY_F, KEY_J, KEY_K, KEY_L, KEY_SEMICOLON]
## In the demo these would also work the menus, and so quit from the title screen.
const EXAMPLE_KEYS: Array[Key] = [KEY_SPACE, KEY_LEFT, KEY_DOWN, KEY_UP, KEY_RIGHT]
const FINGERS: int = 3
const READINGS: int = 10

var _random := RandomNumberGenerator.new()
var _scenes_seen: Dictionary[String, int] = {}
var _to_visit: Array[String] = []


func _initialize() -> void:
	Engine.max_fps = 60
	_random.seed = 3
	var asked: String = OS.get_environment("RHYTHM_SOAK_MINUTES")
	var minutes: float = asked.to_float() if asked else 30.0
	await process_frame
	root.size = Vector2i(1280, 720)
	print("minute  objects  orphans  resident MB")
	for reading: int in READINGS:
		while Time.get_ticks_msec() < (reading + 1) * minutes * 60_000 / READINGS:
			await _go(_next_scene())
			for frame: int in _random.randi_range(60, 1200):
				await process_frame
				_meddle()
		await _go(TITLE)
		_print_reading()
	print("Frames in each scene: ", _scenes_seen)
	quit()


## Each scene comes once in a round, so that none is left out.
func _next_scene() -> String:
	if _to_visit.is_empty():
		_to_visit.assign(GAMES + [EXAMPLES.path_join("level.tscn")])
		for example: String in DirAccess.get_directories_at(EXAMPLES):
			var path: String = "%s/%s/%s.tscn" % [EXAMPLES, example, example]
			if ResourceLoader.exists(path):
				_to_visit.append(path)
	return _to_visit.pop_at(_random.randi() % _to_visit.size())


func _go(path: String) -> void:
	await create_timer(1.0).timeout
	await root.get_node("Stage").go(path)


func _meddle() -> void:
	var path: String = current_scene.scene_file_path.trim_prefix("res://scenes/")
	_scenes_seen[path] = _scenes_seen.get(path, 0) + 1
	var conductor: Conductor = current_scene.get_node_or_null("Conductor")
	var is_playing: bool = conductor != null and conductor.is_playing()
	var is_example: bool = path.begins_with(EXAMPLES)
	var draw: float = _random.randf()
	if draw < 0.3:
		var keys: Array = KEYS + EXAMPLE_KEYS if is_example else KEYS
		_send(keys[_random.randi() % keys.size()], _random.randf() < 0.5)
	elif draw < 0.302:
		root.propagate_notification(Node.NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	elif draw < 0.306 and is_playing:
		conductor.seek(conductor.get_song_time() + _random.randf_range(-10.0, 40.0))
	elif is_example:
		# An example has no menu, and goes on when the focus returns.
		if draw < 0.32:
			root.propagate_notification(Node.NOTIFICATION_WM_WINDOW_FOCUS_IN)
		elif draw < 0.5:
			_move_a_finger()
	elif (
		draw > 0.95 and not is_playing and path != "title/title.tscn" and not root.gui_disable_input
	):
		_press_a_button()


## Pressing any button but the title's, one of which quits.
func _press_a_button() -> void:
	for dialog: Window in root.get_embedded_subwindows():
		dialog.hide()
	var buttons: Array[Node] = current_scene.find_children("*", "Button", true, false).filter(
		_can_be_pressed
	)
	if buttons:
		buttons[_random.randi() % buttons.size()].emit_signal(&"pressed")


func _can_be_pressed(button: Button) -> bool:
	var opens_a_folder: bool = button.tooltip_text.begins_with("Opens the folder")
	return button.is_visible_in_tree() and not button.disabled and not opens_a_folder


func _send(code: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.pressed = is_down
	Input.parse_input_event(event)


func _move_a_finger() -> void:
	var event: InputEvent = InputEventScreenDrag.new()
	if _random.randf() < 0.5:
		event = InputEventScreenTouch.new()
		event.pressed = _random.randf() < 0.5
	event.index = _random.randi() % FINGERS
	event.position = Vector2(root.size) * Vector2(_random.randf(), _random.randf())
	Input.parse_input_event(event)


func _print_reading() -> void:
	var pages: String = FileAccess.open("/proc/self/statm", FileAccess.READ).get_line()
	var figures: Array = [
		Time.get_ticks_msec() / 60_000.0,
		Performance.get_monitor(Performance.OBJECT_COUNT),
		Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT),
		pages.get_slice(" ", 1).to_int() * 4096 / 1e6,
	]
	print("%6.1f %8d %8d %12.1f" % figures)
