extends Control
## Teaches Endless to someone who has never played a rhythm game. Nothing can be lost here.

enum Step { DRUMS, ONE_LANE, ALL_LANES, DONE }

const Field := preload("field.gd")
const Flame := preload("flame.gd")
const Palettes := preload("palettes.gd")
const Profile := preload("res://scenes/shared/profile.gd")
const Run := preload("run.gd")
const Setup := preload("setup.gd")

## The profile's choice that is set once the lesson has been taken or skipped.
const CHOICE: String = "endless_lesson"
const BPM: int = 60
## The successes that end each step.
const GOALS: PackedInt32Array = [4, 3, 6]
const INSTRUCTIONS: PackedStringArray = [
	"These are your four drums. Try each one.",
	"A spark is falling. Play its drum just as it fills the ring.",
	"Now one comes on every beat. Follow the flame from drum to drum.",
	"You have it! In the real game a miss costs a life. Play every day to earn more lives."
]
## The least time between the last note and a button that the same pad button presses.
const BUTTON_DELAY: float = 1.0

## What to play afterwards.
var setup: Setup = Setup.new()
## How far the lesson has come.
var step: Step = Step.DRUMS

var _successes: Dictionary[int, bool] = {}

@onready var _run: Run = %Run
@onready var _field: Field = %Field


func _ready() -> void:
	Palettes.paint(self)
	Stage.dress_buttons(self)
	%PauseMenu.theme = theme
	%Progress.self_modulate = Palettes.get_chosen().accent
	_run.start(BPM, 0, randi())
	_begin(Step.DRUMS)


func _begin(next: Step) -> void:
	step = next
	_successes.clear()
	%Instruction.text = INSTRUCTIONS[step]
	%Progress.value = 0.0
	_run.lanes = [[], [1], [0, 1, 2, 3], []][step]
	_run.spacing = 2 if step == Step.ONE_LANE else 1
	if step == Step.DONE:
		_run.stop()
		_field.flame.usual_mood = Flame.Mood.FLARING
		%Progress.hide()
		%Buttons.hide()
		%Play.show()
		create_tween().tween_callback(%Play.grab_focus).set_delay(BUTTON_DELAY)


func _succeed(at_what: int) -> void:
	_successes[at_what] = true
	%Progress.value = float(_successes.size()) / GOALS[step]
	if _successes.size() == GOALS[step]:
		_begin(step + 1 as Step)


func _on_lane_pressed(lane: int) -> void:
	if step == Step.DRUMS and _run.conductor.is_playing():
		_field.flame.feel(Flame.Mood.GLAD)
		_succeed(lane)


func _on_judged(hit: RhythmHit) -> void:
	if hit.tier == &"miss":
		%Advice.pop("Too late. Try the next one.")
	elif step != Step.DONE:
		var nearly: String = "A little early" if hit.error < 0.0 else "A little late"
		%Advice.pop("Perfect" if hit.tier == &"perfect" else nearly)
		_succeed(hit.note_index)


func _on_strayed(_lane: int) -> void:
	%Advice.pop("Wait for a spark to reach that ring.")


func _on_play_pressed() -> void:
	Profile.shared().set_choice(CHOICE, "seen")
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_restart_requested() -> void:
	Stage.go(Setup.LESSON, {&"setup": setup})


func _on_quit_requested() -> void:
	# A pad cannot reach the button that skips.
	Profile.shared().set_choice(CHOICE, "seen")
	Stage.go(Setup.HOME, {&"setup": setup})
