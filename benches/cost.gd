## What a note and a frame cost in the three nodes, and in the same logic in plain GDScript.
extends SceneTree

const PlainLevel := preload("plain_level.gd")

## Sixteenths at this tempo are 20 notes a second.
const BPM: float = 300.0
const TIMED_NOTES: int = 1000
const REPEATS: int = 9
const FRAMES: int = 1200
const FPS: int = 60

var _conductor := Conductor.new()
var _player := ChartPlayer.new()
var _judge := Judge.new()


func _initialize() -> void:
	await process_frame
	_player.conductor = _conductor
	_judge.chart_player = _player
	for node: Node in [_conductor, _player, _judge]:
		root.add_child(node)
	print("%-44s %8s %9s" % ["microseconds", "nodes", "GDScript"])
	for note_count: int in [2_000, 100_000]:
		_time_last_notes(_dense_chart(note_count), false)
	_player.note_reached.connect(func(index: int) -> void: _judge.press(index % 4))
	await _time_frames(_dense_chart(100_000), false)
	# Only with a handler do the nodes make a RhythmHit, and a game has one.
	_judge.judged.connect(_on_judged)
	_time_last_notes(_dense_chart(2_000), true)
	await _time_frames(_dense_chart(100_000), true)
	quit()


func _dense_chart(note_count: int) -> RhythmChart:
	var chart := RhythmChart.create(4, BPM)
	for index: int in note_count:
		chart.add_note(index / 4.0, index % 4)
	return chart


func _time_last_notes(chart: RhythmChart, has_handler: bool) -> void:
	var ours: float = INF
	var plain: float = INF
	_player.chart = chart
	for repeat: int in REPEATS:
		_judge.reset()
		ours = minf(ours, _time_presses(_judge, chart))
		var level := PlainLevel.new(chart)
		if has_handler:
			level.judged.connect(_on_judged)
		plain = minf(plain, _time_presses(level, chart))
		assert(level.score == _judge.score)
		level.free()
	var title: String = "a note at the end of %d" % chart.get_note_count()
	title += ", with a handler" if has_handler else ""
	print("%-44s %8.2f %9.2f" % [title, ours, plain])


func _on_judged(_hit: Variant) -> void:
	pass


## Presses every note, and gives the mean cost of the last ones.
func _time_presses(judge: Node, chart: RhythmChart) -> float:
	var began: int = 0
	for index: int in chart.get_note_count():
		if index == chart.get_note_count() - TIMED_NOTES:
			began = Time.get_ticks_usec()
		judge.press_at(index % 4, index * 15.0 / BPM)
	return float(Time.get_ticks_usec() - began) / TIMED_NOTES


## Both play the song at once. Each is run by hand, in turn first, and presses each note when due.
func _time_frames(chart: RhythmChart, has_handler: bool) -> void:
	Engine.max_fps = FPS
	var song: AudioStream = load("res://songs/paper_comets/paper_comets.ogg")
	var level := PlainLevel.new(chart)
	root.add_child(level)
	if has_handler:
		level.judged.connect(_on_judged)
	level.play(song)
	_conductor.stream = song
	_player.chart = chart
	_player.play()
	_conductor.seek(0.0)
	# The conductor's frame drives the other two nodes.
	var run_nodes: Callable = process_frame.get_connections().filter(_is_conductors)[0].callable
	process_frame.disconnect(run_nodes)
	var due: Array[int] = []
	level.note_reached.connect(due.append)
	var run_plain := func() -> void:
		level.run_frame()
		while due:
			level.press(due.pop_front() % 4)
	var runs: Array[Callable] = [run_nodes, run_plain, func() -> void: pass]
	var means: Array[float] = [0.0, 0.0, 0.0]
	for frame: int in FRAMES:
		await process_frame
		for side: int in [[0, 1, 2], [1, 2, 0], [2, 0, 1]].pick_random():
			var began: int = Time.get_ticks_usec()
			runs[side].call()
			means[side] += float(Time.get_ticks_usec() - began) / FRAMES
	assert(_judge.score > 0 and level.score > 0)
	var stopwatch: float = means.pop_back()
	means = [means[0] - stopwatch, means[1] - stopwatch]
	var title: String = "a frame at 20 notes a second" + (", with a handler" if has_handler else "")
	print("%-44s %8.2f %9.2f" % [title, means[0], means[1]])
	var shares: Array = means.map(func(mean: float) -> float: return mean * FPS / 1e4)
	print("%-44s %8.3f %9.3f" % (["  as a percentage of a frame at 60 fps"] + shares))
	print("  after taking off %.2f, which is what timing an empty function gives" % stopwatch)
	level.free()
	process_frame.connect(run_nodes)
	_conductor.stop()
	await create_timer(0.3).timeout


func _is_conductors(connection: Dictionary) -> bool:
	return connection.callable.get_object() == _conductor
