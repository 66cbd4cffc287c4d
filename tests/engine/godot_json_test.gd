## A game may pass our files through Godot's JSON, as to a server. That makes every number a float.
extends "../support/level_case.gd"

const FILE = "user://file.json"
const COPY = "user://copy.json"


func test_a_profile_opens_and_merges_with_its_original_as_one():
	for full_precision in [false, true]:
		DirAccess.remove_absolute(FILE)
		var original = RhythmProfile.open(FILE)
		original.record("ring", "3.0", 200.0 / 3.0, {"combo": 3, "life": 1.0}, {"hits": 1 << 50})
		original.set_choice("theme", "1.0")
		_rewrite(FILE, COPY, full_precision)
		var copy = RhythmProfile.open(COPY)
		assert_equal([copy.get_total("ring", "hits"), copy.get_choice("theme")], [1 << 50, "1.0"])
		assert_equal(copy.get_streak(), 1)
		assert_equal(original.merge_from(COPY), "")
		assert_equal(original.get_best("ring", "3.0").size(), 1)


func test_a_replay_gives_the_same_score():
	use_notes([[1, 0], [3000, 1]])
	judge.press_at(0, 1.01)
	judge.press_at(1, 3000.07)
	judge.advance_to(3001.0)
	assert_equal(judge.score, 400)
	judge.get_replay().save_to_file(FILE)
	for full_precision in [false, true]:
		_rewrite(FILE, COPY, full_precision)
		assert_true(judge.play_replay(RhythmReplay.load_from_file(COPY)))
		assert_equal(judge.score, 0)
		judge.advance_to(3001.0)
		assert_equal(judge.score, 400)


func test_the_calibration_stays_in_force():
	var path = "user://rhythm_calibration.json"
	var calibrator = add(Calibrator.new())
	calibrator.set_offsets(1.0 / 3.0, 0.0)
	calibrator.save_profile("Buds")
	_rewrite(path, path, false)
	assert_near(calibrator.get_audio_offset(), 1.0 / 3.0)
	assert_equal(calibrator.get_profile(), "Buds")


func _rewrite(from, to, full_precision):
	var values = JSON.parse_string(FileAccess.get_file_as_string(from))
	var text = JSON.stringify(values, "", true, full_precision)
	assert_true('"version":%d.0' % values.version in text)
	FileAccess.open(to, FileAccess.WRITE).store_string(text)
