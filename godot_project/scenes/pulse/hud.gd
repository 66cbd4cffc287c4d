extends Control
## The words and figures of Pulse, its ways out, and its line in the profile.

const Profile := preload("res://scenes/shared/profile.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const GAME: String = "res://scenes/pulse/game.tscn"
## The game's name in the profile. It has one table, whose key is empty.
const NAME: String = "pulse"

## The beat.
@export var conductor: Conductor
## The counts.
@export var judge: Judge

var _hits: int = 0
var _is_recorded: bool = false

@onready var _best: int = int(Profile.best_score(NAME, ""))


func _ready() -> void:
	%Pause.conductor = conductor


func _notification(what: int) -> void:
	# A phone may end a suspended game without another word.
	if what in [NOTIFICATION_WM_CLOSE_REQUEST, NOTIFICATION_APPLICATION_PAUSED]:
		_record()


# Pulse has no end, so a play is recorded as it is left.
func _record() -> void:
	if _is_recorded:
		Profile.shared().amend(judge.max_combo, {}, {"hits": _hits})
	elif _hits > 0:
		Profile.shared().record(NAME, "", judge.max_combo, {}, {"hits": _hits})
		_is_recorded = true


func _show(word: String) -> void:
	%Word.pop(word)
	%Combo.text = Wording.number(judge.combo)
	%Best.text = tr("Best: %s") % Wording.number(maxi(_best, judge.max_combo))


func _on_intro_finished() -> void:
	%Invitation.hide()
	%Offsets.hide()
	%Counts.show()
	%News.pop("Good morning! Keep the beat.")
	_show("")


func _on_beat(index: int) -> void:
	%Tempo.text = Wording.tempo(conductor.get_bpm_at(index))
	var change: float = conductor.get_bpm_at(index + 2) - conductor.get_bpm_at(index + 1)
	if change != 0.0:
		%News.pop("Faster!" if change > 0.0 else "Slower…")


func _on_hit() -> void:
	_hits += 1
	_show("Hit")


func _on_failed() -> void:
	_show("Off the beat")


func _on_missed() -> void:
	_show("Miss")


func _on_restart_requested() -> void:
	_record()
	Stage.go(GAME)


func _on_quit_requested() -> void:
	_record()
	Stage.go(Stage.TITLE)
