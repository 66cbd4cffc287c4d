extends ColorRect
## A singing duel. The rival is a second Judge, which has the other lanes and plays itself.

const POSES: Array[StringName] = [&"left", &"down", &"up", &"right"]

@onready var _judge: Judge = $Judge


func _process(_delta: float) -> void:
	$Stage.scale = Vector2.ONE * minf(size.x / $Stage.size.x, size.y / $Stage.size.y)
	%Life.value = _judge.life
	%Score.text = str(_judge.score)
	%Banner.text = "Rank %s" % _judge.get_rank() if _judge.life > 0.0 else "The robot wins"
	for place: int in POSES.size():
		var lane: Node2D = %PlayerLanes.get_node(POSES[place].capitalize())
		lane.modulate.v = 2.0 if _judge.is_lane_down(_judge.lanes[place]) else 1.0


func _sing(hit: RhythmHit, singer: NodePath) -> void:
	if hit.tier != &"passed":
		var poses: AnimationPlayer = get_node(singer)
		poses.stop()
		poses.play(&"miss" if hit.tier == &"miss" else POSES[hit.lane % POSES.size()])


func _on_judged(hit: RhythmHit) -> void:
	if hit.tier != &"passed":
		%Verdict.text = "ouch" if hit.kind == &"hurt" else String(hit.tier)
		%Verdict/Pop.stop()
		%Verdict/Pop.play(&"pop")
