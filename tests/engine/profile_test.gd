extends "../support/test_case.gd"

const PHONE = "user://phone.json"
const LAPTOP = "user://laptop.json"
const COPY = "user://copy.json"


func before_each():
	for file in DirAccess.get_files_at("user://"):
		DirAccess.remove_absolute("user://".path_join(file))


func test_a_play_is_there_after_a_restart():
	var profile = RhythmProfile.open(PHONE)
	assert_equal([profile.get_streak(), profile.get_choice("theme")], [0, ""])
	assert_equal(profile.record("ring", "a.ogg/easy", 98.5, {"rank": "S+"}, {"hits": 7}), 0)
	assert_equal(profile.record("ring", "a.ogg/easy", 50), 1)
	profile.set_choice("theme", "dawn")
	profile = RhythmProfile.open(PHONE)
	var best = profile.get_best("ring", "a.ogg/easy")[0]
	assert_equal([best.score, best.details], [98.5, {"rank": "S+"}])
	assert_near(best.time, Time.get_unix_time_from_system(), 60)
	assert_equal([profile.get_total("ring", "plays"), profile.get_total("ring", "hits")], [2, 7])
	assert_equal([profile.get_choice("theme"), profile.get_problem()], ["dawn", ""])
	assert_true(profile.get_streak() > 0)
	assert_equal(profile.get_best("lanes", "a.ogg/easy"), [])


func test_a_restored_backup_and_its_original_both_count():
	seed(1)
	RhythmProfile.open(PHONE).record("pulse", "", 1)
	DirAccess.copy_absolute(PHONE, LAPTOP)
	var profiles = [RhythmProfile.open(PHONE), RhythmProfile.open(LAPTOP)]
	for profile in profiles:
		profile.record("pulse", "", 2)
	for turn in 4:
		assert_equal(profiles[turn % 2].export_to(COPY), "")
		assert_equal(profiles[1 - turn % 2].merge_from(COPY), "")
	assert_equal(RhythmProfile.open(PHONE).get_total("pulse", "plays"), 3)
	assert_equal(FileAccess.get_file_as_string(PHONE), FileAccess.get_file_as_string(LAPTOP))


func test_a_newer_profile_is_kept_and_reported():
	_write(PHONE, '{"version": 2}')
	expect_error("version 2 is newer")
	var profile = RhythmProfile.open(PHONE)
	profile.record("pulse", "", 1)
	assert_true("phone.json.unreadable" in profile.get_problem())
	assert_equal(FileAccess.get_file_as_string(PHONE + ".unreadable"), '{"version": 2}')


func test_a_file_that_is_no_profile_is_refused_and_left_alone():
	var profile = RhythmProfile.open(PHONE)
	assert_true("missing" in profile.merge_from(COPY))
	_write(COPY, '{"version": 1,\n"days": 3}')
	assert_true(profile.merge_from(COPY).begins_with(COPY + ": days"))
	assert_true(FileAccess.file_exists(COPY))
	assert_true("cannot be written" in profile.export_to("user://no/such/folder.json"))


func test_a_play_that_cannot_be_saved_is_saved_with_the_next():
	var profile = RhythmProfile.open("user://later/profile.json")
	expect_error("cannot be saved")
	profile.record("pulse", "", 1)
	DirAccess.make_dir_absolute("user://later")
	profile.record("pulse", "", 1)
	assert_equal(RhythmProfile.open("user://later/profile.json").get_total("pulse", "plays"), 2)


func test_a_merge_that_cannot_be_saved_says_so():
	RhythmProfile.open(COPY).record("pulse", "", 1)
	var profile = RhythmProfile.open("user://no/such/folder.json")
	expect_error("cannot be saved")
	assert_true("cannot be saved" in profile.merge_from(COPY))


func test_a_wrong_play_is_refused():
	var profile = RhythmProfile.open(PHONE)
	expect_error("score must be finite")
	assert_equal(profile.record("pulse", "", NAN), -1)
	expect_error("must be an int from 0 up")
	assert_equal(profile.record("pulse", "", 1, {}, {"hits": -1}), -1)
	assert_equal(profile.get_total("pulse", "plays"), 0)


func _write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
