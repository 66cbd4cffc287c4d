## RhythmOnline, the leaderboard and the demo games, with a real server that has the demo's boards.
# test: needs server
# test: timeout 180
extends "../support/scene_case.gd"

const Endless = preload("res://scenes/endless/setup.gd")
const Song = preload("res://scenes/shared/song.gd")
const NAME = "[b]%s'; --"

var server = OS.get_environment("RHYTHM_SERVER")


func before_each():
	Online.server = ""
	Online.follow_settings()
	await frames()
	DirAccess.remove_absolute("user://online/%s/player.json" % server.md5_text())
	super()
	Online.server = server
	Online.follow_settings()


func test_a_song_of_lanes_reaches_its_board_and_can_be_watched_and_raced():
	var setup = Setup.new()
	setup.song = Song.list()[0]
	setup.chart = setup.song.charts[0]
	setup.has_life_gauge = true
	var sent = record(Online.play_sent)
	await open(Setup.GAME, {"setup": setup})
	_hit(part("Judge"), 12)
	var score = part("Judge").score
	part("Judge").advance_to(1000.0)
	await arrive_at(Setup.RESULT)
	await until(func(): return sent)
	assert_equal(sent, [["paper_comets-easy-life", score, 1]])
	Online.rename(NAME)
	await Online.player_changed
	Hands.click(part("BoardButton"))
	var row = await _first_row()
	assert_equal(row.get_node("%Name").text, NAME)
	assert_equal(row.get_node("%Score").text, RhythmWording.number(score))

	Hands.click(row.get_node("%Watch"))
	await arrive_at(Setup.GAME)
	part("Judge").advance_to(1000.0)
	assert_equal(part("Judge").score, score)
	row = await _first_row()
	Hands.click(row.get_node("%Race"))
	await arrive_at(Setup.GAME)
	var ghost = scene.find_child("Ghost", true, false)
	ghost.get_node("%Judge").advance_to(1000.0)
	_hit(part("Judge"), 1)
	await frames()
	assert_equal(ghost.get_node("%Lead").text, RhythmWording.number(score - 300) + " behind")
	assert_equal([sent.size(), Profile.shared().get_total("lanes", "plays")], [1, 1])


## In real time, so that the notes and the tempo come as frames bring them.
func test_the_daily_challenge_reaches_its_board_and_can_be_watched():
	var setup = Endless.new()
	setup.mode = Endless.DAILY
	var sent = record(Online.play_sent)
	await open(Endless.GAME, {"setup": setup})
	var run = part("Run")
	for note in 4:
		await until(func(): return run.conductor.get_beat() >= note - 0.05)
		run.judge.press(run.chart_player.get_note_lane(note))
	var score = run.judge.score
	var lanes = range(6).map(run.chart_player.get_note_lane)
	assert_true(run.conductor.get_bpm_at(100) > 80)
	for stray in 3:
		run.judge.press(run.chart_player.get_note_lane(3))
	await arrive_at(Endless.GAME_OVER)
	await until(func(): return sent)
	assert_equal(sent, [["endless-normal-" + setup.date, score, 1]])
	Hands.click(part("BoardButton"))
	Hands.click((await _first_row()).get_node("%Watch"))
	await arrive_at(Endless.GAME)
	run = part("Run")
	await until(func(): return run.judge.life == 0, 15.0)
	assert_equal([run.judge.score, range(6).map(run.chart_player.get_note_lane)], [score, lanes])
	await arrive_at(Stage.BOARD)
	assert_equal([sent.size(), Profile.shared().get_total("endless", "plays")], [1, 1])


func test_a_board_is_paged_and_opens_at_the_players_place():
	var sent = record(Online.play_sent)
	for hits in range(12, 0, -1):
		Online._account.update(Online._account.NOBODY)
		Online.send_play("practice", _practice(hits))
		await until(func(): return sent.size() == 13 - hits)
	await open(Stage.BOARD, {"setup": Setup.new()})
	var board = part("Leaderboard")
	var ranks = func():
		var rows = board.get_node("%Rows").get_children()
		return rows.map(func(row): return row.get_node("%Rank").text.to_int())
	await until(func(): return 12 in ranks.call())
	assert_true(board.get_node("%Lower").disabled)
	Hands.click(board.get_node("%Top"))
	await until(func(): return ranks.call() == [1, 2, 3, 4, 5, 6, 7])
	Hands.click(board.get_node("%Lower"))
	await until(func(): return ranks.call() == [8, 9, 10, 11, 12, 0, 0])
	board.board = "none"
	await until(func(): return "none" in board.get_node("%Message").text)


func test_a_play_that_cannot_count_is_dropped_with_the_reason():
	var refusals = record(Online.play_refused)
	Online.send_play("practice", _practice(1, true))
	Online.send_play("practice-life", _practice(1))
	await until(func(): return refusals.size() == 2)
	assert_true("auto-play" in str(refusals) and "other rules" in str(refusals), refusals)
	assert_equal(Online.get_waiting_count(), 0)


func test_settings_links_exports_signs_out_and_deletes():
	var other = RhythmOnline.new()
	other.url = server.replace("http", "HTTP")
	other.profile = RhythmProfile.open("user://other.json")
	other.profile.record("pulse", "", 41)
	add(other).sync_profile()
	await other.profile_synced
	other.start_link()
	var code = await other.link_started
	await open(Stage.SETTINGS, {"page": 4})
	var page = part("OnlinePage")
	page.get_node("%OtherCode").text = code.to_lower()
	Hands.click(page.get_node("%Link"))
	await until(func(): return Profile.best_score("pulse", "") == 41)
	assert_equal(Online.get_player_id(), other.get_player_id())
	page.get_node("%ExportDialog").file_selected.emit("user://me.json")
	await Online.player_exported
	assert_true("pulse" in FileAccess.get_file_as_string("user://me.json"))

	assert_equal(page.get_node("%SignIn").text, "Sign out")
	Hands.click(page.get_node("%SignIn"))
	Online.sync_profile()
	await Online.profile_synced
	assert_true(Online.get_player_id() not in ["", other.get_player_id()])
	Hands.click(page.get_node("%Delete"))
	await frames()
	Hands.click(page.get_node("%Delete"))
	await Online.player_deleted
	assert_true(not Online.is_enabled() and not page.get_node("%Switch").button_pressed)
	assert_equal(Profile.best_score("pulse", ""), 41)


func _first_row():
	await arrive_at(Stage.BOARD)
	var row = part("Leaderboard").get_node("%Rows").get_child(0)
	await until(func(): return row.get_node("%Watch").visible)
	await frames()
	return row


func _hit(judge, count):
	var notes = judge.chart_player
	for note in count:
		judge.press_at(notes.get_note_lane(note), notes.get_note_time(note) + 0.001)
		judge.release_at(notes.get_note_lane(note), notes.get_note_time(note) + 0.002)


func _practice(hits, plays_itself = false):
	var judge = add(Judge.new())
	judge.chart_player = add(ChartPlayer.new())
	judge.chart_player.conductor = add(Conductor.new())
	judge.chart_player.chart = Song.practice().charts[0]
	judge.auto_hit = plays_itself
	_hit(judge, hits)
	return judge.get_replay()
