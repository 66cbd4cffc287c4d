extends Node
## In the game that the chart editor starts: opens the level, and plays the chart from the cursor.

var _chart: RhythmChart
var _from: float
var _player: ChartPlayer
## The song time at which a pass from the cursor begins.
var _start: float = -INF


## Where the editor leaves what is to be played.
static func get_request_path() -> String:
	var setting: String = "application/config/use_hidden_project_data_directory"
	var folder: String = "res://.godot" if ProjectSettings.get_setting(setting) else "res://godot"
	return folder.path_join("editor/rhythm_test_run")


## The level's player of [param chart], or else its first.
static func find_player(level: Node, chart: RhythmChart) -> ChartPlayer:
	var found: ChartPlayer = level as ChartPlayer
	for player: ChartPlayer in level.find_children("", "ChartPlayer", true, false):
		if found == null or player.chart == chart and found.chart != chart:
			found = player
	return found


func _ready() -> void:
	_open_level.call_deferred()


func _open_level() -> void:
	var file := FileAccess.open(get_request_path(), FileAccess.READ)
	if file == null:
		push_error("This scene is run by Test in the chart editor.")
		return
	var request: Dictionary = file.get_var(true)
	_chart = request.chart
	_from = request.from
	# A level that loads the chart's file gets the unsaved chart too.
	if request.chart_path:
		_chart.take_over_path(request.chart_path)
	var level: Node = load(request.level).instantiate()
	_player = find_player(level, _chart)
	if _player != null:
		_player.chart = _chart
		_player.autoplay = false
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	if _player == null or _player.conductor == null:
		push_error("%s needs a ChartPlayer with a Conductor to test a chart." % request.level)
		return
	_play()
	get_tree().node_added.connect(_on_node_added.bind(request.level))


func _play() -> void:
	if _player.chart != _chart:
		_player.chart = _chart
	_player.play(_from)
	_start = _player.conductor.get_song_time()
	if not _player.notes_cleared.is_connected(_keep_to_cursor):
		_player.notes_cleared.connect(_keep_to_cursor, CONNECT_DEFERRED)


# A level may start its song late, or again, and knows nothing of the cursor.
func _keep_to_cursor() -> void:
	if is_instance_valid(_player) and _player.conductor.is_playing():
		if _player.chart != _chart or _player.conductor.get_song_time() < _start - 0.1:
			_play()


# A level may restart by loading itself again.
func _on_node_added(node: Node, level_path: String) -> void:
	if node.scene_file_path == level_path:
		_player = find_player(node, _chart)
		_player.chart = _chart
		node.ready.connect(_play)
