## What the games need to know of the device. Set the two values to try a phone's ways.

static var is_phone: bool = OS.has_feature("mobile")
## Stands in for the system's safe area, unless it is empty.
static var pretended_safe_area: Rect2i = Rect2i()


## The part of the screen that is clear of notches and system bars.
static func get_safe_area() -> Rect2i:
	if pretended_safe_area.has_area():
		return pretended_safe_area
	return DisplayServer.get_display_safe_area()
