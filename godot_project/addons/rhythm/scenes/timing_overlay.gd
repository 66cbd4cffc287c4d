@tool
@icon("../icons/rhythm_timing_overlay.svg")
class_name RhythmTimingOverlay
extends CanvasLayer
## Shows the clock's health, the offsets, the errors, and why each press did what it did.
##
## Add [code]addons/rhythm/scenes/timing_overlay.tscn[/code] to any scene with Instantiate Child
## Scene. It finds the scene's [Judge] or [Conductor] by itself, and does no work while hidden.
## [br][br]It is in the top left corner, from where [member CanvasLayer.offset] moves it. An upright
## screen has no room beside the lanes, so there it stays on the bottom edge, and shows only the
## last few presses until the song is paused.

# gdlint: disable=load-constant-name
const _Parts := preload("shared/parts.gd")
const _TraceTable := preload("timing/trace_table.gd")

const _FILE_VERSION: int = 1
const _FOLDER: String = "user://traces"
const _CORNER: Vector2 = Vector2(12.0, 12.0)
const _LINES: int = 6
const _BRIEF_LINES: int = 3

## The judge to watch. If unset, the first one in the scene.
@export var judge: Judge
## The conductor to watch. If unset, the judge's, or else the first one in the scene.
@export var conductor: Conductor
## The key that shows and hides the overlay. [constant KEY_NONE] for none.
@export var toggle_key: Key = KEY_F3

@onready var _can_run: bool = _Parts.can_run(self, ^"Panel")
@onready var _timer: Timer = get_node_or_null(^"Timer")
@onready var _panel: Control = get_node_or_null(^"Panel")
@onready var _trace_table: _TraceTable = get_node_or_null(^"%TraceTable")


func _ready() -> void:
	_on_visibility_changed.call_deferred()


func _unhandled_key_input(event: InputEvent) -> void:
	if _can_run and event.is_pressed() and not event.is_echo() and toggle_key != KEY_NONE:
		if event.keycode == toggle_key:
			visible = not visible


func _get_configuration_warnings() -> PackedStringArray:
	return _Parts.get_warnings(self, ^"Panel")


## Writes the trace as JSON, with the versions, audio driver, device, offsets and clock health, to a
## new file in [code]user://traces[/code]. Returns its path, or an empty string after an error.
func save_trace() -> String:
	var stem: String = _FOLDER.path_join(Time.get_datetime_string_from_system().replace(":", "-"))
	var path: String = stem + ".json"
	var number: int = 1
	while FileAccess.file_exists(path):
		number += 1
		path = "%s-%d.json" % [stem, number]
	DirAccess.make_dir_recursive_absolute(_FOLDER)
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(JSON.stringify(_make_report(), "\t", false) + "\n"):
		push_error("%s: %s could not be written." % [name, path])
		return ""
	return path


func _make_report() -> Dictionary:
	var its_judge: Judge = _find_judge()
	var its_conductor: Conductor = _find_conductor()
	return {
		"version": _FILE_VERSION,
		"rhythm_version": Conductor.get_addon_version(),
		"godot_version": Engine.get_version_info()["string"],
		"system": OS.get_name(),
		"display_server": DisplayServer.get_name(),
		"frames_per_second": Engine.get_frames_per_second(),
		"audio_driver": AudioServer.get_driver_name(),
		"output_device": AudioServer.output_device,
		"mix_rate": AudioServer.get_mix_rate(),
		"audio_offset": its_conductor.audio_offset if its_conductor else 0.0,
		"input_offset": its_judge.input_offset if its_judge else 0.0,
		"rate": its_conductor.rate if its_conductor else 1.0,
		"clock": its_conductor.get_clock_health() if its_conductor else {},
		"trace": its_judge.get_trace() if its_judge else [],
	}


func _find_judge() -> Judge:
	return judge if is_instance_valid(judge) else _find_in_scene("Judge")


func _find_conductor() -> Conductor:
	if is_instance_valid(conductor):
		return conductor
	var its_judge: Judge = _find_judge()
	if its_judge and is_instance_valid(its_judge.chart_player):
		if is_instance_valid(its_judge.chart_player.conductor):
			return its_judge.chart_player.conductor
	return _find_in_scene("Conductor")


func _find_in_scene(type: String) -> Node:
	var scene: Node = owner if owner else get_parent()
	return (
		scene if scene.is_class(type) else scene.find_children("*", type, true, false).pop_front()
	)


func _refresh() -> void:
	var its_judge: Judge = _find_judge()
	var its_conductor: Conductor = _find_conductor()
	%Device.text = (
		"%s · %s · %d fps"
		% [AudioServer.get_driver_name(), AudioServer.output_device, Engine.get_frames_per_second()]
	)
	var is_brief: bool = _is_upright() and its_conductor != null and its_conductor.is_playing()
	%Header.visible = not is_brief
	%Saved.visible = not is_brief and %Saved.text != ""
	%Histogram.visible = not is_brief
	%Clock.visible = its_conductor != null and not (is_brief and its_judge != null)
	if its_conductor:
		_show_clock(its_conductor)
	%InputOffset.text = RhythmWording.milliseconds(its_judge.input_offset) if its_judge else "–"
	%Presses.visible = its_judge != null
	if its_judge:
		_trace_table.show_trace(its_judge, _BRIEF_LINES if is_brief else _LINES)
	_place_panel()


func _is_upright() -> bool:
	return _panel.get_viewport_rect().size.aspect() < 1.0


func _place_panel() -> void:
	_panel.reset_size()
	var room: Vector2 = _panel.get_viewport_rect().size - _panel.size
	_panel.position = Vector2(room.x / 2.0, room.y) - offset if _is_upright() else _CORNER


func _show_clock(of: Conductor) -> void:
	var health: Dictionary = of.get_clock_health()
	%Jitter.text = "%.2f ms" % (health["jitter"] * 1e3)
	%Drift.text = "%d ppm" % roundi(health["drift"] * 1e6)
	%Latency.text = RhythmWording.milliseconds(health["latency"])
	%Resyncs.text = tr("Stalled") if health["stalled"] else str(health["resyncs"])
	%AudioOffset.text = RhythmWording.milliseconds(of.audio_offset)


func _on_visibility_changed() -> void:
	if not _can_run or not is_inside_tree():
		return
	if visible:
		_timer.start()
		_refresh()
	else:
		_timer.stop()


func _on_errors_changed(errors: PackedFloat64Array, widest_window: float) -> void:
	%Histogram.max_error = widest_window
	%Histogram.errors = errors


func _on_save_pressed() -> void:
	var path: String = save_trace()
	%Saved.text = ProjectSettings.globalize_path(path) if path else tr("Not saved")
	_refresh()
