extends CanvasLayer
## The autoload that changes scenes behind a wipe, and gives the menus their sounds.

## A new scene is in place and takes input.
signal scene_changed

const TITLE: String = "res://scenes/title/title.tscn"
const SETTINGS: String = "res://scenes/settings/settings.tscn"
const CALIBRATION: String = "res://scenes/settings/calibration.tscn"
const BOARD: String = "res://scenes/online/board.tscn"
const WIPE_SECONDS: float = 0.22

var _is_changing: bool = false

@onready var _wipe: ColorRect = $Wipe
@onready var _focus_sound: AudioStreamPlayer = $FocusSound
@onready var _press_sound: AudioStreamPlayer = $PressSound


func _ready() -> void:
	_focus_sound.stream = RhythmSynth.tone(880.0, 0.04, RhythmSynth.WAVE_SINE)
	_press_sound.stream = RhythmSynth.tone(660.0, 0.12, RhythmSynth.WAVE_TRIANGLE)


## Changes to the scene at [param path], whose root gets [param properties] before it is ready.
func go(path: String, properties: Dictionary[StringName, Variant] = {}) -> void:
	if _is_changing:
		return
	_is_changing = true
	get_viewport().gui_disable_input = true
	_wipe.show()
	await _sweep(-1.0, 0.0)
	var scene: Node = (load(path) as PackedScene).instantiate()
	for property: StringName in properties:
		scene.set(property, properties[property])
	get_tree().unload_current_scene()
	get_tree().root.add_child(scene)
	get_tree().current_scene = scene
	await _sweep(0.0, 1.0)
	_wipe.hide()
	get_viewport().gui_disable_input = false
	_is_changing = false
	scene_changed.emit()


## Goes to the settings or to calibration, which come back to this scene with [param properties].
func visit(path: String, properties: Dictionary[StringName, Variant] = {}) -> void:
	var here: String = get_tree().current_scene.scene_file_path
	go(path, {&"back_path": here, &"back_properties": properties})


## Makes the buttons under [param menu] sound, and take the focus from the mouse as from keys.
func dress_buttons(menu: Node) -> void:
	for button: BaseButton in menu.find_children("*", "BaseButton", true, false):
		if not button.pressed.is_connected(_press_sound.play):
			button.pressed.connect(_press_sound.play)
			button.focus_entered.connect(_on_button_focused)
			if button.focus_mode != Control.FOCUS_NONE:
				button.mouse_entered.connect(button.grab_focus)


func _sweep(from: float, to: float) -> Signal:
	var tween: Tween = create_tween()
	tween.tween_property(_wipe.material, "shader_parameter/shift", to, WIPE_SECONDS).from(from)
	return tween.finished


func _on_button_focused() -> void:
	if not _is_changing:
		_focus_sound.play()
