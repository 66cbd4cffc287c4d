extends Control
## What answers the player: the chick, its flowers, the sunrise and the sounds.
##
## All that moves on the beat is moved by the [RhythmAnimator] nodes of this scene.

const FLOWER: Texture2D = preload("art/flower.svg")
const STONE: Texture2D = preload("art/stone.svg")
const CHICK: Texture2D = preload("art/chick.svg")
const CHICK_GLAD: Texture2D = preload("art/chick_glad.svg")
const CHICK_DIZZY: Texture2D = preload("art/chick_dizzy.svg")
const PLANET_RADIUS: float = 620.0
## More than can be seen at once.
const MOST_MARKS: int = 16
## A pentatonic scale, up and down, as ratios to its first note.
const SCALE: PackedFloat64Array = [1.0, 1.125, 1.25, 1.5, 1.667, 1.5, 1.25, 1.125]
const NIGHT: Color = Color(0.42, 0.45, 0.78)
const SUN_RISE: float = 250.0

## The beat to move to.
@export var conductor: Conductor
## Its taps raise the sun.
@export var calibrator: Calibrator

var _taps: int = 0
var _motion: Tween

@onready var _chick: Sprite2D = %Chick
@onready var _marks: Node2D = %Marks


func _ready() -> void:
	for animator: RhythmAnimator in find_children("*", "RhythmAnimator"):
		animator.conductor = conductor
	%HitSound.stream = RhythmSynth.tone(523.0, 0.35, RhythmSynth.WAVE_TRIANGLE)
	%FailSound.stream = RhythmSynth.tone(110.0, 0.18, RhythmSynth.WAVE_SQUARE)
	%MissSound.stream = RhythmSynth.drum(RhythmSynth.DRUM_KICK)
	_set_daylight(0.0)


## A hop and a flower.
func show_hit() -> void:
	%HitSound.pitch_scale = SCALE[posmod(roundi(conductor.get_beat()), SCALE.size())]
	%HitSound.play()
	_leave_mark(FLOWER)
	_act(CHICK_GLAD, ^"position:y", -80.0)


## A stumble.
func show_fail() -> void:
	%FailSound.play()
	_act(CHICK_DIZZY, ^"rotation", 0.7)


## A stone where a flower should be.
func show_miss() -> void:
	%MissSound.play()
	_leave_mark(STONE)
	_act(CHICK, ^"skew", -0.25)


func _act(face: Texture2D, property: NodePath, peak: float) -> void:
	if _motion != null:
		_motion.kill()
	_chick.transform = Transform2D(0.0, _chick.scale, 0.0, Vector2.ZERO)
	_chick.texture = face
	_motion = create_tween().set_trans(Tween.TRANS_QUAD)
	_motion.tween_property(_chick, property, peak, 0.16).set_ease(Tween.EASE_OUT)
	_motion.tween_property(_chick, property, 0.0, 0.2).set_ease(Tween.EASE_IN)
	_motion.tween_callback(_chick.set_texture.bind(CHICK)).set_delay(0.1)


func _leave_mark(texture: Texture2D) -> void:
	var mark: Sprite2D = Sprite2D.new()
	mark.texture = texture
	mark.offset.y = -texture.get_height() / 2.0
	mark.rotation = -roundf(conductor.get_beat()) * %Turn.peak_value
	mark.position = Vector2.UP.rotated(mark.rotation) * (PLANET_RADIUS - 8.0)
	_marks.add_child(mark)
	var growth: Tween = mark.create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	growth.tween_property(mark, "scale", Vector2(0.5, 0.5), 0.35).from(Vector2(0.05, 0.05))
	if _marks.get_child_count() > MOST_MARKS:
		_marks.get_child(0).free()


func _set_daylight(share: float) -> void:
	share = minf(share, 1.0)
	for part: CanvasItem in [%Sky, %Planet]:
		part.modulate = NIGHT.lerp(Color.WHITE, share)
	%Sunrise.position.y = -SUN_RISE * share


func _on_tapped(_lateness: float) -> void:
	var step: float = 1.0 / calibrator.tap_count
	create_tween().tween_method(_set_daylight, _taps * step, (_taps + 1) * step, 0.3)
	_taps += 1
