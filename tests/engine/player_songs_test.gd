## Lanes lists and plays the songs in the player's folder.
# test: timeout 120
extends "../support/scene_case.gd"

const RECORDING = "res://songs/paper_comets/paper_comets.ogg"
const Samples = preload("../support/chart_samples.gd")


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
	scene.notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	await arrive_at(Setup.SONG_CHOICE)
	assert_equal(_titles().back(), "tune")
	_choose(-1)
	assert_equal([scene.setup.chart.lane_count, part("MenuMusic").stream], [4, null])

	_choose(-3)
	assert_equal(part("Difficulties").get_child_count(), 2)
	scene.first_focus.pressed.emit()
	await arrive_at(Setup.GAME)
	assert_near(part("Conductor").stream.get_length(), load(RECORDING).get_length())


func _titles():
	return part("Songs").get_children().map(func(button): return button.get_node("%Title").text)


func _choose(index):
	part("Songs").get_child(index).pressed.emit()
