@tool
extends EditorPlugin
## Puts the chart editor in the bottom panel, and ties it to the editor's selecting and saving.

const AudioMenu := preload("audio_menu.gd")
const ChartPanel := preload("panel.gd")
const Document := preload("model/document.gd")
const ExportFilter := preload("export_filter.gd")
const Library := preload("model/library.gd")
const NoteHandle := preload("viewport/note_handle.gd")
const Preview := preload("viewport/preview.gd")
const RulesExport := preload("rules_export.gd")

const FOCUS_KEY: int = KEY_MASK_ALT | KEY_K

var _panel: ChartPanel
var _library: Library
var _audio_menu: AudioMenu
var _export_filter: ExportFilter
var _rules_export: RulesExport
var _preview: Preview
var _handles_in_view: Array[NoteHandle] = []


func _enter_tree() -> void:
	_library = Library.new()
	_panel = load(get_script().resource_path.get_base_dir().path_join("panel.tscn")).instantiate()
	add_control_to_bottom_panel(_panel, "Chart")
	_panel.set_up(_library)
	_panel.wanted.connect(make_bottom_panel_item_visible.bind(_panel))
	_preview = Preview.new(_panel.desk, _panel.get_node("%Timeline"))
	scene_changed.connect(_preview.refresh.unbind(1))
	for viewport: SubViewport in [
		EditorInterface.get_editor_viewport_2d(), EditorInterface.get_editor_viewport_3d()
	]:
		_handles_in_view.append(NoteHandle.new())
		_handles_in_view[-1].set_up(_panel.desk, viewport)
	_audio_menu = AudioMenu.new()
	_audio_menu.chosen.connect(_panel.ask_for_new_chart)
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_FILESYSTEM, _audio_menu)
	_export_filter = ExportFilter.new()
	add_export_plugin(_export_filter)
	_rules_export = RulesExport.new()
	add_inspector_plugin(_rules_export)
	add_undo_redo_inspector_hook_callback(_on_inspector_edit)
	resource_saved.connect(_library.note_saved)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_library.look_at_disk)


func _exit_tree() -> void:
	EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_library.look_at_disk)
	resource_saved.disconnect(_library.note_saved)
	remove_undo_redo_inspector_hook_callback(_on_inspector_edit)
	remove_inspector_plugin(_rules_export)
	remove_export_plugin(_export_filter)
	remove_context_menu_plugin(_audio_menu)
	_preview.stop()
	_preview = null
	for handle: NoteHandle in _handles_in_view:
		handle.queue_free()
	_handles_in_view.clear()
	_panel.tear_down()
	remove_control_from_bottom_panel(_panel)
	_panel.free()
	_panel = null
	_library.close()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and _library != null:
		_library.look_at_disk()


# Ahead of the docks, whose trees take any letter as a search.
func _input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and key.get_keycode_with_modifiers() == FOCUS_KEY:
		_panel.come_forward()
		get_viewport().set_input_as_handled()


func _get_plugin_name() -> String:
	return "Rhythm"


func _handles(object: Object) -> bool:
	return object is RhythmChart or object is ChartPlayer


func _edit(object: Object) -> void:
	if object is ChartPlayer:
		_panel.follow(object)
	elif object is RhythmChart:
		_panel.open(object)
		_panel.come_forward()


func _make_visible(is_visible: bool) -> void:
	if is_visible:
		make_bottom_panel_item_visible(_panel)


func _get_unsaved_status(for_scene: String) -> String:
	var names := PackedStringArray()
	for document: Document in _library.get_unsaved():
		names.append(document.chart.resource_path.get_file())
	if names.is_empty() or not for_scene.is_empty():
		return ""
	return "Save these charts before closing?\n%s" % "\n".join(names)


# Godot is about to save.
func _apply_changes() -> void:
	_preview.refresh()
	_library.look_at_disk()


# Godot also calls this as it exits, after the designer may have chosen not to save.
func _save_external_data() -> void:
	if _panel != null and not _panel.is_starting_test():
		_library.save_all()


# Godot gives a plugin no chance to ask.
func _disable_plugin() -> void:
	_library.save_all()


func _on_inspector_edit(
	undo: EditorUndoRedoManager, object: Object, _property: String, _value: Variant
) -> void:
	if object is ChartPlayer:
		_panel.follow.call_deferred(object)
	var document: Document = _library.find(object as RhythmChart)
	# Setting a property back may not give the same file, as when it states a meter that was implied.
	if document != null and document.is_editable():
		undo.add_undo_method(document, &"restore", document.draft.get_revision(), false)
