extends "res://scenes/shared/menu.gd"
## Offers calibration on the first run, since most systems report too little audio latency or none.


func _ready() -> void:
	super()
	Settings.change("has_offered_calibration", true)


func _on_calibrate_pressed() -> void:
	Stage.go(Stage.CALIBRATION)


func _on_back_requested() -> void:
	Stage.go(Stage.TITLE)
