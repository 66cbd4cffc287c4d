## A chart's stems and its bank of samples, by what is heard.
# test: timeout 120
extends "../support/sound_case.gd"

const FOLDER = "user://song/"

var mix_rate = int(AudioServer.get_mix_rate())


func before_each():
	super()
	DirAccess.make_dir_recursive_absolute(FOLDER)
	player.lead_time = 0.1
	# The last test's song is still fading out.
	await seconds(0.25)
	heard()


func test_a_charts_stems_play_and_leave_with_it():
	steps([0.1], 2.0).save_to_wav(FOLDER + "band.wav")
	steps([0.2], 2.0).save_to_wav(FOLDER + "vocals.wav")
	conductor.stems = {"crowd": steps([0.4], 2.0)}
	_use({"audio": "band.wav", "stems": {"vocals": "vocals.wav"}})
	player.play()
	await reach(0.2)
	conductor.set_stem_volume("vocals", linear_to_db(0.5))
	await reach(0.6)
	_use({"audio": "band.wav"})
	player.play()
	await reach(0.2)
	assert_equal(heard_levels(), [70, 60, 50])


func test_a_sound_can_be_as_long_as_a_song_and_no_longer():
	var sounds = [90, 301].map(
		func(length):
			var sound = AudioStreamWAV.new()
			var data = PackedByteArray()
			data.resize(length * 1000)
			data.fill(64)
			sound.mix_rate = 1000
			sound.data = data
			return sound
	)
	expect_error("limit of 300 s")
	sounds.map(conductor.play_sound)
	await seconds(0.4)
	assert_equal(heard_levels().max(), 50)


func test_each_stem_or_sample_that_cannot_be_had_is_one_error_and_the_rest_play():
	steps([0.1], 2.0).save_to_wav(FOLDER + "band.wav")
	steps([0.2], 2.0).save_to_wav("user://outside.wav")
	FileAccess.open(FOLDER + "broken.ogg", FileAccess.WRITE).store_string("no sound at all")
	var stems = {"band": "band.wav", "a": "missing.ogg", "b": "../outside.wav"}
	var notes = ["c", "c", "d", "d"].map(
		func(sound): return {"beat": 0.1, "lane": 0, "sound": sound}
	)
	for index in notes.size():
		notes[index].lane = index
	_use({"stems": stems, "sounds": {"c": "broken.ogg"}, "notes": notes})
	for text in ["missing.ogg", "outside.wav", "broken.ogg", 'sound "d"']:
		expect_error(text)
	judge.auto_hit = true
	player.play()
	conductor.set_stem_volume("a", -6.0)
	await reach(0.4)
	assert_equal([heard_levels(), hits.size()], [[10], 4])


func test_a_hit_plays_its_notes_sound_or_else_its_kinds_and_a_miss_or_a_tail_none():
	steps([0.1], 0.05).save_to_wav(FOLDER + "kick.wav")
	var kind = RhythmNoteKind.new()
	kind.name = &"gold"
	kind.sound = steps([0.2], 0.05)
	judge.rules = RhythmRules.preset("lanes")
	judge.rules.kinds = [kind]
	var notes = [
		{"beat": 0.2, "lane": 0, "sound": "kick"},
		{"beat": 0.8, "lane": 1, "kind": "gold", "length": 0.3},
		{"beat": 1.5, "lane": 2, "kind": "gold", "sound": "kick"},
	]
	_use({"sounds": {"kick": "kick.wav"}, "notes": notes})
	player.play()
	await reach(0.5)
	judge.auto_hit = true
	await reach(1.9)
	assert_equal(heard_levels(), [20, 10])


func test_a_cues_sound_is_on_its_sample_through_a_change_of_tempo_and_a_loop():
	wave([20000] + _silence(99)).save_to_wav(FOLDER + "tick.wav")
	var cues = [0, 0.25, 1].map(func(beat): return {"beat": beat, "name": "a", "sound": "tick"})
	_use({"sounds": {"tick": "tick.wav"}, "cues": cues})
	player.play()
	conductor.change_tempo(120.0, 0.5)
	conductor.set_loop(0.0, 1.5)
	await conductor.looped
	await reach(0.1)
	var sound = heard()
	var ticks = range(sound.size()).filter(func(at): return sound[at] != 0.0)
	var expected = [0.0, 0.25, 0.75, 1.0].map(func(time): return roundi(time * mix_rate))
	assert_equal(ticks.slice(0, 4).map(func(at): return at - ticks[0]), expected)


## Each sample is a click at a place of its own in a block, so the output tells them apart.
func test_five_thousand_key_sounds_from_five_hundred_samples_are_all_heard():
	var sounds = {}
	for sample in 500:
		sounds[str(sample)] = "%d.wav" % sample
		wave(_silence(sample) + [64] + _silence(20)).save_to_wav(FOLDER + sounds[str(sample)])
	var notes = range(5000).map(
		func(note): return {"beat": 0.2 + note * 0.001, "lane": note % 4, "sound": str(note % 500)}
	)
	_use({"sounds": sounds, "notes": notes})
	judge.auto_hit = true
	player.play()
	await judge.finished
	await seconds(0.4)
	var counts = _silence(128)
	var sound = heard()
	for at in sound.size():
		counts[at % 128] += roundi(sound[at] * 32767 / 64)
	# The mixer starts sounds every 128 frames, so four samples share most places.
	counts.sort()
	assert_equal([counts.count(30), counts.count(40)], [12, 116])


func _silence(length):
	return range(length).map(func(_frame): return 0)


func _use(fields):
	fields.merge({"version": 2, "lanes": 4, "tempo": [{"beat": 0, "bpm": 60}], "notes": []})
	FileAccess.open(FOLDER + "a.rchart", FileAccess.WRITE).store_string(JSON.stringify(fields))
	player.chart = RhythmChartFile.open(FOLDER + "a.rchart").get_charts()[0]
