## Somebody else's recording, with the note times of its chart.
# test: needs shared
# test: timeout 180
extends "../support/level_case.gd"


func test_auto_hit_gets_every_note_perfect_and_every_beat_comes_once():
	var folder = shared_folder.path_join("songs/vibing")
	var truth = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("truth.json")))
	var chart = RhythmChart.create(4, truth.bpm)
	chart.first_beat = truth.beats[0]
	for index in truth.notes.size():
		chart.add_note((truth.notes[index] - chart.first_beat) * truth.bpm / 60.0, index % 4)
	player.chart = chart
	conductor.stream = AudioStreamMP3.load_from_file(folder.path_join("audio.mp3"))
	conductor.rate = 2.0
	judge.auto_hit = true
	var beats = record(conductor.beat)
	var endings = record(conductor.finished)
	player.play()
	await until(func(): return not endings.is_empty(), 150.0)
	assert_equal(
		[judge.get_count(&"perfect"), hits.size()], [truth.notes.size(), truth.notes.size()]
	)
	assert_equal(beats, range(beats[0], beats[0] + beats.size()))
	assert_true(beats[0] <= 0 and beats[-1] >= truth.beats.size() - 1, [beats[0], beats[-1]])
