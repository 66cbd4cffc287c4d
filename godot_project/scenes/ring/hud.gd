extends Control
## The song's name, the combo and the achievement, in the corners that the ring leaves free.

const PopLabel := preload("res://scenes/shared/pop_label.gd")
const Setup := preload("setup.gd")
const Wording := preload("res://scenes/shared/wording.gd")

## The game to show.
@export var judge: Judge

@onready var _combo: PopLabel = %Combo
@onready var _speed: PopLabel = %Speed


func _ready() -> void:
	judge.judged.connect(_on_judged)
	%Pause.conductor = judge.chart_player.conductor
	resized.connect(_fit_title)
	_fit_title()


## Names the song. If [param is_calm], no figure jumps.
func begin(setup: Setup, is_calm: bool) -> void:
	%Title.text = setup.title
	%Difficulty.text = setup.describe()
	%Achievement.text = Wording.percent(0.0, Setup.ACHIEVEMENT_PLACES)
	if is_calm:
		_combo.jump = 1.0
		_speed.jump = 1.0


## Shows how much of the song has been played, from 0 to 1.
func show_progress(share: float) -> void:
	%Progress.value = share


## Shows a new note speed for a moment.
func show_speed(speed: float) -> void:
	_speed.pop("%s ×%s" % [tr("Note speed"), Wording.decimal(speed)])


# In an upright window the title is above the ring, and may be longer.
func _fit_title() -> void:
	%Song.set_anchor(SIDE_RIGHT, 0.85 if size.aspect() < 0.8 else 0.3, true)


func _on_judged(_hit: RhythmHit) -> void:
	_combo.pop(Wording.number(judge.combo))
	%Achievement.text = Wording.percent(judge.accuracy, Setup.ACHIEVEMENT_PLACES)
