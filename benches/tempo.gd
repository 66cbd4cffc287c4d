extends SceneTree
## Builds a chart's tempo map from a script, in three orders and at two sizes.

const SIZES: PackedInt32Array = [10000, 100000]


func _initialize() -> void:
	print("Order                   %7d %10d  Ratio" % Array(SIZES))
	for build: Callable in [_beat_by_beat, _list_by_list, _backwards]:
		var times: Array[float] = []
		for size: int in SIZES:
			var chart: RhythmChart = RhythmChart.create(4, 120.0)
			var start: int = Time.get_ticks_usec()
			build.call(chart, size)
			chart.get_duration()
			times.append((Time.get_ticks_usec() - start) / 1e3)
		var name: String = build.get_method().replace("_", " ").strip_edges()
		print("%-20s %7.0f ms %7.0f ms %6.1f" % [name, times[0], times[1], times[1] / times[0]])
	quit()


func _beat_by_beat(chart: RhythmChart, size: int) -> void:
	for beat: int in size:
		chart.add_tempo_change(beat, 120 + beat % 2)
		chart.add_stop(beat, 0.01)
		chart.add_note(beat, 0)


func _list_by_list(chart: RhythmChart, size: int) -> void:
	for beat: int in size:
		chart.add_note(beat, 0)
	for beat: int in size:
		chart.add_tempo_change(beat, 120 + beat % 2)
	for beat: int in size:
		chart.add_stop(beat, 0.01)


func _backwards(chart: RhythmChart, size: int) -> void:
	for beat: int in size:
		chart.add_note(beat, 0)
	for beat: int in range(size, 0, -1):
		chart.add_tempo_change(beat, 120 + beat % 2)
		chart.add_stop(beat, 0.01)
