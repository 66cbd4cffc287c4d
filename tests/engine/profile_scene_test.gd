extends "../support/scene_case.gd"

const COPY = "user://copy.json"


func test_the_title_opens_all_four_games():
	var scenes = {
		"Lanes": Setup.SONG_CHOICE,
		"Ring": "res://scenes/ring/menu.tscn",
		"Endless": "res://scenes/endless/home.tscn",
		"Pulse": "res://scenes/pulse/game.tscn",
	}
	for game in scenes:
		await open(Stage.TITLE)
		assert_true(not part("Notice").visible)
		Hands.click(part(game))
		await arrive_at(scenes[game])


func test_lanes_records_a_play_but_neither_its_replay_nor_auto_play():
	var setup = setup_of([[8, 0]])
	await open(Setup.GAME, {"setup": setup})
	part("Judge").press_at(0, 4.0)
	await skip_to_result()
	assert_true(part("Difficulty").text.ends_with("New record!"))
	Hands.click(part("Replay"))
	await arrive_at(Setup.GAME)
	await skip_to_result()
	setup.is_watching = true
	await open(Setup.GAME, {"setup": setup})
	await skip_to_result()
	assert_equal([setup.get_best_score(), Profile.shared().get_total("lanes", "plays")], [300, 1])


func test_the_settings_export_a_profile_and_merge_one_in():
	RhythmProfile.open(COPY).record("endless", "easy", 5)
	Profile.shared().record("endless", "easy", 9)
	var page = await _open_page()
	for repeat in 2:
		page.get_node("%MergeDialog").file_selected.emit(COPY)
		assert_equal(page.get_node("Table/EndlessPlays").text, "2")
	page.get_node("%ExportDialog").file_selected.emit(COPY)
	assert_equal(RhythmProfile.open(COPY).get_total("endless", "plays"), 2)
	page.get_node("%MergeDialog").file_selected.emit("res://project.godot")
	assert_equal(page.get_node("%Message").text, "That file could not be merged.")
	assert_true("line 1" in page.get_node("%Fault").text)


func test_the_player_is_told_of_a_damaged_profile():
	var file = FileAccess.open(Profile.PATH, FileAccess.WRITE)
	file.store_string('{"version": 1, "da')
	file.close()
	expect_error("it was set aside")
	Profile.reopen()
	await open(Stage.TITLE)
	assert_true(part("Notice").visible)
	var page = await _open_page()
	assert_true("profile.json.unreadable" in page.get_node("%Fault").text)


func _open_page():
	await open(Stage.SETTINGS)
	Hands.click(part("Tabs").get_node("Profile"))
	await frames()
	assert_true(part("Profile").is_visible_in_tree())
	return part("Profile")
