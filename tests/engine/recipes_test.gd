## Runs the scripts of the first game and the recipes, each in a level set up as its page says.
extends "../support/manual_case.gd"

const EXAMPLES = "res://addons/rhythm/example/"


func test_the_first_game_page():
	var level = add(load(EXAMPLES + "level.tscn").instantiate())
	var label = compile(blocks_of("first-game")[0]).new()
	level.add_child(label)
	level.get_node("Judge").press_at(0, 0.0)
	assert_equal(label.text, "perfect  300")


func test_the_own_art_page():
	use_notes([[0.2, 0], [0.2, 1, 0.3]])
	var view = compile(blocks_of("recipes/own-art")[0]).new()
	view.player = player
	view.judge = judge
	add(view)
	player.lead_time = 0.5
	player.play()
	await until(func(): return view.in_view.size() == 2)
	judge.press_at(0, 0.2)
	judge.press_at(1, 0.2)
	assert_equal(view.in_view.keys(), [1], "the hold stays")
	await until(func(): return view.in_view.is_empty())


func test_the_drum_game_page():
	player.chart = load(EXAMPLES + "drums/chart.rchart")
	level_of("recipes/drum-game")
	judge.press(1)
	await until_something_sounds()


func test_the_duel_page():
	player.chart = load(EXAMPLES + "duel/chart.rchart")
	judge.lanes = [4, 5, 6, 7]
	judge.rules = RhythmRules.new()
	judge.rules.max_life = 12.0
	var bar = ProgressBar.new()
	level_of("recipes/duel", {"ProgressBar": bar})
	player.play()
	await until(func(): return bar.ratio == 1.0)
	judge.advance_to(60.0)
	await until(func(): return bar.value == 0.0 and not conductor.is_playing())


func test_the_touch_page():
	use_notes([[1, 0]])
	var area = addon_scene("touch_area")
	area.judge = judge
	get_tree().root.size = Vector2i(1280, 720)
	level_of("recipes/touch", {area.name: area})
	await frames()
	var pressed = record(judge.lane_pressed)
	Hands.touch(0, area.size / 2.0, true)
	Hands.touch(1, Vector2(20, 20), true)
	await until(func(): return pressed == [0, 1])


func test_the_no_lanes_page():
	player.chart = load(EXAMPLES + "dive/chart.rchart")
	judge.rules = RhythmRules.preset("endless")
	var hero = Sprite2D.new()
	level_of("recipes/no-lanes", {"Hero": hero})
	player.play()
	Hands.tap_key(KEY_SPACE)
	await until(func(): return hero.position.x == 40.0)


func test_the_two_players_page():
	use_notes([[1, 0]])
	var second = Judge.new()
	second.chart_player = player
	var label = Label.new()
	level_of("recipes/two-players", {"Judge2": second, "Winner": label})
	judge.advance_to(2.0)
	second.press_at(0, 1.0)
	assert_equal(label.text, "Right wins")


func test_the_practice_page():
	use_notes([[4, 0], [12, 1], [20, 2]], 1200.0)
	player.lead_time = 0.1
	conductor.rate = 0.7
	judge.auto_hit = true
	level_of("recipes/practice")
	await until(func(): return hits.size() >= 2)
	assert_equal(hits.slice(0, 2).map(func(hit): return hit.lane), [1, 1])
	assert_true(conductor.rate > 0.75)


func test_the_song_list_page():
	var list = ItemList.new()
	var level = level_of("recipes/song-list", {"ItemList": list})
	var index = level.charts.map(func(chart): return chart.title).find("Example")
	list.item_activated.emit(index)
	assert_true(conductor.is_playing() and not list.visible)
	judge.press_at(0, 0.0)
	judge.advance_to(60.0)
	assert_true(list.visible and list.get_item_text(index).ends_with("Best: 300"))


## With no url, nothing is sent. The server has tests of its own.
func test_the_online_page():
	use_notes([[1, 0]])
	var online = RhythmOnline.new()
	var board = addon_scene("leaderboard")
	board.online = online
	board.hide()
	var lanes = addon_scene("lanes")
	lanes.judge = judge
	level_of("online", {"RhythmOnline": online, board.name: board, lanes.name: lanes})
	judge.press_at(0, 1.0)
	assert_true(board.visible and not lanes.visible)
	assert_equal(online.profile.get_best("first", "")[0].score, 300)


func test_the_stems_page():
	player.chart = load(EXAMPLES + "duel/chart.rchart")
	level_of("recipes/stems")
	player.play()
	judge.press_at(player.get_note_lane(0), player.get_note_time(0))
	assert_near(conductor.get_stem_volume("vocals"), -11.0, 0.01)


func test_the_interactive_music_page():
	conductor.stream = AudioStreamInteractive.new()
	conductor.stream.clip_count = 2
	for clip in 2:
		conductor.stream.set_clip_name(clip, ["calm", "chase"][clip])
		conductor.stream.set_clip_stream(clip, steps([0.5 * clip], 0.1, true))
	level_of("recipes/interactive-music")
	conductor.play()
	Hands.tap_key(KEY_SPACE)
	await until_something_sounds()


func test_the_jump_of_the_interactive_music_page():
	use_notes(range(16).map(func(note): return [note * 0.1, 0]), 480.0)
	level_of("recipes/interactive-music", {}, 1)
	judge.auto_hit = true
	var bars = record(conductor.bar)
	player.lead_time = 0.1
	player.play()
	await until(func(): return bars.size() >= 3)
	assert_equal(bars.slice(0, 3), [0, 1, 8])


func test_the_calibration_page():
	use_notes(range(20).map(func(beat): return [beat, 0]))
	var calibrator = Calibrator.new()
	calibrator.conductor = conductor
	calibrator.judge = judge
	level_of("recipes/calibration", {"Calibrator": calibrator})
	for beat in 20:
		judge.press_at(0, beat + 0.08)
	assert_near(conductor.audio_offset, 0.08)
