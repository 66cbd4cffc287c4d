## What the games need to know of the device. Set the values to try a phone's ways.

static var is_phone: bool = OS.has_feature("mobile")
## Stands in for the system's safe area, unless it is empty.
static var pretended_safe_area: Rect2i = Rect2i()
## Opens the system's own file dialog.
static var show_file_dialog: Callable = DisplayServer.file_dialog_show


## The part of the screen that is clear of notches and system bars.
static func get_safe_area() -> Rect2i:
	if pretended_safe_area.has_area():
		return pretended_safe_area
	return DisplayServer.get_display_safe_area()


## Shows a dialog for saving, whose [signal FileDialog.file_selected] then gives the path.
static func ask_where_to_save(dialog: FileDialog, file_name: String) -> void:
	dialog.current_dir = OS.get_system_dir(OS.SYSTEM_DIR_DOCUMENTS)
	dialog.current_file = file_name
	if not is_phone:
		dialog.popup_centered_ratio(0.9)
		return
	var on_closed: Callable = func(
		has_chosen: bool, paths: PackedStringArray, _filter: int
	) -> void:
		if has_chosen:
			dialog.file_selected.emit(paths[0])
	# FileDialog would add its extension to the address that Android grants, which spoils it.
	show_file_dialog.call(
		dialog.tr(dialog.title),
		dialog.current_dir,
		file_name,
		false,
		DisplayServer.FILE_DIALOG_MODE_SAVE_FILE,
		dialog.filters,
		on_closed
	)


## Android lets a game read a picked file only until it quits, unless it asks to keep that right.
## A game may keep only so many, so give one up when its file is forgotten.
static func keep_access(path: String, keep: bool) -> void:
	if path.begins_with("content://") and Engine.has_singleton(&"AndroidRuntime"):
		Engine.get_singleton(&"AndroidRuntime").call(&"updatePersistableUriPermission", path, keep)
