extends "menu.gd"
## The base of a song's result screen: the dial and its rank, the best combo and the errors.

## The figures are counting up, and have come this far, from 0 to 1.
signal counted(share: float)

const Outcome := preload("outcome.gd")
const Wording := preload("wording.gd")

const COUNT_UP_SECONDS: float = 0.9
## The rank's type is smaller for each of its letters, so that it stays inside the dial.
const RANK_SIZE: int = 180
const RANK_SHRINK: int = 26

## How the song went.
var outcome: Outcome = Outcome.new()


func _ready() -> void:
	super()
	%BestCombo.text = Wording.number(outcome.max_combo)
	%Histogram.errors = outcome.errors
	%Histogram.visible = not outcome.errors.is_empty()
	if not outcome.is_corrected:
		%Bias.offer(outcome.errors)
		%Bias.corrected.connect(_on_bias_corrected)
	# A rank for part of a song would flatter it.
	var rank: String = "×" if outcome.has_failed else outcome.rank
	%Dial.self_modulate = get_theme_color(&"miss" if outcome.has_failed else &"perfect", &"Palette")
	%Rank.self_modulate = %Dial.self_modulate
	%Rank.text = ""
	%Rank.add_theme_font_size_override(&"font_size", RANK_SIZE - RANK_SHRINK * rank.length())
	var tween: Tween = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	tween.tween_method(_count_up, 0.0, 1.0, COUNT_UP_SECONDS)
	tween.tween_callback(%Rank.pop.bind(rank))


func _count_up(share: float) -> void:
	%Dial.share = share * outcome.accuracy / outcome.best_accuracy
	counted.emit(share)


func _on_bias_corrected() -> void:
	outcome.is_corrected = true
	first_focus.grab_focus()
