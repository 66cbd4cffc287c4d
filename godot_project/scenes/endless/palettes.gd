## The five themes, and the player's choice among them, which the profile keeps.

const Palette := preload("palette.gd")
const Profile := preload("res://scenes/shared/profile.gd")

const SHARED_THEME: Theme = preload("res://theme/theme.tres")
const CHOICE: String = "theme"
const ALL: Dictionary[String, Resource] = {
	"campfire": preload("palettes/campfire.tres"),
	"ocean": preload("palettes/ocean.tres"),
	"forest": preload("palettes/forest.tres"),
	"midnight": preload("palettes/midnight.tres"),
	"dawn": preload("palettes/dawn.tres"),
}
## Nodes of this group have a [code]palette[/code] property.
const GROUP: StringName = &"endless_painted"


## The theme that the player chose, or the first.
static func get_chosen() -> Palette:
	return ALL.get(Profile.shared().get_choice(CHOICE), ALL["campfire"])


## Gives a whole screen the chosen theme.
static func paint(screen: Control) -> void:
	var palette: Palette = get_chosen()
	screen.theme = palette.tint(SHARED_THEME)
	screen.get_tree().set_group(GROUP, "palette", palette)
