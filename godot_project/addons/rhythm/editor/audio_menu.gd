@tool
extends EditorContextMenuPlugin
## Offers a new chart in the FileSystem dock's menu for an audio file.

signal chosen(audio_path: String)

const EXTENSIONS: PackedStringArray = ["ogg", "mp3", "wav"]


func _popup_menu(paths: PackedStringArray) -> void:
	if paths.size() == 1 and paths[0].get_extension().to_lower() in EXTENSIONS:
		var icon: Texture2D = EditorInterface.get_editor_theme().get_icon(&"Add", &"EditorIcons")
		add_context_menu_item("New Chart from Audio...", _on_chosen, icon)


func _on_chosen(paths: PackedStringArray) -> void:
	chosen.emit(paths[0])
