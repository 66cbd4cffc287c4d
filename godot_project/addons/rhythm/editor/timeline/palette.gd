@tool
extends RefCounted
## The timeline's colors and font, from the editor's theme.

## For each of [method RhythmChartDraft.get_divisions], as dance games have them, and for none.
const DIVISIONS: PackedColorArray = [
	Color("ff5d5d"),
	Color("4da3ff"),
	Color("c07bff"),
	Color("ffd23f"),
	Color("ff7ac6"),
	Color("ff9a3d"),
	Color("3fe0d0"),
	Color("6fdc5a"),
	Color("b9c85a"),
	Color("a9b4ff"),
	Color("9aa0a8"),
]
const MARKS: Dictionary[String, Color] = {
	"tempo": Color("ffb454"),
	"stop": Color("ff8585"),
	"delay": Color("ff9ecb"),
	"speed": Color("63d8e8"),
}
const CUES: PackedColorArray = [Color("8fe388"), Color("e3d788"), Color("c9a8f5"), Color("88cfe3")]
const WAVES: PackedColorArray = [Color("4fa8c9"), Color("a585e0"), Color("6cbf84"), Color("d98a9e")]
const DOUBT := Color("ff7a59")
const PIN := Color("7dffb0")
const ONSET := Color("ffe08ab0")
## For the kinds that have no color of their own.
const KINDS: PackedColorArray = [
	Color("ff9a3d"), Color("3fe0d0"), Color("d9e85a"), Color("ff7ac6"), Color("a9b4ff")
]
const ON_MARK := Color("14161a")

var font: Font
var font_size: int
var ink: Color
var paper: Color
var strip: Color
var accent: Color


static func get_kind_color(kind: RhythmNoteKind, kinds: Array[RhythmNoteKind]) -> Color:
	if kind.color.a > 0.0:
		return Color(kind.color, 1.0)
	return KINDS[kinds.find(kind) % KINDS.size()]


func read(control: Control) -> void:
	font = control.get_theme_font(&"font", &"Label")
	font_size = roundi(control.get_theme_font_size(&"font_size", &"Label") * 0.85)
	ink = control.get_theme_color(&"mono_color", &"Editor")
	accent = control.get_theme_color(&"accent_color", &"Editor")
	var base: Color = control.get_theme_color(&"base_color", &"Editor")
	paper = base.lerp(ink.inverted(), 0.45)
	strip = paper.lerp(ink, 0.06)


## A color that was chosen for a dark theme, as it shows on this one.
func adapt(color: Color) -> Color:
	return color.darkened(0.3) if paper.get_luminance() > 0.5 else color


## The theme's ink, faint by [param strength].
func wash(strength: float) -> Color:
	return Color(ink, strength)
