## RhythmOnline with no server, and with a pretended one that misbehaves.
extends "../support/scene_case.gd"

const PLAYER = '{"id": "7", "token": "secret", "name": "Calm Heron", "signed_in": false}'

var listener = TCPServer.new()
var peers = {}
## The first line of each request, and when it came.
var requests = []
var times = []
## Gives the status line and headers, and the body, for a request's first line. Nothing is silence.
var answer = func(_request): return []


func before_each():
	super()
	listener.listen(0, "127.0.0.1")


func _process(_delta):
	while listener.is_connection_available():
		peers[listener.take_connection()] = ""
	for peer in peers:
		peer.poll()
		if peer.get_status() != StreamPeerTCP.STATUS_CONNECTED or not peer.get_available_bytes():
			continue
		var is_new = peers[peer].is_empty()
		peers[peer] += peer.get_string(peer.get_available_bytes())
		if is_new:
			requests.append(peers[peer].get_slice(" HTTP", 0))
			times.append(Time.get_ticks_msec() / 1000.0)
			var parts = answer.call(requests[-1])
			if parts:
				var text = "HTTP/1.1 %s\r\nContent-Length: %d\r\n\r\n%s"
				peer.put_data((text % [parts[0], parts[1].length(), parts[1]]).to_utf8_buffer())


func test_with_no_url_nothing_is_sent_stored_or_shown():
	var failures = record(Online.failed)
	Online.send_play("practice", _replay())
	for method in ["sync_profile", "sign_in", "start_link", "sign_out", "delete_player"]:
		Online.call(method)
	Online.fetch_board("practice")
	await open(Setup.SONG_CHOICE)
	assert_true(not part("BoardButton").visible)
	await open(Stage.SETTINGS)
	assert_true(not part("OnlineTab").visible)
	assert_equal([failures, Online.get_child_count(true), Online.get_waiting_count()], [[], 0, 0])
	assert_true(not DirAccess.dir_exists_absolute("user://online"))


func test_a_url_that_is_none_is_warned_of():
	expect_error("Url must be")
	var online = add(RhythmOnline.new())
	online.url = "scores.example.com"
	assert_true(not online.is_enabled())


func test_a_silent_server_holds_up_no_frame_and_its_play_outlasts_the_game():
	var online = _online()
	online.send_play("../a/b", _replay())
	await until(func(): return requests.size() == 1)
	await frames(20)
	online.free()
	answer = _as_server.bind("200 OK", '{"score": 300, "rank": 2}')
	online = _online()
	assert_equal(online.get_waiting_count(), 1)
	var sent = record(online.play_sent)
	await until(func(): return sent)
	assert_equal([sent, online.get_waiting_count()], [[["../a/b", 300, 2]], 0])
	assert_true("POST /v1/boards/..%2Fa%2Fb/plays" in requests, requests)


func test_a_play_waits_ever_longer_through_answers_that_are_not_the_servers():
	var pages = [["200 OK", "<html>"], ["404 Not Found", "<html>"], ["422 No", '{"error": "bad"}']]
	answer = func(request):
		return pages.pop_front() if "plays" in request else _as_server(request, "", "")
	var online = _online()
	var failures = record(online.failed)
	var refusals = record(online.play_refused)
	online.send_play("a", _replay())
	await until(func(): return refusals, 20.0)
	assert_equal(failures, [["send", "The server cannot be reached."], failures[0]])
	assert_equal([refusals, online.get_waiting_count()], [[["a", "bad"]], 0])
	assert_true(times[2] - times[1] > 1.4 and times[3] - times[2] > 2.9, times)


func test_a_server_that_asks_for_a_rest_gets_it():
	answer = _as_server.bind("429 Slow\r\nRetry-After: 60", '{"error": "too many"}')
	var online = _online()
	var failures = record(online.failed)
	online.send_play("a", _replay())
	await until(func(): return failures)
	online.send_play("a", _replay())
	await seconds(2.5)
	assert_equal([requests.size(), online.get_waiting_count()], [2, 2])


func test_requests_that_come_together_make_one_player():
	answer = _as_server.bind("201 Created", '{"code": "ABC"}')
	var online = _online()
	var codes = record(online.link_started)
	online.start_link()
	online.start_link()
	await until(func(): return codes.size() == 2)
	assert_equal(requests.count("POST /v1/players"), 1)


func test_the_first_released_player_file_opens_and_is_kept_from_other_servers():
	var folder = "user://online/" + _url().md5_text()
	DirAccess.make_dir_recursive_absolute(folder)
	var sample = get_script().resource_path.get_base_dir().path_join("samples/player-1.json")
	DirAccess.copy_absolute(sample, folder + "/player.json")
	var online = _online()
	assert_equal([online.get_player_name(), online.is_signed_in()], ["Calm Heron", true])
	await until(func(): return requests)
	assert_true("Bearer secret" in peers.values()[0])
	online.url = _url() + "/other"
	assert_equal([online.get_player_id(), online.is_signed_in()], ["", false])


func _as_server(request, status, body):
	return ["200 OK", PLAYER] if request in ["POST /v1/players", "GET /v1/me"] else [status, body]


func _url():
	return "http://127.0.0.1:%d" % listener.get_local_port()


func _online():
	var online = RhythmOnline.new()
	online.url = _url()
	return add(online)


func _replay():
	var judge = add(Judge.new())
	judge.chart_player = add(ChartPlayer.new())
	judge.chart_player.conductor = add(Conductor.new())
	judge.chart_player.chart = RhythmChart.from_seed(1)
	judge.press_at(0, 0.0)
	return judge.get_replay()
