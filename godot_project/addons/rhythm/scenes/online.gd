@tool
@icon("../icons/rhythm_online.svg")
class_name RhythmOnline
extends Node
## Keeps a profile on every device, and sends plays to leaderboards, through a rhythm-server.
##
## Make it an autoload, and set [member url] and [member profile]. Each method returns at once, and
## a signal brings its result, or else [signal failed] does. Plays and the profile wait until the
## server can be reached, even after the game has been closed.
## [br][br]With no [member url], every method does nothing, and nothing touches the network.

## The server has the profile, and the profile has all that the server had.
signal profile_synced
## The server has judged a play. [param rank] is the player's place on the board, from 1.
signal play_sent(board: String, score: int, rank: int)
## The server will never take a play, and it has been dropped.
signal play_refused(board: String, reason: String)
## Each entry has a [code]rank[/code], [code]name[/code], [code]score[/code], [code]player[/code]
## and [code]play[/code]. The board has [param total] players.
signal board_fetched(board: String, entries: Array[Dictionary], total: int)
## The replay that [method fetch_play] asked for.
signal play_fetched(play: String, replay: RhythmReplay)
## Show [param code], which the player types on the page at [param address].
signal sign_in_started(code: String, address: String)
## Show [param code], which the player gives to [method link] on another device.
signal link_started(code: String)
## The player's id or name, or whether they are signed in, has changed.
signal player_changed
## [method export_player] has written its file.
signal player_exported(path: String)
## The server has forgotten the player.
signal player_deleted
## [param method] is the name of the method that failed, or [code]&"send"[/code] when plays or the
## profile must wait. [param reason] can be shown to the player.
signal failed(method: StringName, reason: String)

# gdlint: disable=load-constant-name
const _Account := preload("online/account.gd")
const _Exchange := preload("online/exchange.gd")
const _Outbox := preload("online/outbox.gd")
const _Workers := preload("online/workers.gd")

const _SIGN_IN_POLL_SECONDS: float = 2.0

## The server's address, such as [code]https://scores.example.com[/code].
@export var url: String = "":
	set(value):
		value = value.strip_edges().rstrip("/")
		if value != url:
			url = value
			update_configuration_warnings()
			if is_inside_tree():
				_connect_to_server()
## Whether [method sign_in] opens the player's browser.
@export var opens_browser: bool = true

## The profile to keep in step with the player's other devices.
var profile: RhythmProfile:
	set(value):
		profile = value
		if _outbox != null:
			_outbox.profile = value

# All four are null with no server.
var _workers: _Workers
var _account: _Account
var _outbox: _Outbox
var _sign_in_timer: Timer
# The code of the sign-in that is under way.
var _sign_in_code: String = ""


func _enter_tree() -> void:
	_connect_to_server()


func _exit_tree() -> void:
	_disconnect_from_server()


func _get_configuration_warnings() -> PackedStringArray:
	if url.is_empty() or _Exchange.parse(url) != null:
		return []
	return ["Url must be a server's address, such as https://scores.example.com."]


## Whether there is a server to talk to. It may still be out of reach.
func is_enabled() -> bool:
	return _account != null


## Merges the [member profile] with the server's. That also happens at the start, with each play
## and after signing in, so it is only needed for records that have no play.
func sync_profile() -> void:
	if is_enabled():
		_outbox.add_profile()


## Sends a play from [method Judge.get_replay] to a board, where the server judges it again.
func send_play(board: String, replay: RhythmReplay) -> void:
	if not is_enabled():
		return
	var length: int = board.to_utf8_buffer().size()
	if replay == null or length == 0 or length > _Outbox.LONGEST_BOARD_NAME:
		push_error("RhythmOnline.send_play needs a replay, and a board's name of 1 to 100 bytes.")
	else:
		_outbox.add_play(board, replay)


## How many plays the server has yet to get.
func get_waiting_count() -> int:
	return _outbox.waiting.size() if is_enabled() else 0


## Asks for [param count] entries of a board, from the rank [param from]. With [param from] at 0,
## it asks for those around the player.
func fetch_board(board: String, from: int = 1, count: int = 10) -> void:
	if not is_enabled():
		return
	var is_around: bool = from < 1 and not get_player_id().is_empty()
	var place: String = "from=%d" % maxi(from, 1)
	if is_around:
		place = "around=" + get_player_id().uri_encode()
	var path: String = "/v1/boards/%s?%s&count=%d" % [board.uri_encode(), place, count]
	var answer: _Exchange = await _account.look_up(path)
	if _has_worked(&"fetch_board", answer):
		var entries: Array[Dictionary] = []
		for entry: Dictionary in answer.fields.get("entries", []):
			entry.merge({"rank": int(entry["rank"]), "score": int(entry["score"])}, true)
			entries.append(entry)
		board_fetched.emit(board, entries, int(answer.fields.get("total", 0)))


## Asks for the replay of an entry's [code]play[/code], for [method Judge.play_replay].
func fetch_play(play: String) -> void:
	if not is_enabled():
		return
	var answer: _Exchange = await _account.look_up("/v1/plays/" + play.uri_encode())
	if _has_worked(&"fetch_play", answer):
		var path: String = _account.folder.path_join("%d.fetched" % answer.get_instance_id())
		var replay: RhythmReplay = await _workers.run(_read_replay.bind(answer, path))
		if replay == null:
			failed.emit(&"fetch_play", tr("That play needs a newer version of the game."))
		else:
			play_fetched.emit(play, replay)


## The id that the player's entries have, or an empty string before the server has met them.
func get_player_id() -> String:
	return _account.player["id"] if is_enabled() else ""


## The name that other players see.
func get_player_name() -> String:
	return _account.player["name"] if is_enabled() else ""


## Whether the player has signed in, or is linked with another device.
func is_signed_in() -> bool:
	return is_enabled() and _account.player["signed_in"]


## Changes the name that other players see.
func rename(new_name: String) -> void:
	if is_enabled():
		var body: PackedByteArray = JSON.stringify({"name": new_name}).to_utf8_buffer()
		_has_worked(
			&"rename", await _account.ask_and_update(HTTPClient.METHOD_PATCH, "/v1/me", body)
		)


## Signs in through the browser: see [signal sign_in_started]. This device's records then join the
## account's, and [signal player_changed] says so.
func sign_in() -> void:
	if not is_enabled():
		return
	var answer: _Exchange = await _account.ask(HTTPClient.METHOD_POST, "/v1/sign-ins")
	if not _has_worked(&"sign_in", answer):
		return
	var code: String = str(answer.fields.get("code"))
	var address: String = str(answer.fields.get("url"))
	_sign_in_code = code
	# The system would open a file or start a program just as readily.
	if opens_browser and _Exchange.parse(address) != null:
		OS.shell_open(address)
	_sign_in_timer.start(_SIGN_IN_POLL_SECONDS)
	sign_in_started.emit(code, address)


## Asks for a short-lived code with which another device can join this player: see
## [signal link_started].
func start_link() -> void:
	if is_enabled():
		var answer: _Exchange = await _account.ask(HTTPClient.METHOD_POST, "/v1/links")
		if _has_worked(&"start_link", answer):
			link_started.emit(str(answer.fields.get("code")))


## Joins the player whose other device shows [param code].
func link(code: String) -> void:
	if is_enabled():
		var path: String = "/v1/links/" + code.uri_encode()
		if _has_worked(&"link", await _account.ask_and_update(HTTPClient.METHOD_POST, path)):
			_catch_up()


## Leaves the account, and goes on as a new player. The [member profile] keeps what it has.
func sign_out() -> void:
	_sign_in_code = ""
	if is_signed_in():
		_account.leave()


## Writes all that the server holds of the player to a JSON file.
func export_player(path: String) -> void:
	if not is_enabled():
		return
	var answer: _Exchange = await _account.ask(HTTPClient.METHOD_GET, "/v1/me/export")
	if not _has_worked(&"export_player", answer):
		return
	if await _workers.run(answer.save_to.bind(path)):
		player_exported.emit(path)
	else:
		failed.emit(&"export_player", tr("That file could not be written."))


## Has the server forget the player, their profile and their plays. The [member profile] on this
## device stays, so the next play would send it again, as a new player's.
func delete_player() -> void:
	if not is_enabled():
		return
	if _has_worked(&"delete_player", await _account.ask(HTTPClient.METHOD_DELETE, "/v1/me")):
		_sign_in_code = ""
		_outbox.clear()
		_account.update(_Account.NOBODY)
		player_deleted.emit()


func _connect_to_server() -> void:
	if Engine.is_editor_hint():
		return
	_disconnect_from_server()
	for warning: String in _get_configuration_warnings():
		push_warning("%s: %s" % [name, warning])
	if _Exchange.parse(url) == null:
		return
	_workers = _Workers.new()
	_workers.process_mode = Node.PROCESS_MODE_ALWAYS
	_account = _Account.new(url, _workers)
	_account.changed.connect(player_changed.emit)
	_outbox = _Outbox.new(_account, _workers)
	_outbox.profile = profile
	_outbox.play_answered.connect(_on_play_answered)
	_outbox.profile_answered.connect(_on_profile_answered)
	_outbox.delayed.connect(_on_delayed)
	_sign_in_timer = Timer.new()
	_sign_in_timer.one_shot = true
	_sign_in_timer.timeout.connect(_poll_sign_in)
	for part: Node in [_account, _outbox, _sign_in_timer]:
		_workers.add_child(part)
	add_child(_workers, false, Node.INTERNAL_MODE_BACK)
	if _account.exists() or get_waiting_count() > 0:
		# By then a script has given it the profile.
		_outbox.add_profile.call_deferred()


func _disconnect_from_server() -> void:
	if _workers == null:
		return
	var workers: _Workers = _workers
	_workers = null
	_account = null
	_outbox = null
	_sign_in_timer = null
	_sign_in_code = ""
	workers.close()
	workers.queue_free()


func _poll_sign_in() -> void:
	var code: String = _sign_in_code
	if code.is_empty():
		return
	var path: String = "/v1/sign-ins/" + code.uri_encode()
	var answer: _Exchange = await _account.ask(HTTPClient.METHOD_GET, path)
	if code != _sign_in_code:
		return
	if answer.fields.get("done", false):
		_catch_up()
	elif answer.is_refused():
		failed.emit(&"sign_in", answer.get_reason())
	else:
		_sign_in_timer.start(_SIGN_IN_POLL_SECONDS)


# The server has just answered, so there is no need to wait out an earlier failure.
func _catch_up() -> void:
	if is_enabled():
		_outbox.stop()
		_outbox.add_profile()


func _has_worked(method: StringName, answer: _Exchange) -> bool:
	if answer.is_cancelled:
		return false
	if not answer.is_ok():
		failed.emit(method, answer.get_reason())
	return answer.is_ok()


func _on_play_answered(board: String, answer: _Exchange) -> void:
	if answer.is_ok():
		play_sent.emit(board, int(answer.fields.get("score", 0)), int(answer.fields.get("rank", 0)))
	else:
		play_refused.emit(board, answer.get_reason())


func _on_profile_answered(answer: _Exchange) -> void:
	if profile != null and _has_worked(&"sync_profile", answer):
		profile_synced.emit()


func _on_delayed(reason: String) -> void:
	failed.emit(&"send", reason)


static func _read_replay(answer: _Exchange, path: String) -> RhythmReplay:
	answer.save_to(path)
	var replay: RhythmReplay = RhythmReplay.load_from_file(path)
	DirAccess.remove_absolute(path)
	return replay
