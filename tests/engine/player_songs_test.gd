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
