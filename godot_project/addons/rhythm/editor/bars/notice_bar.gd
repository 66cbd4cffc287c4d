@tool
extends HBoxContainer
## Says what is the matter with the chart's file, and offers the ways out.

const Desk := preload("../model/desk.gd")
const Document := preload("../model/document.gd")

var _desk: Desk

@onready var _text: Label = $Text


func set_up(desk: Desk) -> void:
	_desk = desk
	desk.edited.connect(_refresh)
	# The signal comes while the old theme is still cached.
	theme_changed.connect(_take_color, CONNECT_DEFERRED)
	_take_color()


func _take_color() -> void:
	_text.add_theme_color_override(&"font_color", get_theme_color(&"warning_color", &"Editor"))


func _refresh() -> void:
	var document: Document = _desk.document
	var text: String = document.file_problem
	if not document.is_editable():
		text = "This chart is not an .rchart file, so it cannot be edited yet."
	elif document.has_conflict and text.is_empty():
		text = "%s has changed on disk, and so has this chart." % document.get_path().get_file()
		if not EditorInterface.has_method(&"set_object_edited"):
			text += " Choose now: before Godot 4.6, the next save goes over the file."
	elif document.is_missing and text.is_empty():
		text = "%s is no longer on disk." % document.get_path().get_file()
	_text.text = text
	_text.tooltip_text = text
	visible = not text.is_empty()
	$Convert.visible = not document.is_editable()
	$Reload.visible = document.has_conflict
	$Overwrite.visible = document.has_conflict or document.is_missing


func _on_reload_pressed() -> void:
	_desk.document.reload()


func _on_overwrite_pressed() -> void:
	_desk.document.save()
