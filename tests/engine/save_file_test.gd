## The demo's settings cover damaged files, in settings_file_test.gd.
extends "../support/test_case.gd"

const PATH = "user://options.json"


func before_each():
	for file in DirAccess.get_files_at("user://"):
		DirAccess.remove_absolute("user://".path_join(file))


func test_values_come_back_with_their_version_in_a_later_release_too():
	var file = RhythmSaveFile.open(PATH, 1)
	assert_equal(file.read(Callable()), {})
	var values: Dictionary[StringName, Variant] = {&"name": "é\n", &"list": [1, 0.1, null, {}]}
	assert_true(file.write(values))
	var expected = {"name": "é\n", "list": [1.0, 0.1, null, {}], "version": 1.0}
	for version in [1, 2]:
		assert_equal(RhythmSaveFile.open(PATH, version).read(Callable()), expected)


func test_a_later_release_s_file_is_kept():
	RhythmSaveFile.open(PATH, 2).write({"volume": 1})
	var file = RhythmSaveFile.open(PATH, 1)
	expect_error("it has version 2, and this game reads up to 1")
	assert_equal([file.read(Callable()), file.was_set_aside()], [{}, true])
	assert_true(file.write({}))
	assert_equal(RhythmSaveFile.open(PATH + ".unreadable", 2).read(Callable()).volume, 1)


func test_what_json_cannot_hold_is_refused_and_the_file_stays():
	var file = RhythmSaveFile.open(PATH, 1)
	file.write({"volume": 1})
	for value in [NAN, Vector2.ONE]:
		expect_error("was not saved: " + PATH)
		assert_true(not file.write({"volume": value}))
	assert_equal(file.read(Callable()).volume, 1)


func test_nothing_is_saved_over_what_cannot_be_read():
	DirAccess.make_dir_absolute("user://folder.json")
	var file = RhythmSaveFile.open("user://folder.json", 1)
	expect_error("cannot be read")
	assert_equal([file.read(Callable()), file.was_set_aside()], [{}, false])
	expect_error("was not saved")
	assert_true(not file.write({}))


func test_the_check_may_use_the_file():
	var file = RhythmSaveFile.open(PATH, 1)
	file.write({})
	assert_equal(file.read(func(_values): return "?" if file.was_set_aside() else "").size(), 1)
