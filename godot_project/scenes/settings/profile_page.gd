extends VBoxContainer
## The player's streak and totals, and the way to carry them to another device.

const Device := preload("res://scenes/shared/device.gd")
const Profile := preload("res://scenes/shared/profile.gd")
const Wording := preload("res://scenes/shared/wording.gd")

## In the order of the table's rows.
const GAMES: PackedStringArray = ["lanes", "ring", "endless", "pulse"]
const TOTALS: PackedStringArray = ["plays", "hits"]
const EXPORT_NAME: String = "rhythm-profile.json"

@onready var _profile: RhythmProfile = Profile.shared()


func _ready() -> void:
	%MergeDialog.current_dir = OS.get_system_dir(OS.SYSTEM_DIR_DOCUMENTS)
	Online.profile_synced.connect(_refresh)
	_refresh()
	if not _profile.get_problem().is_empty():
		_report("", "Your profile could not be read or saved.", _profile.get_problem())


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_refresh()


func _refresh() -> void:
	%Streak.text = tr("Days in a row: %d") % _profile.get_streak()
	for row: int in GAMES.size():
		for column: int in TOTALS.size():
			var cell: Label = %Table.get_child((row + 1) * %Table.columns + column + 1)
			cell.text = Wording.number(_profile.get_total(GAMES[row], TOTALS[column]))


func _report(success: String, failure: String, fault: String) -> void:
	%Message.text = success if fault.is_empty() else failure
	%Fault.text = fault
	%Fault.visible = not fault.is_empty()


func _on_export_pressed() -> void:
	Device.ask_where_to_save(%ExportDialog, EXPORT_NAME)


func _on_export_chosen(path: String) -> void:
	_report("Your profile was exported.", "It could not be exported.", _profile.export_to(path))


func _on_merge_chosen(path: String) -> void:
	_report(
		"The profiles were merged.", "That file could not be merged.", _profile.merge_from(path)
	)
	Online.sync_profile()
	_refresh()
