extends Node
## Gives each tier its own sound. Each has a player among the children, named after it.

## The game to sound.
@export var judge: Judge

# A pair that is hit together sounds once, and not twice as loud.
var _sounded_in: Dictionary[StringName, int] = {}


func _ready() -> void:
	$Critical.stream = RhythmSynth.tone(2093.0, 0.09, RhythmSynth.WAVE_TRIANGLE)
	$Perfect.stream = RhythmSynth.tone(1568.0, 0.07, RhythmSynth.WAVE_SINE)
	$Great.stream = RhythmSynth.drum(RhythmSynth.DRUM_WOOD_BLOCK)
	$Good.stream = RhythmSynth.drum(RhythmSynth.DRUM_HI_HAT)
	$Miss.stream = RhythmSynth.tone(98.0, 0.12, RhythmSynth.WAVE_SQUARE)
	judge.judged.connect(_on_judged)


func _on_judged(hit: RhythmHit) -> void:
	if _sounded_in.get(hit.tier, -1) != Engine.get_process_frames():
		_sounded_in[hit.tier] = Engine.get_process_frames()
		get_node(hit.tier.capitalize()).play()
