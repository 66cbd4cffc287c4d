@tool
extends Resource
## One of the themes of Endless: eleven colours and a landscape.

enum Landscape { CLEARING, WAVES, PINES, PEAKS, HILLS }

const _PLAIN_TYPES: Array[StringName] = [&"Button", &"SmallButton", &"PanelContainer"]
const _ACCENT_TYPES: Array[StringName] = [&"PrimaryButton", &"ChoiceButton"]

## Its name in English.
@export var title: String
## What stands on the horizon.
@export var landscape: Landscape
## The top of the sky.
@export var sky: Color
## The bottom of the sky.
@export var horizon: Color
## The nearest land.
@export var ground: Color
## Captions, stars and the moon.
@export var text: Color
## The main button, banners and embers.
@export var accent: Color
## The tip of the mascot's outer gradient.
@export var flame_outer: Color
## The tip of the mascot's inner gradient, and the foot of its outer one.
@export var flame_inner: Color
## The first lane.
@export var kick: Color
## The second lane.
@export var snare: Color
## The third lane.
@export var hi_hat: Color
## The fourth lane.
@export var wood_block: Color


## The colour of a lane, from 0.
func get_lane_color(lane: int) -> Color:
	return [kick, snare, hi_hat, wood_block][lane]


## A copy of the games' shared theme, in these colours.
func tint(shared: Theme) -> Theme:
	var theme: Theme = shared.duplicate()
	for type: StringName in _PLAIN_TYPES + _ACCENT_TYPES:
		for style: String in shared.get_stylebox_list(type):
			if style != "focus":
				var box: StyleBoxFlat = shared.get_stylebox(style, type).duplicate()
				_tint_box(box, type in _ACCENT_TYPES, style)
				theme.set_stylebox(style, type, box)
	for state: String in ["", "_focus", "_hover", "_pressed", "_hover_pressed"]:
		theme.set_color("font%s_color" % state, &"PrimaryButton", ground)
	theme.set_color(&"font_shadow_color", &"Banner", flame_outer.darkened(0.15))
	theme.set_color(&"font_outline_color", &"Callout", ground)
	theme.set_color(&"font_color", &"Caption", text)
	theme.set_color(&"font_color", &"Detail", text)
	return theme


func _tint_box(box: StyleBoxFlat, is_accent: bool, style: String) -> void:
	if is_accent:
		box.bg_color = accent.lightened(0.2) if "hover" in style else accent
		box.shadow_color = Color(accent, box.shadow_color.a * 0.7)
	else:
		box.bg_color = Color(ground.lerp(horizon, box.bg_color.v * 0.9), box.bg_color.a)
		box.border_color = Color(accent, box.border_color.a)
