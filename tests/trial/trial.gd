## Plays the end of a song in the example level, says how that went, and quits.
## It names none of our classes, so that it still runs when the library has not loaded.
extends Node

const NOTES = 8
const LIMIT_SECONDS = 60


func _ready():
	if not ClassDB.class_exists("Conductor"):
		_end("the library did not load")
		return
	get_tree().create_timer(LIMIT_SECONDS).timeout.connect(_end.bind("the level never ended"))
	var level = load("res://addons/rhythm/example/level.tscn").instantiate()
	var player = level.get_node("ChartPlayer")
	var judge = level.get_node("Judge")
	var chart = load("res://songs/paper_comets/hard.rchart")
	player.autoplay = false
	player.chart = chart
	judge.auto_hit = true
	level.get_node("Conductor").metronome = false
	add_child(level)
	player.play(chart.get_note_time(chart.get_note_count() - NOTES) - 0.01)
	var loudest = -INF
	var endings = []
	judge.finished.connect(endings.append.bind(true))
	while endings.is_empty():
		await get_tree().process_frame
		loudest = maxf(loudest, AudioServer.get_bus_peak_volume_left_db(0, 0))
	var hits = judge.get_count(&"perfect")
	var has_passed = hits >= NOTES and judge.get_count(&"miss") == 0 and loudest > -40
	_end("passed" if has_passed else "%d notes were hit, at %.0f dB" % [hits, loudest])


func _end(verdict):
	print("Trial: ", verdict)
	get_tree().quit()
