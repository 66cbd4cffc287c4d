## The songs of the drum, guitar, keyboard and duel games play in Lanes as they were meant.
# test: timeout 120
extends "../support/scene_case.gd"

const Samples = preload("../support/chart_samples.gd")
const Sounds = preload("../support/sounds.gd")


func before_each():
	super()
	for path in RhythmChartFile.find("user://songs"):
		DirAccess.remove_absolute(path)


func test_a_drum_song_has_its_big_notes_and_balloons():
	var judge = await _watch("stairs.tja", ["stairs.ogg"])
	assert_equal(_counts(judge), [5, 2, 0])
	assert_equal(judge.rules.kinds[0].behavior, RhythmNoteKind.BEHAVIOR_DOUBLE)


func test_a_guitar_song_has_a_stem_for_its_misses_to_mute():
	var judge = await _watch("stairs.chart", ["song.ogg", "guitar.ogg"])
	assert_equal([_counts(judge), judge.stem], [[4, 0, 0], "guitar"])
	assert_equal(part("Conductor").stems.keys(), ["guitar"])


func test_a_song_of_key_sounds_needs_no_audio_and_no_metronome():
	var judge = await _watch("stairs.bms", ["kick.ogg", "bell.ogg"])
	assert_equal([_counts(judge), part("Conductor").metronome], [[8, 1, 0], false])


func test_in_a_duel_the_player_has_four_lanes_and_dodges_what_hurts():
	var judge = await _watch("stairs-hard.json", ["Inst.ogg", "Voices-cat.ogg"])
	assert_equal([_counts(judge), judge.stem], [[2, 1, 0], "vocals"])
	assert_equal([Array(judge.lanes), judge.lane_actions.size()], [[4, 5, 6, 7], 4])


# Drops a sample among the player's songs, and lets Lanes play its last chart to the end.
func _watch(sample, sounds):
	var folder = "user://songs/%s/" % sample.get_extension()
	Samples.write(folder + sample, Samples.text(sample))
	for sound in sounds:
		Samples.write(folder + sound, Sounds.bytes("vorbis.ogg"))
	await open(Setup.SONG_CHOICE)
	await until(func(): return not part("Listing").visible, 30.0)
	await get_tree().process_frame
	part("Songs").get_child(-1).pressed.emit()
	part("Difficulties").get_child(-1).pressed.emit()
	scene.setup.is_watching = true
	scene.first_focus.pressed.emit()
	await arrive_at(Setup.GAME)
	part("Conductor").rate = 4.0
	await part("Judge").finished
	return part("Judge")


func _counts(judge):
	return [&"perfect", &"passed", &"miss"].map(judge.get_count)
