@tool
## Godot's number fields stop reading at a comma, so 125,89 would be 125.


## Has the text field of a number take a comma as its decimal point.
static func accept(field: LineEdit) -> void:
	var mend := func(_cause: Variant) -> void:
		if "," in field.text:
			var caret: int = field.caret_column
			field.text = field.text.replace(",", ".")
			field.caret_column = caret
	# Both come before the number is read, on Enter and when the focus goes.
	field.gui_input.connect(mend)
	field.editing_toggled.connect(mend)
