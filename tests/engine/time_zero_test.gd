## Other games' charts fall on the sounds that the engine plays.
extends "../support/level_case.gd"

const Samples = preload("../support/chart_samples.gd")
const Sounds = preload("../support/sounds.gd")

## When StepMania plays each file's burst: it trims no encoder delay, and plays an Info frame.
const IN_STEPMANIA = {
	"constant.mp3": 0.25 + 2257.0 / 44100,
	"constant-22050.mp3": 0.25 + 1681.0 / 22050,
	"gap-after-tag.mp3": 0.25 + 2257.0 / 44100,
	"tagged.mp3": 0.25 + 1105.0 / 44100,
	"untagged.mp3": 0.25 + 1105.0 / 44100,
	"really-mp3.ogg": 0.25 + 1105.0 / 44100,
	"really-ogg.mp3": 0.25,
	"vorbis.ogg": 0.25,
	"pcm.wav": 0.25,
	"surround.flac": 0.25,
}


func test_each_note_is_within_3_ms_of_its_sound_however_its_chart_is_loaded_or_kept():
	var answers = Sounds.answers()
	for audio in IN_STEPMANIA:
		var stem = "user://%s/chart" % audio
		var map = Samples.one_object(audio, answers[audio].bursts[0] - 0.02)
		Samples.write(stem.get_base_dir().path_join(audio), Sounds.bytes(audio))
		Samples.write(stem + ".sm", Samples.one_step(audio, IN_STEPMANIA[audio]))
		Samples.write(stem + ".osu", map)
		Samples.write_zip(
			stem + ".osz", {"map.osu": map.to_utf8_buffer(), audio: Sounds.bytes(audio)}
		)
		for path in [stem + ".sm", stem + ".osu", stem + ".osz"]:
			var opened = RhythmChartFile.open(path).get_charts()[0]
			assert_equal(ResourceSaver.save(opened, path + ".rchart"), OK)
			for chart in [opened, opened.duplicate(), load(path), load(path + ".rchart")]:
				var sound = Sounds.bursts(chart.get_stream(), 0.0, 0.4)[0]
				assert_near(chart.get_note_time(0), sound, 0.003, path)


func test_a_replay_of_the_uncorrected_chart_gives_the_results_that_it_had():
	Samples.write("user://old/song.mp3", Sounds.bytes("constant.mp3"))
	Samples.write("user://old/a.sm", Samples.one_step("song.mp3", 0.3))
	Samples.write("user://old/a.osu", Samples.one_object("song.mp3", 0.3))
	for path in ["user://old/a.sm", "user://old/a.osu"]:
		player.chart = RhythmChartFile.open(path, 0, 0, "", "", false).get_charts()[0]
		assert_near(player.chart.get_note_time(0), 0.3)
		judge.reset()
		hits.clear()
		judge.press_at(0, 0.344)
		var live = _results()
		var replay = judge.get_replay()

		player.chart = RhythmChartFile.open(path).get_charts()[0]
		assert_true(absf(player.chart.get_note_time(0) - 0.3) > 0.01)
		hits.clear()
		assert_true(replay.fits(player.chart.duplicate()) and judge.play_replay(replay))
		player.play()
		await until(func(): return hits.size() == 1)
		assert_equal(_results(), live)
		conductor.stop()

		# The next game is on the corrected times again.
		judge.reset()
		player.play()
		assert_near(player.get_note_time(0), player.chart.get_note_time(0))
		conductor.stop()


func _results():
	return [judge.score] + hits.map(func(hit): return [hit.tier, hit.error])
