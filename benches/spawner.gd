## What a frame costs with 200 notes in view: in the spawner, and in a plain script.
extends SceneTree

const IN_VIEW: int = 200
const LEAD_TIME: float = 2.0
const FRAMES: int = 600
const FPS: int = 60
const NOTE: String = "res://addons/rhythm/example/duel/arrow.tscn"
const LANES: String = "res://addons/rhythm/example/duel/stage_lanes.tscn"

var _conductor := Conductor.new()
var _player := ChartPlayer.new()
var _judge := Judge.new()
var _nodes_made: int = 0


## Makes a scene for each note, moves it straight up, and frees it. It has no holds or animations.
class PlainSpawner:
	extends Node2D

	var _note: PackedScene = load(NOTE)
	var _player: ChartPlayer
	var _shown: Dictionary[int, Node2D] = {}

	func _init(judge: Judge) -> void:
		_player = judge.chart_player
		_player.note_appeared.connect(_on_note_appeared)
		judge.judged.connect(_on_judged)

	func _process(_delta: float) -> void:
		for index: int in _shown:
			_shown[index].position.y = 680.0 * (1.0 - _player.get_progress(index))

	func _on_note_appeared(index: int) -> void:
		_shown[index] = _note.instantiate()
		_shown[index].position.x = 84.0 * _player.get_note_lane(index)
		add_child(_shown[index])

	func _on_judged(hit: RhythmHit) -> void:
		_shown[hit.note_index].free()
		_shown.erase(hit.note_index)


func _initialize() -> void:
	await process_frame
	Engine.max_fps = FPS
	_player.conductor = _conductor
	_player.lead_time = LEAD_TIME
	_judge.chart_player = _player
	_judge.auto_hit = true
	for node: Node in [_conductor, _player, _judge]:
		root.add_child(node)
	node_added.connect(func(_node: Node) -> void: _nodes_made += 1)
	print("%-36s %10s %10s %12s" % ["µs a frame", "median", "least", "nodes made"])
	await _time("a plain script, taps", PlainSpawner.new(_judge), 0)
	await _time("RhythmSpawner, taps", _make_spawner(), 0)
	await _time("RhythmSpawner, a fifth of them holds", _make_spawner(), 5)
	await create_timer(0.3).timeout
	quit()


func _make_spawner() -> RhythmSpawner:
	var spawner := RhythmSpawner.new()
	var lanes: Node = load(LANES).instantiate()
	spawner.add_child(lanes)
	spawner.judge = _judge
	spawner.lanes = lanes.get_children().slice(1)
	spawner.scenes = [load(NOTE)]
	return spawner


## Times the conductor's frame, whose signals bring and take the notes, and then the spawner's.
func _time(title: String, spawner: Node, hold_every: int) -> void:
	var chart := RhythmChart.create(4, 60.0 * IN_VIEW / LEAD_TIME)
	for index: int in 100 * IN_VIEW:
		chart.add_note(index, index % 4, 3.0 if hold_every and index % hold_every == 0 else 0.0)
	_player.chart = chart
	root.add_child(spawner)
	_player.play()
	while _conductor.get_song_time() < 1.0:
		await process_frame
	var run_nodes: Callable = process_frame.get_connections().filter(_is_conductors)[0].callable
	process_frame.disconnect(run_nodes)
	spawner.set_process(false)
	_nodes_made = 0
	var times: Array[int] = []
	for frame: int in FRAMES:
		await process_frame
		var began: int = Time.get_ticks_usec()
		run_nodes.call()
		spawner._process(1.0 / FPS)
		times.append(Time.get_ticks_usec() - began)
	times.sort()
	print("%-36s %10d %10d %12d" % [title, times[FRAMES / 2], times[0], _nodes_made])
	process_frame.connect(run_nodes)
	_conductor.stop()
	spawner.free()


func _is_conductors(connection: Dictionary) -> bool:
	return connection.callable.get_object() == _conductor
