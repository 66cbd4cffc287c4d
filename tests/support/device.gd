## One of the two devices of ../src/devices.rs: the demo, played by this script. What it prints
## after "Device says:" is for that test.
extends "scene_case.gd"

## How many notes of the practice song this device's player hits.
var hits = int(OS.get_environment("RHYTHM_HITS"))


## The profile must outlast a run.
func before_each():
	Online.opens_browser = false


func test_offline():
	var failures = record(Online.failed)
	await open(Setup.GAME)
	var notes = part("ChartPlayer")
	for note in hits:
		part("Judge").press_at(notes.get_note_lane(note), notes.get_note_time(note))
	scene._finish()
	await until(func(): return failures and Online.get_waiting_count() == 1, 20.0)


func test_signing_in():
	assert_equal(Profile.shared().get_total("lanes", "plays"), 1)
	await open(Stage.SETTINGS, {"page": 4})
	await until(func(): return Online.get_waiting_count() == 0, 30.0)
	part("OnlinePage").get_node("%SignIn").pressed.emit()
	var started = await Online.sign_in_started
	assert_equal(part("OnlinePage").get_node("%Code").text, started[0])
	printerr("Device says: %s %s" % started)
	await until(Online.is_signed_in, 60.0)
	for _try in 100:
		if Profile.shared().get_total("lanes", "plays") == 2:
			break
		await seconds(0.5)
		Online.sync_profile()
	var scores = Profile.shared().get_best("lanes", "practice").map(func(best): return best.score)
	assert_equal(scores, [1500, 900])
	Online.fetch_board("practice")
	var board = await Online.board_fetched
	assert_equal(
		[board[2], board[1][0].score, board[1][0].player], [1, 1500, Online.get_player_id()]
	)
	Profile.shared().export_to("user://end.json")
	printerr("Device says: %s %s" % [Online.get_player_id(), FileAccess.get_md5("user://end.json")])
