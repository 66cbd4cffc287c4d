## Lanes lists and plays the songs in the player's folder.
# test: timeout 120
extends "../support/scene_case.gd"

const RECORDING = "res://songs/paper_comets/paper_comets.ogg"
const Samples = preload("../support/chart_samples.gd")


func before_each():
	super()
	_remove_charts()


func test_the_players_songs_are_listed_and_a_bad_file_is_explained():
	var map = Samples.text("stairs.osu")
	Samples.write("user://songs/a/hard.osu", map)
	Samples.write("user://songs/a/easy.osu", map.replace("Hard", "Easy"))
	Samples.write("user://songs/a/drums.osu", map.replace("Mode: 3", "Mode: 1"))
	DirAccess.copy_absolute(RECORDING, "user://songs/a/stairs.ogg")
	Samples.write_pack("user://songs/b.osz", RECORDING)
	await open(Setup.SONG_CHOICE)
	assert_equal(_titles().slice(-3), ["Practice", "Re: Stairs", "Re: Stairs"])
	assert_true("a/drums.osu: line 6: the map is for taiko" in part("Refusals").text)

	Samples.write("user://songs/tune.mid", Samples.midi())
	await _come_back()
	assert_equal(_titles().back(), "tune")
	_choose(-1)
	assert_equal([scene.setup.chart.lane_count, part("MenuMusic").stream], [4, null])

	_choose(-3)
	assert_equal(part("Difficulties").get_child_count(), 2)
	scene.first_focus.pressed.emit()
	await arrive_at(Setup.GAME)
	assert_near(part("Conductor").stream.get_length(), load(RECORDING).get_length())


func test_each_chart_of_a_players_song_has_its_own_best_score():
	var map = Samples.text("stairs.osu")
	Samples.write("user://songs/a/hard.osu", map)
	Samples.write("user://songs/a/easy.osu", map.replace("Hard", "Easy"))
	DirAccess.copy_absolute(RECORDING, "user://songs/a/stairs.ogg")
	await open(Setup.SONG_CHOICE)
	_choose(-1)
	Profile.shared().record(Setup.NAME, scene.setup.get_key(), 1200)
	await open(Setup.SONG_CHOICE, {"setup": scene.setup})
	assert_equal(part("Best").text, "Best: 1,200")
	part("Difficulties").get_child(1).pressed.emit()
	assert_equal([scene.setup.get_best_score(), part("Best").text], [0, ""])


func test_a_simfile_shows_its_credits_keeps_its_scores_and_plays_its_kinds():
	var steps = Samples.text("keys.ssc").replace("0=60", "0=240")
	for sound in ["[0]", "[1]", "[2]"]:
		steps = steps.replace(sound, "")
	Samples.write("user://songs/k/keys.ssc", steps)
	Samples.write("user://songs/k/art/banner.png", Samples.keys_files()["art, big.png"])
	var released_key = "own/%s/4/4" % "Keys\n\nHard".md5_text()
	Profile.shared().record(Setup.NAME, released_key, 700)
	await open(Setup.SONG_CHOICE)
	_choose(-1)
	assert_equal(part("Best").text, "Best: 700")
	assert_equal(part("Credits").text, "Level 9 · Chart by Rhythm")
	assert_equal([part("Cover").texture.get_width(), part("Disc").visible], [6, false])
	scene.setup.is_watching = true
	scene.first_focus.pressed.emit()
	await arrive_at(Setup.GAME)
	var judge = part("Judge")
	await judge.finished
	assert_equal([&"perfect", &"passed", &"miss"].map(judge.get_count), [4, 4, 0])


func test_the_chosen_song_follows_its_files():
	var map = Samples.text("stairs.osu")
	Samples.write("user://songs/a/hard.osu", map)
	DirAccess.copy_absolute(RECORDING, "user://songs/a/stairs.ogg")
	await open(Setup.SONG_CHOICE)
	_choose(-1)
	Samples.write("user://songs/a/easy.osu", map.replace("Hard", "Easy"))
	await _come_back()
	assert_equal(
		[part("Difficulties").get_child_count(), scene.setup.chart.difficulty], [2, "Hard"]
	)
	_remove_charts()
	await _come_back()
	assert_equal(part("Title").text, "Paper Comets")


func test_a_long_list_has_buttons_only_near_the_view_and_charts_only_for_the_chosen_song():
	var steps = Samples.text("stairs.sm").replace("Stairs.ogg", "")
	for index in 300:
		Samples.write("user://songs/%03d.sm" % index, "%s\n#TITLE:%d;" % [steps, index])
	await open(Setup.SONG_CHOICE)
	var view = part("SongList").view
	view.scroll_vertical = 1000000
	await until(func(): return _titles().back() == "299")
	assert_true(_titles().size() < 30)
	_choose(-1)
	_choose(-2)
	var held = part("PlayerSongs").songs.filter(func(song): return not song.charts.is_empty())
	assert_equal(held.map(func(song): return song.get_title()), ["298"])

	await open(Setup.SONG_CHOICE, {"setup": scene.setup})
	await until(func(): return "298" in _titles())
	assert_equal([part("Title").text, part("Songs").get_child(-2).button_pressed], ["298", true])


func test_a_song_says_that_it_plays_another_file_and_one_that_has_gone_leaves_the_list():
	Samples.write("user://songs/c/a.osu", Samples.text("stairs.osu").replace(".ogg", ".mp3"))
	DirAccess.copy_absolute(RECORDING, "user://songs/c/stairs.ogg")
	Samples.write("user://songs/tune.mid", Samples.midi())
	await open(Setup.SONG_CHOICE)
	_choose(-2)
	assert_true('so "stairs.ogg" is played instead' in part("Warnings").text)
	DirAccess.remove_absolute("user://songs/tune.mid")
	_choose(-1)
	await arrive_at(Setup.SONG_CHOICE)
	assert_equal([_titles().back(), part("Title").text], ["Re: Stairs", "Re: Stairs"])


func arrive_at(path):
	await super(path)
	if path == Setup.SONG_CHOICE:
		await until(func(): return not part("Listing").visible, 30.0)
		await get_tree().process_frame


func _come_back():
	scene.notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	await arrive_at(Setup.SONG_CHOICE)


func _remove_charts():
	for path in RhythmChartFile.find("user://songs"):
		DirAccess.remove_absolute(path)


func _titles():
	return part("Songs").get_children().map(func(button): return button.get_node("%Title").text)


func _choose(index):
	part("Songs").get_child(index).pressed.emit()
