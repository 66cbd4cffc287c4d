extends Timer
## Sends plays and the profile, and tries again after ever longer waits until the server has them.
##
## A play waits on disk as a replay file, whose name is its time and its board's name in hex.

## The server has judged a play, or has refused it for good.
signal play_answered(board: String, answer: Exchange)
## The server has merged the profile, or has refused it for good.
signal profile_answered(answer: Exchange)
## Something could not be sent, and waits.
signal delayed(reason: String)

const Account := preload("account.gd")
const Exchange := preload("exchange.gd")
const Workers := preload("workers.gd")

const FIRST_WAIT: float = 2.0
const LONGEST_WAIT: float = 300.0
const EXTENSION: String = "rreplay"
## A file's name has room for no more.
const LONGEST_BOARD_NAME: int = 100

## The profile to keep in step, if any.
var profile: RhythmProfile
## The names of the plays' files, oldest first.
var waiting: Array[String] = []

var _account: Account
var _workers: Workers
var _is_profile_due: bool = false
var _is_sending: bool = false
var _wait: float = FIRST_WAIT
var _last_stamp: int = 0


func _init(account: Account, workers: Workers) -> void:
	_account = account
	_workers = workers
	one_shot = true
	ignore_time_scale = true
	timeout.connect(send)
	for file: String in DirAccess.get_files_at(account.folder):
		if file.get_extension() == EXTENSION:
			waiting.append(file)


## Keeps a play until the server has answered for it.
func add_play(board: String, replay: RhythmReplay) -> void:
	_last_stamp = maxi(_last_stamp + 1, int(Time.get_unix_time_from_system() * 1e6))
	var file: String = "%d.%s.%s" % [_last_stamp, board.to_utf8_buffer().hex_encode(), EXTENSION]
	if await _workers.run(replay.save_to_file.bind(_path_of(file))) == OK:
		waiting.append(file)
	add_profile()


## Has the profile sent, with all else that waits, unless it is too soon after a failure.
func add_profile() -> void:
	_is_profile_due = true
	if is_stopped():
		send()


## Drops all that waits.
func clear() -> void:
	_is_profile_due = false
	for file: String in waiting.duplicate():
		_remove(file)


## Sends all that waits now.
func send() -> void:
	if _is_sending:
		return
	stop()
	_is_sending = true
	var failure: Exchange = null
	while failure == null and (_is_profile_due or not waiting.is_empty()):
		failure = await _send_profile() if waiting.is_empty() else await _send_play(waiting[0])
	_is_sending = false
	if failure == null or _workers.is_closed:
		_wait = FIRST_WAIT
		return
	# Uneven, so that players do not all come back at once to a server that was down.
	start(clampf(failure.retry_after, _wait * randf_range(0.75, 1.0), LONGEST_WAIT))
	_wait = minf(_wait * 2.0, LONGEST_WAIT)
	delayed.emit(failure.get_reason())


# Each of the two gives the failure that is worth another try, if there is one.
func _send_play(file: String) -> Exchange:
	var board: String = file.get_slice(".", 1).hex_decode().get_string_from_utf8()
	var body: PackedByteArray = await _workers.run(_read.bind(_path_of(file)))
	var path: String = "/v1/boards/%s/plays" % board.uri_encode()
	var answer: Exchange = await _account.ask(HTTPClient.METHOD_POST, path, body)
	if not answer.is_ok() and not answer.is_refused():
		# One that the server trips over must not hold up the rest.
		if file in waiting and answer.status == HTTPClient.RESPONSE_INTERNAL_SERVER_ERROR:
			waiting.erase(file)
			waiting.append(file)
		return answer
	_remove(file)
	play_answered.emit(board, answer)
	return null


func _send_profile() -> Exchange:
	_is_profile_due = false
	# This also brings a new name, or a link that another device has made.
	var answer: Exchange = await _account.ask_and_update(HTTPClient.METHOD_GET, "/v1/me")
	if answer.is_ok() and profile != null:
		var path: String = _path_of("profile.json")
		var own: PackedByteArray = await _workers.run(_export.bind(profile, path))
		answer = await _account.ask(HTTPClient.METHOD_PUT, "/v1/profile", own)
		if answer.is_ok() and answer.body != own:
			var fault: String = await _workers.run(_merge.bind(profile, path, answer))
			if not fault.is_empty():
				answer.status = HTTPClient.RESPONSE_UNPROCESSABLE_ENTITY
				answer.fields = {"error": fault}
	if not answer.is_ok() and not answer.is_refused():
		_is_profile_due = true
		return answer
	profile_answered.emit(answer)
	return null


func _remove(file: String) -> void:
	waiting.erase(file)
	_workers.run(_delete.bind(_path_of(file)))


func _path_of(file: String) -> String:
	return _account.folder.path_join(file)


static func _read(path: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(path)


static func _delete(path: String) -> void:
	DirAccess.remove_absolute(path)


static func _export(own: RhythmProfile, path: String) -> PackedByteArray:
	own.export_to(path)
	var bytes: PackedByteArray = _read(path)
	_delete(path)
	return bytes


static func _merge(own: RhythmProfile, path: String, answer: Exchange) -> String:
	answer.save_to(path)
	var fault: String = own.merge_from(path)
	_delete(path)
	return fault
