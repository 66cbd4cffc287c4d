extends Control
## Writes each sector's key in its dot, and the tier of its last note beside it.

const Device := preload("res://scenes/shared/device.gd")
const Bindings := preload("res://scenes/shared/bindings.gd")
const Layout := preload("layout.gd")

const POP_SECONDS: float = 0.5
const POP_SIZE: int = 21
const HINT_SIZE: int = 26
const LONG_HINT_SIZE: int = 16
const OUTLINE: int = 7
## The room between a dot's middle and its pop-up, in the ring's radii.
const POP_GAP: float = 0.19

## The game to show.
@export var judge: Judge

## Whether pop-ups stay still.
var is_calm: bool = false

var _hints: PackedStringArray = []
var _hint_kind: String = ""
var _pops: Dictionary[int, Pop] = {}


class Pop:
	var tier: StringName
	var age: float = 0.0


func _ready() -> void:
	judge.judged.connect(_on_judged)
	if not Device.is_phone:
		_show_hints("key")


func _process(delta: float) -> void:
	for lane: int in _pops.keys():
		_pops[lane].age += delta / POP_SECONDS
		if _pops[lane].age >= 1.0:
			_pops.erase(lane)
		queue_redraw()


func _input(event: InputEvent) -> void:
	if event is InputEventJoypadButton:
		_show_hints("button")
	elif event is InputEventKey:
		_show_hints("key")
	elif event is InputEventScreenTouch:
		_show_hints("")


func _draw() -> void:
	var font: Font = get_theme_font(&"font", &"Heading")
	for lane: int in _hints.size():
		draw_set_transform(Layout.get_point(size, lane))
		var is_long: bool = _hints[lane].length() > 2
		_write(font, _hints[lane], LONG_HINT_SIZE if is_long else HINT_SIZE, Color.WHITE)
	for lane: int in _pops:
		_draw_pop(font, lane, _pops[lane])


func _draw_pop(font: Font, lane: int, pop: Pop) -> void:
	var text: String = tr(pop.tier.capitalize()).to_upper()
	var half: Vector2 = font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, POP_SIZE) / 2.0
	var heading: Vector2 = Layout.get_heading(lane)
	var at: Vector2 = Layout.get_point(size, lane, 1.0 + POP_GAP) + heading * half
	# An upright window has no room at the sides, so there it goes above the dot.
	if at.x < half.x or at.x > size.x - half.x:
		at = Layout.get_point(size, lane, 1.1) + Vector2.UP * Layout.get_radius(size) * POP_GAP
	var jump: float = 0.0 if is_calm else 0.35 * pow(1.0 - pop.age, 6.0)
	draw_set_transform(at, 0.0, Vector2.ONE * (1.0 + jump))
	var color: Color = get_theme_color(pop.tier, &"RingTiers")
	_write(font, text, POP_SIZE, Color(color, minf(4.0 - 4.0 * pop.age, 1.0)))


# Centred on the origin.
func _write(font: Font, text: String, font_size: int, color: Color) -> void:
	var box: Vector2 = font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size)
	var at: Vector2 = Vector2(0.0, font.get_ascent(font_size)) - box / 2.0
	var night: Color = Color(get_theme_color(&"night", &"Palette"), 0.8 * color.a)
	draw_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size, OUTLINE, night)
	draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size, color)


## [param kind] is that of a binding. With any other there are no hints.
func _show_hints(kind: String) -> void:
	if kind == _hint_kind:
		return
	_hint_kind = kind
	_hints.resize(Layout.LANES)
	_hints.fill("")
	for lane: int in Layout.LANES:
		for binding: Dictionary in Bindings.list(
			Settings.get_value("bindings"), Layout.ACTIONS[lane]
		):
			if kind in binding:
				_hints[lane] = tr(Bindings.get_label(binding))
	queue_redraw()


func _on_judged(hit: RhythmHit) -> void:
	_pops[hit.lane] = Pop.new()
	_pops[hit.lane].tier = hit.tier
