## The base of tests that read the manual. A page is named by its path there, without the ending.
extends "sound_case.gd"


func path_of(in_docs):
	var folder = get_script().resource_path.get_base_dir().path_join("../../docs")
	return folder.path_join(in_docs).simplify_path()


func text_of(in_docs):
	return FileAccess.get_file_as_string(path_of(in_docs))


## The first group of each match.
func find_all(pattern, text):
	return RegEx.create_from_string(pattern).search_all(text).map(func(it): return it.get_string(1))


func blocks_of(page):
	return find_all("(?s)```gdscript\n(.*?)```", text_of(page + ".md"))


func compile(source):
	var script = GDScript.new()
	script.source_code = source
	assert_equal(script.reload(), OK)
	return script


func addon_scene(file):
	return load("res://addons/rhythm/scenes/%s.tscn" % file).instantiate()


## A level's root with a page's script, over the three nodes and [param others] by their names.
func level_of(page, others = {}, block = 0):
	var code = blocks_of(page)[block]
	var level = compile(code if code.begins_with("extends") else "extends Control\n" + code).new()
	level.set_anchors_preset(Control.PRESET_FULL_RECT)
	for node in [conductor, player, judge]:
		node.name = node.get_class()
		node.reparent(level)
	for title in others:
		others[title].name = title
		level.add_child(others[title])
	return add(level)


func until_something_sounds():
	await until(func(): return heard().any(func(sample): return absf(sample) > 0.1))
