## Follows the manual's links, and runs its scripts but for those of recipes_test.gd.
extends "../support/manual_case.gd"

const Samples = preload("../support/chart_samples.gd")
const SONG = "res://songs/paper_comets/paper_comets.ogg"


func test_each_page_that_has_code_has_a_test():
	var tests = get_script().source_code + text_of("../tests/engine/recipes_test.gd")
	for page in _pages():
		if blocks_of(page):
			var title = page.get_file().to_snake_case().replace("-", "_")
			assert_true("func test_the_%s_page(" % title in tests, page)


func test_each_public_class_has_a_page():
	var surface = text_of("../tests/engine/samples/surface.txt")
	for public in find_all(r"(?m)^(\w+) extends ", surface):
		assert_true("(%s.md)" % public in text_of("classes/README.md"), public)


func test_each_link_leads_to_a_file_and_a_heading_and_each_page_is_linked():
	var linked = []
	for page in _pages() + ["../README"]:
		var prose = RegEx.create_from_string("(?s)```.*?```").sub(text_of(page + ".md"), "", true)
		for link in find_all(r"\]\((?!https?:)([^)]+)\)", prose):
			var file = link.get_slice("#", 0)
			var target = page.get_base_dir().path_join(file) if file else page + ".md"
			linked.append(path_of(target))
			var about = "%s: %s" % [page, link]
			if assert_true(FileAccess.file_exists(path_of(target)), about) and "#" in link:
				assert_true(link.get_slice("#", 1) in _anchors(target), about)
	for page in _pages():
		assert_true(path_of(page + ".md") in linked, page)


func test_each_file_that_a_page_names_is_there():
	for page in _pages():
		for file in find_all(
			r"`(?:godot_project/|(?=addons/))([\w/]+\.\w+)`", text_of(page + ".md")
		):
			assert_true(FileAccess.file_exists("res://" + file), "%s: %s" % [page, file])


func test_the_kinds_page():
	use_notes([[1, 0]]).set_note_kind(0, &"mine")
	level_of("kinds")
	judge.advance_to(2.0)
	assert_equal(tiers(), ["passed"])


func test_the_generating_page():
	var label = Label.new()
	var level = level_of("generating", {"Label": label})
	await level.play_song(SONG)
	assert_true(conductor.is_playing() and player.get_note_count() > 100)
	await level.play_song("user://absent.ogg")
	assert_true("absent.ogg" in label.text)


func test_the_analysis_page():
	var analyzer = RhythmAnalyzer.new()
	analyzer.analyze_file(SONG)
	await analyzer.finished
	player.name = "ChartPlayer"
	var level = add(
		compile("extends Node\nfunc run(analyzer):\n" + blocks_of("analysis")[0].indent("\t")).new()
	)
	player.reparent(level)
	level.run(analyzer)
	assert_true(player.get_note_count() > 20)


func test_the_importing_page():
	Samples.write("user://duel.json", Samples.text("stairs-hard.json"))
	player.chart = RhythmChartFile.open("user://duel.json").get_charts()[0]
	level_of("importing")
	assert_equal([judge.rules.kinds[0].name, Array(judge.lanes)], [&"hurt", [4, 5, 6, 7]])


func test_the_rhythm_chart_page():
	assert_equal(_printed_by("classes/RhythmChart"), [[5.0]])


func test_the_rhythm_histogram_page():
	use_notes([[1, 0], [2, 0]])
	var histogram = addon_scene("histogram")
	level_of("classes/RhythmHistogram", {histogram.name: histogram})
	judge.press_at(0, 1.02)
	judge.advance_to(3.0)
	assert_equal(histogram.errors, [0.02])


func test_the_rhythm_leaderboard_page():
	use_notes([[0.1, 0]])
	player.lead_time = 0.1
	judge.press_at(0, 0.1)
	var board = addon_scene("leaderboard")
	var level = level_of("classes/RhythmLeaderboard", {board.name: board})
	board.race_requested.emit(judge.get_replay(), {})
	await until(func(): return level._ghost.score == 300)
	assert_equal(judge.score, 0)


func test_the_rhythm_profile_page():
	assert_equal(_printed_by("classes/RhythmProfile"), [["A new record, on day 1 of the streak"]])


func test_the_rhythm_replay_page():
	var chart = use_notes([[0.1, 0]])
	player.lead_time = 0.1
	level_of("classes/RhythmReplay")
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
	level_of("classes/RhythmSpectrum", parts)
	conductor.stream = load(SONG)
	conductor.play(20.0)
	await until(func(): return parts.Speaker.scale.x > 1.01)


func test_the_rhythm_synth_page():
	level_of("classes/RhythmSynth")
	await until_something_sounds()


## Its blocks are quoted from a game that has tests of its own.
func test_the_pulse_page():
	var source = FileAccess.get_file_as_string("res://scenes/pulse/game.gd").replace("\t", "")
	var lines = source.split("\n")
	for block in blocks_of("demos/pulse"):
		for line in block.replace("\t", "").split("\n"):
			assert_true(line in lines, line)


## Each page's path in the manual, without its ending.
func _pages(folder = ""):
	var files = Array(DirAccess.get_files_at(path_of(folder))).filter(func(it): return ".md" in it)
	var pages = files.map(func(file): return folder.path_join(file.get_basename()))
	for inner in DirAccess.get_directories_at(path_of(folder)):
		pages += _pages(folder.path_join(inner))
	return pages


func _anchors(file):
	var marks = RegEx.create_from_string(r"[^\w -]")
	var headings = find_all(r"(?m)^#+ (.*)", text_of(file))
	return headings.map(func(it): return marks.sub(it, "", true).to_lower().replace(" ", "-"))


## The arguments of each print in a page's statements.
func _printed_by(page):
	var prints = RegEx.create_from_string(r"print\((.*)\)")
	var body = prints.sub(blocks_of(page)[0], "said.append([$1])", true)
	var said = []
	compile("func run(judge, said):\n" + body.indent("\t")).new().run(judge, said)
	return said
