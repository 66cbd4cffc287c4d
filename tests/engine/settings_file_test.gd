extends "../support/scene_case.gd"

var sample = FileAccess.get_file_as_string(
	get_script().resource_path.get_base_dir().path_join("samples/settings-1.json")
)


func test_version_1_takes_effect_however_an_editor_saved_it():
	for text in [sample, "\ufeff" + sample, sample.replace("\n", "\r\n"), sample + "\n\n"]:
		before_each()
		_store(text)
		Settings.reload()
		assert_equal(Settings.get_value("note_speed"), 2.0)
		assert_equal(TranslationServer.get_locale(), "es")
		assert_near(AudioServer.get_bus_volume_linear(AudioServer.get_bus_index(&"Music")), 0.5)
		assert_equal(InputMap.action_get_events(&"lane_1")[0].physical_keycode, KEY_A)
		assert_equal(InputMap.action_get_events(&"lane_2")[0].physical_keycode, KEY_F)


func test_the_sample_changes_every_setting_and_holds_no_other():
	_store(sample)
	Settings.reload()
	var changed = Settings.DEFAULTS.keys().filter(
		func(setting): return Settings.get_value(setting) != Settings.DEFAULTS[setting]
	)
	assert_equal(changed, Settings.DEFAULTS.keys())
	assert_equal(_stored().size(), changed.size() + 1, "with the version")


func test_a_choice_may_be_typed_in_any_letter_case():
	_store('{"version": 1, "language": "ES", "ring_quality": " High"}')
	Settings.reload()
	assert_equal([Settings.get_language(), Settings.get_value("ring_quality")], ["es", "high"])


func test_a_change_is_saved_at_once_with_the_version_and_keeps_what_it_does_not_know():
	_store('{"version": 1, "later": [7]}')
	Settings.reload()
	Settings.change("note_speed", 99.0)
	assert_equal(_stored(), {"later": [7.0], "note_speed": 3.0, "version": 1.0})
	assert_equal(DirAccess.get_files_at("user://"), ["settings.json"])


func test_a_damaged_or_newer_file_is_set_aside_with_its_cause():
	var causes = {
		sample.left(120): "line 5",
		"": "line 1",
		"[]": '"version" is missing',
		'{"version": 2}': "version 2,",
		'{"version": 1, "note_speed": "fast"}': '"note_speed" must be a number',
		'{"version": 1, "note_speed": 0}': '"note_speed" must be from',
		'{"version": 1, "language": "fr"}': '"language" must be one of ["", "en", "es"]',
		'{"version": 1, "ring_quality": "ultra"}': '"ring_quality" must be one of',
		'{"version": 1, "bindings": {"lane_9": []}}': '"lane_9" is not the action of a lane',
		'{"version": 1, "bindings": {"lane_1": [{"key": -4}]}}': '"lane_1" must be',
	}
	for text in causes:
		_store(text)
		expect_error(causes[text])
		Settings.reload()
		assert_true(Settings.has_set_file_aside())
		assert_equal(Settings.get_value("note_speed"), 1.0)
		Settings.change("slide", true)
		assert_equal(_stored(), {"slide": true, "version": 1.0})
	var kept = Array(DirAccess.get_files_at("user://")).slice(1)
	kept.sort_custom(func(first, second): return first.naturalcasecmp_to(second) < 0)
	assert_equal(kept.map("user://".path_join).map(FileAccess.get_file_as_string), causes.keys())


func test_a_save_that_fails_leaves_the_old_file_whole():
	_store(sample)
	Settings.reload()
	var folder = OS.get_user_data_dir()
	DirAccess.rename_absolute(folder, folder + " unplugged")
	expect_error("was not saved")
	Settings.change("note_speed", 1.5)
	DirAccess.rename_absolute(folder + " unplugged", folder)
	assert_equal(FileAccess.get_file_as_string(Settings.PATH), sample)
	assert_equal(Settings.get_value("note_speed"), 1.5)


func _store(text):
	FileAccess.open(Settings.PATH, FileAccess.WRITE).store_string(text)


func _stored():
	return JSON.parse_string(FileAccess.get_file_as_string(Settings.PATH))
