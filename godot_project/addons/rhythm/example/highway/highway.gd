extends Node3D
## Two players on one chart. Each has a Judge, a gamepad, a road and a spawner.

const LANES: Array[String] = ["Green", "Pink", "Yellow", "Blue"]


func _ready() -> void:
	get_viewport().msaa_3d = Viewport.MSAA_4X


func _process(_delta: float) -> void:
	$Ground.material_override.set_shader_parameter(&"beat", $Conductor.get_beat())
	for judge: Judge in [$Left, $Right]:
		get_node("%%%sScore" % judge.name).text = str(judge.score)
		for lane: int in LANES.size():
			var pad: Node3D = get_node("%sRoad/%s/Pad" % [judge.name, LANES[lane]])
			pad.scale = Vector3(0.8, 4.0, 0.8) if judge.is_lane_down(lane) else Vector3.ONE
	%Banner.text = ["Right wins", "A draw", "Left wins"][signi($Left.score - $Right.score) + 1]


func _input(event: InputEvent) -> void:
	if event is InputEventJoypadButton and event.device == $Right.device and $Right.auto_hit:
		$Left.device = 0
		$Right.auto_hit = false
		$Hud/LeftHint.text = "Pad 1"
		$Hud/RightHint.text = "Pad 2"
		$ChartPlayer.play()


func _on_judged(hit: RhythmHit, verdict: NodePath) -> void:
	get_node(verdict).text = hit.tier
	get_node(verdict).get_node(^"Pop").stop()
	get_node(verdict).get_node(^"Pop").play(&"pop")
