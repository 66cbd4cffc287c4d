extends VBoxContainer
## The top of one of the profile's tables of best scores.

const Palette := preload("palette.gd")
const Profile := preload("res://scenes/shared/profile.gd")
const Setup := preload("setup.gd")
const Wording := preload("res://scenes/shared/wording.gd")

## The colour of the marked row.
@export var palette: Palette


## Shows the table of [param setup], and marks the row at [param place].
func show_scores(setup: Setup, place: int = -1) -> void:
	var table: Array[Dictionary] = Profile.shared().get_best(Setup.NAME, setup.get_key())
	var zone: int = Time.get_time_zone_from_system()["bias"] * 60
	for row: Control in get_children():
		# A place below the last row takes that row.
		var is_last: bool = row.get_index() == get_child_count() - 1
		var index: int = maxi(row.get_index(), place) if is_last else row.get_index()
		var cells: PackedStringArray = [str(index + 1), "–", "", ""]
		if index < table.size():
			var best: Dictionary = table[index]
			cells[1] = Wording.number(best["score"])
			cells[2] = tr("Combo %d") % str(best["details"].get("combo", 0)).to_int()
			cells[3] = Time.get_date_string_from_unix_time(best["time"] + zone)
		for column: int in cells.size():
			row.get_child(column).text = cells[column]
		row.modulate = palette.accent if index == place else Color.WHITE
		row.modulate.a = 1.0 if index < table.size() else 0.35
