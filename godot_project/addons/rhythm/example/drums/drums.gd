extends ColorRect
## A drum with two lanes on one path. Each has two keys, for the big notes.

const KEYS: Dictionary[StringName, Array] = {&"skin": [KEY_F, KEY_J], &"rim": [KEY_D, KEY_K]}

var _sounds: Array = [RhythmSynth.DRUM_KICK, RhythmSynth.DRUM_WOOD_BLOCK].map(RhythmSynth.drum)


func _ready() -> void:
	# In your own game, set these up in Project Settings > Input Map.
	for action: StringName in KEYS:
		if not InputMap.has_action(action):
			InputMap.add_action(action)
			for key: Key in KEYS[action]:
				var event: InputEventKey = InputEventKey.new()
				event.physical_keycode = key
				InputMap.action_add_event(action, event)
	$Judge.lane_actions = KEYS.keys()
	%TouchArea.lane_picker = func(at: Vector2) -> int:
		return int(((at - %Drum.position) / Vector2(136, 84)).length() > 1.0)


func _process(_delta: float) -> void:
	$Stage.scale = Vector2.ONE * minf(size.x / $Stage.size.x, size.y / $Stage.size.y)
	%Score.text = str($Judge.score)
	%Banner.text = "Rank %s" % $Judge.get_rank()


func _on_lane_pressed(lane: int) -> void:
	$Conductor.play_sound(_sounds[lane], -4.0)
	%Strokes.stop()
	%Strokes.play(KEYS.keys()[lane])


func _on_judged(hit: RhythmHit) -> void:
	%Verdict.text = "" if hit.tier == &"passed" else String(hit.tier)
	%Verdict/Pop.stop()
	%Verdict/Pop.play(&"pop")
