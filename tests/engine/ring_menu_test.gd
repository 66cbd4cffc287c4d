# test: timeout 180
extends "../support/ring_case.gd"

const Shelf = preload("res://scenes/ring/shelf.gd")


func test_the_bundled_song_is_ready_and_difficulties_change_at_once_and_are_remembered():
	await open(Ring.MENU)
	await analysis()
	assert_equal(part("Title").text, "Paper Comets")
	var fewer = 0
	for button in part("Difficulties").get_children():
		Hands.click(button)
		var chart = scene.setup.chart
		assert_true(chart.get_note_count() > fewer and not part("Play").disabled, button.name)
		assert_equal(range(chart.get_note_count()).filter(chart.get_note_length), [], "no holds")
		fewer = chart.get_note_count()
	Settings.reload()
	await open(Ring.MENU)
	assert_equal(scene.setup.difficulty, "master")


func test_a_bad_file_gives_a_message_and_leaves_the_last_song_playable():
	await open(Ring.MENU)
	await drop(write_song("good.wav"))
	FileAccess.open("user://letter.mp3", FileAccess.WRITE).store_string("Dear [b]reader")
	var opener = part("Opener")
	var cases = {
		"user://letter.mp3": "could not be read",
		"user://absent.ogg": "could not be read",
		write_song("silence.wav", false): "no steady beat",
	}
	for path in cases:
		await drop(path)
		assert_true(opener.get_node("%Problem").visible, path)
		assert_true(cases[path] in opener.get_node("%Headline").text, path)
		assert_true(path.get_file() in opener.get_node("%Cause").text, path)
		assert_equal([part("Title").text, part("Songs").get_child_count()], ["good", 2])
	Hands.click(part("Play"))
	await arrive_at(Ring.GAME)
	assert_equal(scene.setup.title, "good")


func test_cancelling_keeps_the_last_song():
	await open(Ring.MENU)
	await drop(write_song("first.wav"))
	var opener = part("Opener")
	opener.get_node("%Dialog").file_selected.emit(write_song("second.wav"))
	assert_true(opener.get_node("%Busy").visible and part("Play").disabled)
	opener.get_node("%Cancel").pressed.emit()
	await seconds(0.3)
	assert_equal([part("Title").text, part("Play").disabled], ["first", false])
	assert_true(opener.get_node("%Hint").visible)


func test_a_song_opened_before_is_listed_and_not_analysed_again():
	await open(Ring.MENU)
	await drop(write_song("again.wav"))
	var kept = "user://analyses/%s.ranalysis" % scene.setup.analyzer.get_song_id()
	# A new analysis would write over this mark.
	var marked = FileAccess.get_file_as_string(kept) + "\n\n\n"
	FileAccess.open(kept, FileAccess.WRITE).store_string(marked)
	await open(Ring.MENU)
	Hands.click(part("Songs").get_child(1))
	await analysis()
	assert_equal(part("Title").text, "again")
	assert_true(FileAccess.get_file_as_string(kept) == marked)


func test_the_best_result_is_kept_for_each_song_and_difficulty():
	await open(Ring.MENU)
	await drop(write_song("best.wav"))
	var setup = scene.setup
	var lines = []
	for error in [0.07, 0.04, 0.12]:
		await open(Ring.GAME, {"setup": setup})
		await until(part("Conductor").is_playing)
		for note in setup.chart.get_note_count():
			var time = setup.chart.get_note_time(note) + error
			part("Judge").press_at(setup.chart.get_note_lane(note), time)
		await finish()
		lines.append(part("Best").text)
	assert_equal(lines, ["New record!", "New record!", "Best: 100.00% · SSS"])
	Profile.reopen()
	await open(Ring.MENU)
	await drop(write_song("renamed.wav"))
	assert_equal(part("Best").text, "Best: 100.00% · SSS")
	Hands.click(part("Difficulties").get_node("Expert"))
	assert_equal(part("Best").text, "No result yet")


func test_the_list_of_songs_reads_version_1_and_sets_a_damaged_file_aside():
	var sample = get_script().resource_path.get_base_dir().path_join("samples/ring-songs-1.json")
	DirAccess.copy_absolute(sample, Shelf.PATH)
	assert_equal(Shelf.new().songs, [{"path": "user://gone.ogg", "title": "A song that was moved"}])
	FileAccess.open(Shelf.PATH, FileAccess.WRITE).store_string('{"version": 1, "songs": [3]}')
	expect_error("must be a list of paths and titles")
	assert_equal(Shelf.new().songs, [])
	assert_true(FileAccess.file_exists(Shelf.PATH + ".unreadable"))


func test_a_title_becomes_one_line_of_bounded_length():
	assert_equal(Ring.one_line(" Two\r\n\tlines\u0007 "), "Two lines")
	assert_equal(Ring.one_line("é".repeat(100_000)).length(), Ring.LONGEST_NAME)


## It is last because it ends in silence: a button that sounds as the engine quits is a leak.
func test_a_dropped_song_with_markup_for_a_name_plays_itself_to_101_percent():
	var title = "[b]Play[b] %s {0} [img]x"
	await open(Ring.MENU)
	await drop(write_song(title + ".wav"))
	assert_equal(words_of(part("Title")), title)
	assert_equal(words_of(part("Songs").get_child(1)), title)
	Hands.click(part("Difficulties").get_node("Master"))
	Hands.click(part("Watch"))
	Hands.click(part("Play"))
	await arrive_at(Ring.GAME)
	assert_equal(part("Hud").get_node("%Title").text, title)
	assert_equal(part("ChartPlayer").lead_time, 4.0)
	var notes = part("ChartPlayer").get_note_count()
	part("Conductor").rate = 8.0
	await arrive_at(Ring.RESULT)
	await until(func(): return part("Rank").text != "")
	assert_true(notes > 20)
	assert_equal([part("Achievement").text, part("Rank").text], ["101.00%", "SSS+"])
	assert_equal(tier_counts(), [notes, 0, 0, 0, 0])
	assert_equal(part("Best").text, "No result yet", "auto-play sets no record")
