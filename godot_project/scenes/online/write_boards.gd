extends SceneTree
## Writes the demo's boards for rhythm-server:
## [code]godot --headless --script res://scenes/online/write_boards.gd -- FOLDER[/code]

const Endless := preload("res://scenes/endless/setup.gd")
const Lanes := preload("res://scenes/lanes/setup.gd")
const Song := preload("res://scenes/shared/song.gd")

var _folder: String = OS.get_cmdline_user_args()[0]
var _has_failed: bool = false


func _initialize() -> void:
	DirAccess.make_dir_recursive_absolute(_folder)
	var lanes: Lanes = Lanes.new()
	for song: Song in Song.list():
		lanes.song = song
		for chart: RhythmChart in song.charts:
			lanes.chart = chart
			for has_life_gauge: bool in [false, true]:
				lanes.has_life_gauge = has_life_gauge
				_write(lanes.get_board(), chart, lanes.make_rules())
	var endless: Endless = Endless.new()
	for mode: String in Endless.TEMPOS:
		endless.mode = mode
		if mode != Endless.DAILY:
			_write(endless.get_board(), endless.get_chart(), RhythmRules.preset("endless"))
	quit(int(_has_failed))


func _write(board: String, chart: RhythmChart, rules: RhythmRules) -> void:
	var path: String = _folder.path_join(board)
	var saved: Error = (
		ResourceSaver.save(chart, path + ".rchart")
		if chart.resource_path.is_empty()
		else DirAccess.copy_absolute(chart.resource_path, path + ".rchart")
	)
	if saved != OK or rules.save_to_file(path + ".rules.json") != OK:
		_has_failed = true
