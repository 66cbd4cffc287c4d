extends VBoxContainer
## A rival's replay that plays beside the player: its score, its presses and who is ahead.

const LIGHT_RADIUS: float = 8.0
const LIGHT_STRIDE: float = 24.0

var _final_score: int
var _player: Judge
var _lights: PackedFloat64Array = []

@onready var _judge: Judge = %Judge


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	# A rival's streak may have earned it more lives than the board counted.
	var score: int = mini(_judge.score, _final_score)
	var lead: int = _player.score - score
	%Score.text = RhythmWording.number(score)
	%Lead.text = (
		(tr("%s behind") if lead < 0 else tr("%s ahead")) % RhythmWording.number(absi(lead))
		if lead != 0
		else tr("Neck and neck")
	)
	%Lead.self_modulate = get_theme_color(&"miss" if lead < 0 else &"good", &"Palette")
	for lane: int in _lights.size():
		_lights[lane] = move_toward(_lights[lane], 0.0, delta * 4.0)
	%Lights.queue_redraw()


## Says whose play it is.
func show_name(rival: String) -> void:
	%Name.text = rival


## Starts the race, once the [param player]'s chart is playing.
func race(replay: RhythmReplay, final_score: int, player: Judge) -> void:
	_final_score = final_score
	_player = player
	set_process(true)
	_lights.resize(player.chart_player.chart.lane_count)
	_judge.chart_player = player.chart_player
	_judge.play_replay(replay)


func _on_lane_pressed(lane: int) -> void:
	_lights[lane] = 1.0


func _on_lights_draw() -> void:
	for lane: int in _lights.size():
		var at: Vector2 = Vector2(LIGHT_RADIUS + lane * LIGHT_STRIDE, %Lights.size.y / 2.0)
		var color: Color = Color(Color.WHITE, lerpf(0.15, 0.9, _lights[lane]))
		%Lights.draw_circle(at, LIGHT_RADIUS, color, true, -1.0, true)
