extends "../support/test_case.gd"

const FOLDERS = ["res://scenes", "res://addons/rhythm/scenes"]
const TEXT_PROPERTIES = ["text", "placeholder_text", "tooltip_text", "title"]
## Capitalised names in scripts that no player reads, or that are the same in any language.
const NOT_WORDS = ["Windows", "Wayland", "Select", "Home", "Start", "English", "Judge", "Conductor"]
## What no player reads: comments and annotations, the log, and the editor's warnings.
const UNSEEN = [
	r"^\s*[#@].*$", r"^.*push_(warning|error)\(.*$", r"^.*func \w*_warnings.*\n(\t.*\n)*"
]

var words = RegEx.create_from_string("[A-Za-z]{2}")


func test_every_text_in_a_scene_has_a_spanish_translation():
	var texts = []
	for path in _files("tscn"):
		var scene = load(path).instantiate()
		_collect_texts(scene, texts)
		scene.free()
	_assert_translated(texts)


## A text is the argument of tr(), or any string that starts as a sentence does.
func test_every_text_in_a_script_has_a_spanish_translation():
	var unseen = RegEx.create_from_string("(?m)" + "|".join(UNSEEN))
	var text = RegEx.create_from_string(r'\btr\(\s*"([^"]+)"|(?<![&^$\w])"([A-Z][a-z]+\b[^"/]*)"')
	var texts = []
	for path in _files("gd"):
		for found in text.search_all(unseen.sub(FileAccess.get_file_as_string(path), "", true)):
			texts.append((found.get_string(1) + found.get_string(2)).c_unescape())
	_assert_translated(texts)


func test_a_translation_keeps_its_placeholders():
	var placeholder = RegEx.create_from_string("%[.0-9]*[sdf]")
	var placeholders = func(text): return placeholder.search_all(text).map(_get_string)
	for translation in _spanish():
		for message in translation.get_message_list():
			assert_equal(
				placeholders.call(translation.get_message(message)),
				placeholders.call(message),
				message
			)


func test_figures_are_written_as_each_language_does():
	var wording = load("res://scenes/shared/wording.gd")
	var figures = func():
		return [wording.number(86100), wording.percent(99.96), wording.error(-0.023)]
	TranslationServer.set_locale("en")
	assert_equal([wording.number(-100), wording.number(-1000)], ["-100", "-1,000"])
	assert_equal(figures.call(), ["86,100", "99.9%", "23 ms early"])
	TranslationServer.set_locale("es_MX")
	assert_equal(figures.call(), ["86.100", "99,9%", "23 ms antes"])


func _assert_translated(texts):
	assert_true(texts.size() > 20, "the search finds texts")
	var translations = _spanish()
	for text in texts:
		if words.search(text) and text not in NOT_WORDS:
			assert_true(translations.any(func(each): return each.get_message(text)), text)


func _spanish():
	return Array(ProjectSettings.get_setting("internationalization/locale/translations")).map(load)


func _collect_texts(node, texts):
	if node.auto_translate_mode == AUTO_TRANSLATE_MODE_DISABLED:
		return
	for property in TEXT_PROPERTIES:
		if node.get(property) is String:
			texts.append(node.get(property))
	for child in node.get_children():
		_collect_texts(child, texts)


func _files(extension, folders = FOLDERS):
	var paths = []
	for folder in folders:
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == extension:
				paths.append(folder.path_join(file))
		paths += _files(
			extension, Array(DirAccess.get_directories_at(folder)).map(folder.path_join)
		)
	return paths


func _get_string(found):
	return found.get_string()
