extends BoxContainer
## A row in a wide window, and a column in an upright one.


func _ready() -> void:
	get_viewport().size_changed.connect(_turn)
	_turn()


func _turn() -> void:
	vertical = get_viewport_rect().size.aspect() < 1.0
