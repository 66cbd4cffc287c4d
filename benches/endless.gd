## What a note of Endless costs in each ten minutes of a simulated hour.
extends SceneTree

const SPAN_SECONDS: float = 600.0
const SPANS: int = 6
const REPEATS: int = 9


func _initialize() -> void:
	await process_frame
	var least: PackedFloat64Array = []
	least.resize(SPANS)
	least.fill(INF)
	for repeat: int in REPEATS:
		var costs: PackedFloat64Array = _play_an_hour()
		for span: int in SPANS:
			least[span] = minf(least[span], costs[span])
	print("\nEndless: microseconds to add, sound and judge a note")
	for span: int in SPANS:
		print("minutes %2d to %2d %8.2f" % [span * 10, span * 10 + 10, least[span]])
	quit()


func _play_an_hour() -> PackedFloat64Array:
	var run: Node = (load("res://scenes/endless/run.tscn") as PackedScene).instantiate()
	root.add_child(run)
	run.start(66, 3, 1)
	run.stop()
	var costs: PackedFloat64Array = []
	var note: int = 0
	for span: int in SPANS:
		var first: int = note
		var began: int = Time.get_ticks_usec()
		while run.conductor.beat_to_time(note) < (span + 1) * SPAN_SECONDS:
			var due: float = run.conductor.beat_to_time(note)
			run.extend_to(due)
			run.judge.press_at(run.chart_player.get_note_lane(note), due)
			note += 1
		costs.append(float(Time.get_ticks_usec() - began) / (note - first))
	assert(run.judge.combo == note)
	run.free()
	return costs
