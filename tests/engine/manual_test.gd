## Runs the code that is printed in the manual.
extends "../support/level_case.gd"

const SONG = "res://songs/paper_comets/paper_comets.ogg"


func test_each_page_that_has_code_has_a_test_here():
	for file in DirAccess.get_files_at(_folder()):
		var page = file.get_basename()
		if _blocks(page):
			assert_true(has_method("test_the_%s_page" % page.replace("-", "_")), file)


func test_the_first_game_page():
	var level = add(load("res://addons/rhythm/example/level.tscn").instantiate())
	var label = _script(_blocks("first-game")[0]).new()
	level.add_child(label)
	level.get_node("Judge").press_at(0, 0.0)
	assert_equal(label.text, "perfect  300")


func test_the_nodes_page():
	use_notes([[1, 0], [2, 1]])
	var view = _script(_blocks("nodes")[0]).new()
	view.player = player
	view.judge = judge
	add(view)
	player.lead_time = 3.0
	player.play()
	await until(func(): return view.in_view.size() == 2)
	judge.press_at(0, 1.0)
	assert_equal(view.in_view.keys(), [1])


func test_the_music_page():
	use_notes(range(16).map(func(note): return [note * 0.1, 0]), 480.0)
	var host = _host(_blocks("music")[0], [_out_of_tree(conductor), _out_of_tree(judge)])
	conductor.bar.connect(host._on_bar)
	judge.auto_hit = true
	var bars = record(conductor.bar)
	player.lead_time = 0.1
	player.play()
	await until(func(): return bars.size() >= 3)
	assert_equal(bars.slice(0, 3), [0, 1, 8])


func test_the_kinds_page():
	use_notes([[1, 0]]).set_note_kind(0, &"mine")
	_host(_blocks("kinds")[0], [_out_of_tree(judge)])
	judge.advance_to(2.0)
	assert_equal(tiers(), ["passed"])


func _out_of_tree(node):
	remove_child(node)
	return node


func test_the_calibration_page():
	use_notes(range(20).map(func(beat): return [beat, 0]))
	var calibrator = Calibrator.new()
	calibrator.conductor = conductor
	calibrator.judge = judge
	_host(_blocks("calibration")[0], [calibrator])
	for beat in 20:
		judge.press_at(0, beat + 0.08)
	assert_near(conductor.audio_offset, 0.08)


func test_the_generating_page():
	remove_child(player)
	var label = Label.new()
	var host = _host(_blocks("generating")[0], [player, label])
	await host.play_song(SONG)
	assert_true(conductor.is_playing() and player.get_note_count() > 100)
	await host.play_song("user://absent.ogg")
	assert_true("absent.ogg" in label.text)


func test_the_importing_page():
	DirAccess.make_dir_absolute("user://songs")
	var chart = use_notes([[1, 0]])
	chart.title = "Mine"
	chart.difficulty = "Easy"
	ResourceSaver.save(chart, "user://songs/mine.rchart")
	assert_equal(_printed_by(_blocks("importing")[0])[-1], ["Mine", ": ", "Easy"])


func test_the_profile_page():
	assert_equal(_printed_by(_blocks("profile")[0]), [["A new record, on day 1 of the streak"]])
	for volume in [1.0, 0.5]:
		assert_equal(_printed_by(_blocks("profile")[1]), [[volume]])


func test_the_ring_page():
	var spectrum = RhythmSpectrum.new()
	spectrum.conductor = conductor
	var parts = [spectrum, Node2D.new(), Node2D.new()]
	var host = _host(_blocks("ring")[0], parts)
	for index in 3:
		parts[index].name = ["RhythmSpectrum", "Speaker", "Flash"][index]
	conductor.stream = load(SONG)
	conductor.play(20.0)
	await until(func(): return host.get_node("Speaker").scale.x > 1.01)


## Its blocks are quoted from a game that has tests of its own.
func test_the_pulse_page():
	var source = FileAccess.get_file_as_string("res://scenes/pulse/game.gd").replace("\t", "")
	var lines = source.split("\n")
	for block in _blocks("pulse"):
		for line in block.replace("\t", "").split("\n"):
			assert_true(line in lines, line)


func _folder():
	return get_script().resource_path.get_base_dir().path_join("../../docs")


func _blocks(page):
	var text = FileAccess.get_file_as_string(_folder().path_join(page + ".md"))
	var found = RegEx.create_from_string("(?s)```gdscript\n(.*?)```").search_all(text)
	return found.map(func(block): return block.get_string(1))


func _script(source):
	var script = GDScript.new()
	script.source_code = source
	assert_equal(script.reload(), OK)
	return script


## A node in the tree with this code, and children that are named after their classes.
func _host(code, children):
	var host = _script("extends Node\n" + code).new()
	for child in children:
		child.name = child.get_class()
		host.add_child(child)
	return add(host)


## The arguments of each print in some statements.
func _printed_by(statements):
	var body = RegEx.create_from_string(r"print\((.*)\)").sub(statements, "said.append([$1])", true)
	var said = []
	_script("func run(judge, said):\n" + body.indent("\t")).new().run(judge, said)
	return said
