extends Control
## One song of Ring, from the lead-in to the result. Run alone, it goes to the menu for a song.

const Governor := preload("tunnel/governor.gd")
const Hud := preload("hud.gd")
const Layout := preload("layout.gd")
const Outcome := preload("res://scenes/shared/outcome.gd")
const Setup := preload("setup.gd")
const Sight := preload("tunnel/sight.gd")
const Tunnel := preload("tunnel/tunnel.gd")

## The most pixels that the walls get along the shorter side, for each setting of quality.
const WALL_LINES: Dictionary[String, int] = {"low": 360, "medium": 720, "high": 1440}
const OUTRO_SECONDS: float = 2.5
const FADE_SECONDS: float = 1.5

## What to play.
var setup: Setup

var _outcome: Outcome = Outcome.new()
var _drawn_at_usec: int = 0

@onready var _most_lines: int = WALL_LINES[Settings.get_value("ring_quality")]
@onready var _conductor: Conductor = %Conductor
@onready var _chart_player: ChartPlayer = %ChartPlayer
@onready var _judge: Judge = %Judge
@onready var _sight: Sight = %Sight
@onready var _tunnel: Tunnel = %Tunnel
@onready var _touch_area: RhythmTouchArea = %TouchArea
@onready var _hud: Hud = %Hud


func _ready() -> void:
	set_process(false)
	if setup == null:
		Stage.go(Setup.MENU)
		return
	_judge.rules = RhythmRules.preset("ring")
	_judge.lane_actions = Layout.ACTIONS
	_judge.auto_hit = setup.is_watching
	_judge.judged.connect(_outcome.add_hit)
	_touch_area.slide = Settings.get_value("slide")
	_touch_area.lane_picker = func(at: Vector2) -> int: return Layout.find_lane(size, at)
	_tunnel.has_walls = Settings.get_value("ring_tunnel")
	_sight.is_calm = Settings.get_value("ring_calm")
	%Sectors.is_calm = _sight.is_calm
	_chart_player.chart = setup.chart
	_apply_note_speed()
	_hud.begin(setup, _sight.is_calm)
	_tunnel.resized.connect(_draw_tunnel)
	# The shader is compiled as it is first drawn, which must not hold up a song that has begun.
	_draw_tunnel()
	create_tween().tween_callback(_start).set_delay(Stage.WIPE_SECONDS)


func _process(_delta: float) -> void:
	if _conductor.is_paused():
		return
	_time_frame()
	_draw_tunnel()
	var now: float = _conductor.get_song_time()
	var left: float = setup.chart.get_duration() + OUTRO_SECONDS - now
	_hud.show_progress(now / maxf(setup.chart.get_duration(), 1.0))
	_conductor.volume_db = linear_to_db(clampf(left / FADE_SECONDS, 0.0, 1.0))
	if left <= 0.0:
		_finish()


func _exit_tree() -> void:
	OS.low_processor_usage_mode = false


func _unhandled_key_input(event: InputEvent) -> void:
	var is_space: bool = event.physical_keycode == KEY_SPACE
	if is_space and event.is_pressed() and not event.is_echo():
		if not Layout.ACTIONS.any(event.is_action):
			%PauseMenu.toggle()


func _start() -> void:
	_chart_player.play()
	set_process(true)


func _finish() -> void:
	set_process(false)
	_outcome.read_totals(_judge)
	if not setup.is_watching:
		_outcome.record(Setup.NAME, setup.get_key(), _outcome.accuracy)
	Stage.go(Setup.RESULT, {&"setup": setup, &"outcome": _outcome})


# A frame's delta is smoothed and capped, so it hides how slow a device is.
func _time_frame() -> void:
	var now: int = Time.get_ticks_usec()
	if _drawn_at_usec > 0:
		var most: float = minf(_most_lines, _tunnel.get_screen_lines())
		setup.governor.add_frame((now - _drawn_at_usec) / 1e6, Governor.find_budget(), most)
	_drawn_at_usec = now


func _draw_tunnel() -> void:
	var limit: float = setup.governor.lines if Settings.get_value("ring_adapts") else INF
	_tunnel.wall_lines = roundi(minf(_most_lines, limit))
	_tunnel.render(_sight.look())


func _apply_note_speed() -> void:
	var speed: float = Settings.get_value("note_speed")
	_chart_player.lead_time = Setup.TRAVEL_TIMES[setup.difficulty] / speed


func _on_speed_changed(speed: float) -> void:
	_apply_note_speed()
	_hud.show_speed(speed)


func _on_paused() -> void:
	_drawn_at_usec = 0
	# The engine now draws only when something changes.
	OS.low_processor_usage_mode = true


func _on_resumed() -> void:
	OS.low_processor_usage_mode = false


func _on_restart_requested() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_quit_requested() -> void:
	Stage.go(Setup.MENU, {&"setup": setup})
