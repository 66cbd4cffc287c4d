extends ColorRect
## A game with no notes. Strokes on the beat take a jellyfish up, and the music with it.

const SECTIONS: Array[String] = ["The deep", "The reef", "The shallows", "Air!"]
const SECTION_BEATS: int = 16
const COMBO_STEP: int = 8
const LAST: int = 3


func _process(delta: float) -> void:
	$Stage.scale = Vector2.ONE * minf(size.x / $Stage.size.x, size.y / $Stage.size.y)
	var section: int = clampi(int($Conductor.get_beat()) / SECTION_BEATS, 0, LAST)
	var depth: float = 0.0 if section == LAST else maxf(1.0 - $Judge.combo / 26.0, 0.0)
	%Sea.position.y = lerpf(%Sea.position.y, -1200.0 * depth, 1.0 - exp(-5.0 * delta))
	%Section.text = SECTIONS[section]
	%Combo.text = "%d in a row" % $Judge.combo


func _input(event: InputEvent) -> void:
	var is_click: bool = event is InputEventMouseButton and event.is_pressed()
	if is_click or event.is_action_pressed(&"ui_accept"):
		var hit: RhythmHit = $Judge.judge_beat()
		%Strokes.stop()
		%Strokes.play(&"miss" if hit.tier == &"miss" else &"swim")


# On a bar's last beat, choose the next bar. The sections share their chords, so keep the place.
func _on_beat(index: int) -> void:
	if index % 4 == 3 and index < LAST * SECTION_BEATS:
		var section: int = mini($Judge.combo / COMBO_STEP, LAST)
		var place: int = (index + 1) % SECTION_BEATS if section < LAST else 0
		if section * SECTION_BEATS + place != index + 1:
			$Conductor.jump_at(index + 1, section * SECTION_BEATS + place)
