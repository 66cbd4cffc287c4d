## Somebody else's recording, from the player's folder to Lanes' result screen.
# test: needs shared
# test: timeout 120
extends "../support/scene_case.gd"


func test_it_is_played_to_its_end_with_every_note_perfect():
	var folder = shared_folder.path_join("songs/vibing")
	var truth = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("truth.json")))
	var chart = RhythmChart.create(4, truth.bpm)
	chart.first_beat = truth.beats[0]
	chart.audio = "audio.mp3"
	for index in truth.notes.size():
		chart.add_note(chart.time_to_beat(truth.notes[index]), index % 4)
	DirAccess.make_dir_recursive_absolute("user://songs/real")
	DirAccess.copy_absolute(folder.path_join("audio.mp3"), "user://songs/real/audio.mp3")
	ResourceSaver.save(chart, "user://songs/real/real.rchart")
	await open(Setup.SONG_CHOICE)
	await until(func(): return part("Songs").get_child(-1).get_node("%Title").text == "real")
	Hands.click(part("Songs").get_child(-1))
	Hands.click(part("Watch"))
	Hands.click(part("Play"))
	await arrive_at(Setup.GAME)
	assert_true(part("Conductor").stream.get_length() > chart.get_duration())
	part("Conductor").rate = 8.0
	await until(func(): return scene != null and scene.scene_file_path == Setup.RESULT, 90.0)
	await until(func(): return part("Rank").text != "")
	assert_equal(
		[part("Verdict").text, part("Perfect").text], ["All perfect", str(truth.notes.size())]
	)
