## Runs the scripts that are printed in the manual, and follows its links.
##
## A page with a script has a test here, which sets up what the page's steps ask for.
extends "../support/sound_case.gd"

const SONG = "res://songs/paper_comets/paper_comets.ogg"
const EXAMPLES = "res://addons/rhythm/example/"


func test_each_page_that_has_code_has_a_test_here():
	for page in _pages():
		if _blocks(page):
			var title = page.get_file().to_snake_case().replace("-", "_")
			assert_true(has_method("test_the_%s_page" % title), page)


func test_each_public_class_has_a_page():
	var surface = _text("../tests/engine/samples/surface.txt")
	for public in _find(r"(?m)^(\w+) extends ", surface):
		assert_true("(%s.md)" % public in _text("classes/README.md"), public)


func test_each_link_leads_to_a_file_and_a_heading_and_each_page_is_linked():
	var linked = []
	for page in _pages() + ["../README"]:
		var prose = RegEx.create_from_string("(?s)```.*?```").sub(_text(page + ".md"), "", true)
		for link in _find(r"\]\((?!https?:)([^)]+)\)", prose):
			var file = link.get_slice("#", 0)
			var target = page.get_base_dir().path_join(file) if file else page + ".md"
			linked.append(_path(target))
			var about = "%s: %s" % [page, link]
			if assert_true(FileAccess.file_exists(_path(target)), about) and "#" in link:
				assert_true(link.get_slice("#", 1) in _anchors(target), about)
	for page in _pages():
		assert_true(_path(page + ".md") in linked, page)


func test_each_file_that_a_page_names_is_there():
	for page in _pages():
		for file in _find(r"`(?:godot_project/|(?=addons/))([\w/]+\.\w+)`", _text(page + ".md")):
			assert_true(FileAccess.file_exists("res://" + file), "%s: %s" % [page, file])


func test_the_first_game_page():
	var level = add(load(EXAMPLES + "level.tscn").instantiate())
	var label = _script(_blocks("first-game")[0]).new()
	level.add_child(label)
	level.get_node("Judge").press_at(0, 0.0)
	assert_equal(label.text, "perfect  300")


func test_the_own_art_page():
	use_notes([[0.2, 0], [0.2, 1, 0.3]])
	var view = _script(_blocks("recipes/own-art")[0]).new()
	view.player = player
	view.judge = judge
	add(view)
	player.lead_time = 0.5
	player.play()
	await until(func(): return view.in_view.size() == 2)
	judge.press_at(0, 0.2)
	judge.press_at(1, 0.2)
	assert_equal(view.in_view.keys(), [1], "the hold stays")
	await until(func(): return view.in_view.is_empty())


func test_the_drum_game_page():
	player.chart = load(EXAMPLES + "drums/chart.rchart")
	_level("recipes/drum-game")
	judge.press(1)
	await _until_something_sounds()


func test_the_duel_page():
	player.chart = load(EXAMPLES + "duel/chart.rchart")
	judge.lanes = [4, 5, 6, 7]
	judge.rules = RhythmRules.new()
	judge.rules.max_life = 12.0
	var bar = ProgressBar.new()
	_level("recipes/duel", {"ProgressBar": bar})
	player.play()
	await until(func(): return bar.ratio == 1.0)
	judge.advance_to(60.0)
	await until(func(): return bar.value == 0.0 and not conductor.is_playing())


func test_the_touch_page():
	use_notes([[1, 0]])
	var area = _scene("touch_area")
	area.judge = judge
	get_tree().root.size = Vector2i(1280, 720)
	_level("recipes/touch", {area.name: area})
	await frames()
	var pressed = record(judge.lane_pressed)
	Hands.touch(0, area.size / 2.0, true)
	Hands.touch(1, Vector2(20, 20), true)
	await until(func(): return pressed == [0, 1])


func test_the_no_lanes_page():
	player.chart = load(EXAMPLES + "dive/chart.rchart")
	judge.rules = RhythmRules.preset("endless")
	var hero = Sprite2D.new()
	_level("recipes/no-lanes", {"Hero": hero})
	player.play()
	Hands.tap_key(KEY_SPACE)
	await until(func(): return hero.position.x == 40.0)


func test_the_two_players_page():
	use_notes([[1, 0]])
	var second = Judge.new()
	second.chart_player = player
	var label = Label.new()
	_level("recipes/two-players", {"Judge2": second, "Winner": label})
	judge.advance_to(2.0)
	second.press_at(0, 1.0)
	assert_equal(label.text, "Right wins")


func test_the_practice_page():
	use_notes([[4, 0], [12, 1], [20, 2]], 1200.0)
	player.lead_time = 0.1
	conductor.rate = 0.7
	judge.auto_hit = true
	_level("recipes/practice")
	await until(func(): return hits.size() >= 2)
	assert_equal(hits.slice(0, 2).map(func(hit): return hit.lane), [1, 1])
	assert_true(conductor.rate > 0.75)


func test_the_song_list_page():
	var list = ItemList.new()
	var level = _level("recipes/song-list", {"ItemList": list})
	var index = level.charts.map(func(chart): return chart.title).find("Example")
	list.item_activated.emit(index)
	assert_true(conductor.is_playing() and not list.visible)
	judge.press_at(0, 0.0)
	judge.advance_to(60.0)
	assert_true(list.visible and list.get_item_text(index).ends_with("Best: 300"))
	DirAccess.remove_absolute("user://profile.json")


func test_the_stems_page():
	player.chart = load(EXAMPLES + "duel/chart.rchart")
	_level("recipes/stems")
	player.play()
	judge.press_at(player.get_note_lane(0), player.get_note_time(0))
	assert_near(conductor.get_stem_volume("vocals"), -11.0, 0.01)


func test_the_interactive_music_page():
	conductor.stream = AudioStreamInteractive.new()
	conductor.stream.clip_count = 2
	for clip in 2:
		conductor.stream.set_clip_name(clip, ["calm", "chase"][clip])
		conductor.stream.set_clip_stream(clip, steps([0.5 * clip], 0.1, true))
	_level("recipes/interactive-music")
	conductor.play()
	Hands.tap_key(KEY_SPACE)
	await _until_something_sounds()


func test_the_jump_of_the_interactive_music_page():
	use_notes(range(16).map(func(note): return [note * 0.1, 0]), 480.0)
	_level("recipes/interactive-music", {}, 1)
	judge.auto_hit = true
	var bars = record(conductor.bar)
	player.lead_time = 0.1
	player.play()
	await until(func(): return bars.size() >= 3)
	assert_equal(bars.slice(0, 3), [0, 1, 8])


func test_the_calibration_page():
	use_notes(range(20).map(func(beat): return [beat, 0]))
	var calibrator = Calibrator.new()
	calibrator.conductor = conductor
	calibrator.judge = judge
	_level("recipes/calibration", {"Calibrator": calibrator})
	for beat in 20:
		judge.press_at(0, beat + 0.08)
	assert_near(conductor.audio_offset, 0.08)


func test_the_kinds_page():
	use_notes([[1, 0]]).set_note_kind(0, &"mine")
	_level("kinds")
	judge.advance_to(2.0)
	assert_equal(tiers(), ["passed"])


func test_the_generating_page():
	var label = Label.new()
	var level = _level("generating", {"Label": label})
	await level.play_song(SONG)
	assert_true(conductor.is_playing() and player.get_note_count() > 100)
	await level.play_song("user://absent.ogg")
	assert_true("absent.ogg" in label.text)


func test_the_importing_page():
	DirAccess.make_dir_absolute("user://songs")
	var chart = use_notes([[1, 0]])
	chart.title = "Mine"
	chart.difficulty = "Easy"
	ResourceSaver.save(chart, "user://songs/mine.rchart")
	assert_equal(_printed_by("importing")[-1], ["Mine", ": ", "Easy"])


func test_the_rhythm_chart_page():
	assert_equal(_printed_by("classes/RhythmChart"), [[5.0]])


func test_the_rhythm_histogram_page():
	use_notes([[1, 0], [2, 0]])
	var histogram = _scene("histogram")
	_level("classes/RhythmHistogram", {histogram.name: histogram})
	judge.press_at(0, 1.02)
	judge.advance_to(3.0)
	assert_equal(histogram.errors, [0.02])


func test_the_rhythm_profile_page():
	assert_equal(_printed_by("classes/RhythmProfile"), [["A new record, on day 1 of the streak"]])


func test_the_rhythm_replay_page():
	var chart = use_notes([[0.1, 0]])
	player.lead_time = 0.1
	_level("classes/RhythmReplay")
	judge.press_at(0, 0.1)
	await until(func(): return tiers() == [&"perfect", &"perfect"])
	assert_true(RhythmReplay.load_from_file("user://last.rreplay").fits(chart))


func test_the_rhythm_save_file_page():
	for volume in [1.0, 0.5]:
		assert_equal(_printed_by("classes/RhythmSaveFile"), [[volume]])


func test_the_rhythm_spectrum_page():
	var spectrum = RhythmSpectrum.new()
	spectrum.conductor = conductor
	var parts = {"RhythmSpectrum": spectrum, "Speaker": Sprite2D.new(), "Flash": ColorRect.new()}
	_level("classes/RhythmSpectrum", parts)
	conductor.stream = load(SONG)
	conductor.play(20.0)
	await until(func(): return parts.Speaker.scale.x > 1.01)


func test_the_rhythm_synth_page():
	_level("classes/RhythmSynth")
	await _until_something_sounds()


## Its blocks are quoted from a game that has tests of its own.
func test_the_pulse_page():
	var source = FileAccess.get_file_as_string("res://scenes/pulse/game.gd").replace("\t", "")
	var lines = source.split("\n")
	for block in _blocks("demos/pulse"):
		for line in block.replace("\t", "").split("\n"):
			assert_true(line in lines, line)


func _path(in_docs):
	var folder = get_script().resource_path.get_base_dir().path_join("../../docs")
	return folder.path_join(in_docs).simplify_path()


func _text(in_docs):
	return FileAccess.get_file_as_string(_path(in_docs))


## Each page's path in the manual, without its ending.
func _pages(folder = ""):
	var files = Array(DirAccess.get_files_at(_path(folder))).filter(func(it): return ".md" in it)
	var pages = files.map(func(file): return folder.path_join(file.get_basename()))
	for inner in DirAccess.get_directories_at(_path(folder)):
		pages += _pages(folder.path_join(inner))
	return pages


## The first group of each match.
func _find(pattern, text):
	return RegEx.create_from_string(pattern).search_all(text).map(func(it): return it.get_string(1))


func _anchors(file):
	var marks = RegEx.create_from_string(r"[^\w -]")
	var headings = _find(r"(?m)^#+ (.*)", _text(file))
	return headings.map(func(it): return marks.sub(it, "", true).to_lower().replace(" ", "-"))


func _blocks(page):
	return _find("(?s)```gdscript\n(.*?)```", _text(page + ".md"))


func _script(source):
	var script = GDScript.new()
	script.source_code = source
	assert_equal(script.reload(), OK)
	return script


func _scene(file):
	return load("res://addons/rhythm/scenes/%s.tscn" % file).instantiate()


## A level's root with a page's script, over the three nodes and [param others] by their names.
func _level(page, others = {}, block = 0):
	var code = _blocks(page)[block]
	var level = _script(code if code.begins_with("extends") else "extends Control\n" + code).new()
	level.set_anchors_preset(Control.PRESET_FULL_RECT)
	for node in [conductor, player, judge]:
		node.name = node.get_class()
		node.reparent(level)
	for title in others:
		others[title].name = title
		level.add_child(others[title])
	return add(level)


func _until_something_sounds():
	await until(func(): return heard().any(func(sample): return absf(sample) > 0.1))


## The arguments of each print in a page's statements.
func _printed_by(page):
	var prints = RegEx.create_from_string(r"print\((.*)\)")
	var body = prints.sub(_blocks(page)[0], "said.append([$1])", true)
	var said = []
	_script("func run(judge, said):\n" + body.indent("\t")).new().run(judge, said)
	return said
