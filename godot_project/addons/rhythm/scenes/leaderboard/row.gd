extends HBoxContainer
## One entry of a leaderboard. An empty row keeps its room, so that the page does not jump.

## The player wants to watch the play of [param entry].
signal watch_pressed(entry: Dictionary)
## The player wants to race it.
signal race_pressed(entry: Dictionary)

var _entry: Dictionary = {}


## Shows an entry of [signal RhythmOnline.board_fetched], or nothing for an empty one.
func show_entry(entry: Dictionary, color: Color) -> void:
	_entry = entry
	%Rank.text = str(entry.get("rank", ""))
	%Name.text = entry.get("name", "")
	%Score.text = RhythmWording.number(entry["score"]) if entry else ""
	for label: Label in [%Rank, %Name, %Score]:
		label.self_modulate = color


## Chooses its buttons.
func offer(can_watch: bool, can_race: bool) -> void:
	%Watch.visible = can_watch and not _entry.is_empty()
	%Race.visible = can_race and not _entry.is_empty()


func _on_watch_pressed() -> void:
	watch_pressed.emit(_entry)


func _on_race_pressed() -> void:
	race_pressed.emit(_entry)
