## Ring's shader with and without its first pass, and a paused frame, at moments of a real game.
extends SceneTree

const WINDOW: Vector2i = Vector2i(1280, 720)
const SONG: String = "res://songs/paper_comets/paper_comets.ogg"
## Evenly through one period of the sponge, so that halls and narrows both count.
const MOMENTS: PackedFloat64Array = [40.0, 42.5, 45.0, 47.5]
## Long enough for the spectrum and the bursts to be as in play.
const RUN_UP_SECONDS: float = 0.5
const REPEATS: int = 5
## The picture is the same if the mean difference of a pixel, out of 255, is within the first
## figure, and the share of pixels that differ by more than the second is within the third.
const MEAN_DIFFERENCE: float = 1.0
const VISIBLE_DIFFERENCE: int = 16
const VISIBLE_SHARE: float = 0.01

var _game: Control
var _tunnel: TextureRect
var _conductor: Conductor
var _totals: Dictionary[String, float] = {}


func _initialize() -> void:
	await process_frame
	root.size = WINDOW
	root.position = Vector2i.ZERO
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	await _open_game()
	for moment: float in MOMENTS:
		_conductor.seek(moment - RUN_UP_SECONDS)
		while _conductor.get_song_time() < moment:
			await process_frame
		var uniforms: Dictionary[StringName, Variant] = _game.get_node(^"%Sight").look()
		await _compare(uniforms)
		await _time_pause()
	_report()
	quit()


func _open_game() -> void:
	var analyzer := RhythmAnalyzer.new()
	analyzer.analyze_file(SONG)
	await analyzer.finished
	# These name the autoloads, which do not exist yet when this script is compiled.
	_game = load("res://scenes/ring/game.tscn").instantiate()
	_game.setup = load("res://scenes/ring/setup.gd").new()
	_game.setup.difficulty = "master"
	_game.setup.is_watching = true
	_game.setup.set_song(SONG, analyzer)
	root.add_child(_game)
	_tunnel = _game.get_node(^"%Tunnel")
	_conductor = _game.get_node(^"%Conductor")
	_conductor.pause_on_focus_loss = false
	while not _conductor.is_playing():
		await process_frame
	_game.set_process(false)
	_game.get_node(^"%Sight").is_calm = false
	_tunnel.has_walls = true


func _compare(uniforms: Dictionary[StringName, Variant]) -> void:
	_tunnel.wall_lines = root.size.y
	var pictures: Array[PackedByteArray] = []
	for way: String in ["plain", "cones"]:
		_tunnel.uses_cones = way == "cones"
		uniforms[&"shows_steps"] = true
		await _frame(_tunnel.render.bind(uniforms))
		var steps: float = _sum(_bytes_of(^"%Walls"), 0)
		if _tunnel.uses_cones:
			steps += _sum(_bytes_of(^"%Cones"), 2)
		_add(way + " steps", steps / (root.size.x * root.size.y))
		uniforms[&"shows_steps"] = false
		await _frame(_tunnel.render.bind(uniforms))
		pictures.append(_bytes_of(^"%Picture"))
	_add_differences(pictures[0], pictures[1])
	var best: Dictionary[String, float] = {"plain": INF, "cones": INF}
	for repeat: int in REPEATS:
		for way: String in best:
			_tunnel.uses_cones = way == "cones"
			best[way] = minf(best[way], await _frame(_tunnel.render.bind(uniforms)))
	for way: String in best:
		_add(way + " ms", best[way])


# The game runs its own frames here, so it would show if a pause went on marching.
func _time_pause() -> void:
	_conductor.pause()
	_game.set_process(true)
	await create_timer(1.0).timeout
	var resting: float = INF
	var redrawn: float = INF
	for repeat: int in REPEATS:
		resting = minf(resting, await _frame(func() -> void: pass))
		redrawn = minf(redrawn, await _frame(_tunnel.queue_redraw))
	_add("paused ms", resting)
	_add("redrawn ms", redrawn)
	_game.set_process(false)
	_game.get_node(^"%PauseMenu").get_node(^"%Menu").hide()
	_conductor.resume()


## The milliseconds of one whole frame. Showing it waits for the software renderer.
func _frame(work: Callable) -> float:
	await process_frame
	var start: int = Time.get_ticks_usec()
	work.call()
	await process_frame
	return (Time.get_ticks_usec() - start) / 1000.0


func _bytes_of(stage: NodePath) -> PackedByteArray:
	var image: Image = _tunnel.get_node(stage).get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	return image.get_data()


func _sum(bytes: PackedByteArray, channel: int) -> float:
	var total: int = 0
	for at: int in range(channel, bytes.size(), 3):
		total += bytes[at]
	return total


# A pixel's difference is that of its worst channel.
func _add_differences(first: PackedByteArray, second: PackedByteArray) -> void:
	var total: int = 0
	var visible: int = 0
	for at: int in range(0, first.size(), 3):
		var difference: int = 0
		for channel: int in range(at, at + 3):
			difference = maxi(difference, absi(first[channel] - second[channel]))
		total += difference
		visible += int(difference > VISIBLE_DIFFERENCE)
	_add("difference", 3.0 * total / first.size())
	_add("visible", 3.0 * visible / first.size())


func _add(figure: String, value: float) -> void:
	_totals[figure] = _totals.get(figure, 0.0) + value / MOMENTS.size()


func _report() -> void:
	print("%d x %d on %s" % [root.size.x, root.size.y, RenderingServer.get_video_adapter_name()])
	print("%-28s %8s %8s" % ["first pass", "without", "with"])
	print("%-28s %8.2f %8.2f" % ["steps a pixel", _totals["plain steps"], _totals["cones steps"]])
	print("%-28s %8.1f %8.1f" % ["playing frame, ms", _totals["plain ms"], _totals["cones ms"]])
	print("%-28s %17.1f" % ["paused frame, ms", _totals["paused ms"]])
	print("%-28s %17.1f" % ["the same, if redrawn, ms", _totals["redrawn ms"]])
	var limits: Array[Array] = [
		["steps, with / without", _totals["cones steps"] / _totals["plain steps"], 0.5],
		["frame, with / without", _totals["cones ms"] / _totals["plain ms"], 1.0],
		["paused / playing", _totals["paused ms"] / _totals["cones ms"], 0.1],
		["mean difference of 255", _totals["difference"], MEAN_DIFFERENCE],
		["share off by over %d" % VISIBLE_DIFFERENCE, _totals["visible"], VISIBLE_SHARE],
	]
	for limit: Array in limits:
		print("%-28s %17.4f  limit %s%s" % (limit + ["" if limit[1] < limit[2] else "  MISSED"]))
