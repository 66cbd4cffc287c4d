extends ColorRect
## Wide notes, flicks and slides, drawn by the addon's lanes as they come.

@onready var _judge: Judge = $Judge


func _process(_delta: float) -> void:
	material.set_shader_parameter(&"song_time", $Conductor.get_song_time())
	material.set_shader_parameter(&"strength", minf(_judge.combo / 20.0, 1.0))
	%Score.text = str(_judge.score)
	%Combo.text = "%d combo" % _judge.combo if _judge.combo > 1 else ""
	%Banner.text = "Rank %s" % _judge.get_rank()


func _on_judged(hit: RhythmHit) -> void:
	%Verdict.text = hit.tier
	%Verdict/Pop.stop()
	%Verdict/Pop.play(&"pop")
