@tool
extends HFlowContainer
## A button for each kind of note that the open level has. New notes take the chosen one.

const Desk := preload("../model/desk.gd")
const Glyphs := preload("../timeline/glyphs.gd")
const Palette := preload("../timeline/palette.gd")
const Table := preload("../commands/table.gd")

## In pixels at an editor scale of 1.
const GLYPH_RADIUS: float = 8.0

var _desk: Desk
var _glyphs := Glyphs.new()
var _found: RhythmRules
var _looks: Array = []
var _buttons: Array[Button] = []


func set_up(desk: Desk) -> void:
	_desk = desk
	$Timer.start()


## Takes the rules of the edited scene. Godot tells of no change to a node or a resource.
func look_at_level() -> void:
	if _desk.document == null:
		return
	var rules: RhythmRules = _find_rules()
	if rules != _found:
		_found = rules
		_desk.rules = rules
	_desk.read_kinds()
	var looks: Array = _desk.kinds.map(
		func(kind: RhythmNoteKind) -> Array: return [kind, kind.name, kind.behavior, kind.color]
	)
	if looks != _looks:
		_looks = looks
		_make_buttons()


## Returns whether the key is a kind's.
func take_key(event: InputEventKey) -> bool:
	var index: int = Table.DIGITS.find(event.physical_keycode)
	var is_ours: bool = event.alt_pressed and not event.ctrl_pressed and event.pressed
	if is_ours and index >= 0 and index < _buttons.size():
		_choose(index, event.shift_pressed)
		return true
	return false


# Those of a Judge that plays this chart, or else of the first.
func _find_rules() -> RhythmRules:
	var level: Node = EditorInterface.get_edited_scene_root()
	var first: RhythmRules = null
	if level != null:
		for judge: Judge in level.find_children("", "Judge"):
			var player: ChartPlayer = judge.chart_player
			if judge.rules != null and player != null and player.chart == _desk.document.chart:
				return judge.rules
			first = first if first != null else judge.rules
	return first


func _make_buttons() -> void:
	for button: Button in _buttons:
		button.free()
	_buttons.clear()
	visible = not _desk.kinds.is_empty()
	if visible:
		_add_button(null)
		_desk.kinds.map(_add_button)
	_choose(_desk.kinds.find(_desk.find_kind(_desk.kind)) + 1, false)


func _add_button(kind: RhythmNoteKind) -> void:
	var index: int = _buttons.size()
	var button := Button.new()
	var side: int = ceili(2.0 * GLYPH_RADIUS * EditorInterface.get_editor_scale())
	# An empty icon keeps the room in which the glyph is drawn.
	button.icon = ImageTexture.create_from_image(Image.create(side, side, false, Image.FORMAT_LA8))
	button.text = String(kind.name) if kind != null else "plain"
	button.tooltip_text = "New notes take this kind. With Shift, the selected notes take it too."
	if index < Table.DIGITS.size():
		var digit: String = OS.get_keycode_string(Table.DIGITS[index])
		button.text += "  Alt+" + digit
	button.toggle_mode = true
	button.focus_mode = Control.FOCUS_NONE
	button.theme_type_variation = &"FlatButton"
	button.pressed.connect(func() -> void: _choose(index, Input.is_key_pressed(KEY_SHIFT)))
	button.draw.connect(_draw_glyph.bind(button, kind, side / 2.0))
	add_child(button)
	_buttons.append(button)


func _draw_glyph(button: Button, kind: RhythmNoteKind, radius: float) -> void:
	var margin: float = button.get_theme_stylebox(&"normal").get_margin(SIDE_LEFT)
	var middle := Vector2(margin + radius, button.size.y / 2.0)
	var place := Transform2D(0.0, Vector2.ONE * radius, 0.0, middle)
	if kind == null:
		_glyphs.draw(button, RhythmNoteKind.BEHAVIOR_TAP, place, Palette.DIVISIONS[0])
	else:
		_glyphs.draw(button, kind.behavior, place, Palette.get_kind_color(kind, _desk.kinds))


func _choose(index: int, changes_selection: bool) -> void:
	_desk.kind = _desk.kinds[index - 1].name if index > 0 else &""
	for other: int in _buttons.size():
		_buttons[other].set_pressed_no_signal(other == index)
	if changes_selection:
		_desk.edit_notes("Set Kind of Notes", _desk.draft.set_kind.bind(_desk.kind))
