@tool
extends RefCounted
## The shape of each behavior of note, for the timeline and the palette of kinds.

## On the screen.
const DIRECTIONS: Dictionary[String, Vector2] = {
	"up": Vector2.UP, "down": Vector2.DOWN, "left": Vector2.LEFT, "right": Vector2.RIGHT
}
## SVG paths of radius 10, in which time runs along x.
const OUTLINES: Dictionary[int, String] = {
	RhythmNoteKind.BEHAVIOR_TAP: "M-5-10H5V10H-5Z",
	RhythmNoteKind.BEHAVIOR_AVOID: DISC + "M0-2 4-6 6-4 2 0 6 4 4 6 0 2-4 6-6 4-2 0-6-4-4-6Z",
	RhythmNoteKind.BEHAVIOR_CATCH: "M0-11 9 0 0 11-9 0Z",
	RhythmNoteKind.BEHAVIOR_LIFT: "M-5-10 10 0-5 10Z",
	RhythmNoteKind.BEHAVIOR_FLICK: "M12 0 3 3 0 12-3 3-12 0-3-3 0-12 3-3Z",
	RhythmNoteKind.BEHAVIOR_ROLL: DISC,
	RhythmNoteKind.BEHAVIOR_DOUBLE: "M-8-10H-1V10H-8ZM1-10H8V10H1Z",
	RhythmNoteKind.BEHAVIOR_SCRIPTED: "M0-10 9-5V5L0 10-9 5V-5Z",
}
const DISC: String = "M-10 0A10 10 0 0 0 10 0A10 10 0 0 0-10 0Z"
const ARROW: String = "M11 0 0 10V4H-10V-4H0V-10Z"
const PICTURE: String = """<svg xmlns="http://www.w3.org/2000/svg" width="36" height="36"
viewBox="-13 -13 26 26"><path d="%s" fill="#fff" fill-rule="evenodd" stroke="#222"/></svg>"""
const CORNERS: PackedVector2Array = [
	Vector2(-1.3, -1.3), Vector2(1.3, -1.3), Vector2(1.3, 1.3), Vector2(-1.3, 1.3)
]
const UVS: PackedVector2Array = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]

## By outline. Each polygon would cost the renderer a buffer on every redraw.
var _textures: Dictionary[String, Texture2D] = {}


## [param place] takes a shape of radius 1 to the canvas. A flick points along [param direction]
## there, or every way if that is zero.
func draw(
	canvas: CanvasItem,
	behavior: int,
	place: Transform2D,
	color: Color,
	direction: Vector2 = Vector2.ZERO
) -> void:
	var outline: String = OUTLINES[behavior]
	if behavior == RhythmNoteKind.BEHAVIOR_FLICK and direction:
		outline = ARROW
		place = place.rotated_local(direction.angle())
	if not _textures.has(outline):
		var image := Image.new()
		image.load_svg_from_string(PICTURE % outline, EditorInterface.get_editor_scale())
		_textures[outline] = ImageTexture.create_from_image(image)
	canvas.draw_primitive(place * CORNERS, [color, color, color, color], UVS, _textures[outline])
