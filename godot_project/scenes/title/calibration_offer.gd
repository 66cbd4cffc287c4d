extends "res://scenes/shared/menu.gd"
## Offers calibration on a phone's first run, since the engine knows no audio latency there.


func _on_calibrate_pressed() -> void:
	Settings.change("has_offered_calibration", true)
	Stage.go(Stage.CALIBRATION, {&"back_path": Stage.TITLE})


func _on_back_requested() -> void:
	Settings.change("has_offered_calibration", true)
	Stage.go(Stage.TITLE)
