extends Node
## Who this device is to one server. It makes a player when one is first needed.

## The player's id, name or sign-in has changed.
signal changed
## The request for a new player has had its answer.
signal enrolment_ended

const Exchange := preload("exchange.gd")
const Workers := preload("workers.gd")

const VERSION: int = 1
const NOBODY: Dictionary = {"id": "", "name": "", "signed_in": false, "token": ""}

## Where this server's files are kept. A token or a play must never go to another server.
var folder: String
## With the keys of [constant NOBODY].
var player: Dictionary = NOBODY.duplicate()

var _url: String
var _workers: Workers
var _file: RhythmSaveFile
var _enrolment: Exchange
var _is_enrolling: bool = false
var _is_saving: bool = false


func _init(url: String, workers: Workers) -> void:
	_url = url
	_workers = workers
	folder = "user://online/" + url.md5_text()
	DirAccess.make_dir_recursive_absolute(folder)
	_file = RhythmSaveFile.open(folder + "/player.json", VERSION)
	player.merge(_file.read(_find_fault), true)


## Whether the server has a player for this device.
func exists() -> bool:
	return not player["token"].is_empty()


## Await it for the answer to a request that needs no player.
func look_up(path: String) -> Exchange:
	return await _workers.ask(_url + path, HTTPClient.METHOD_GET, "", [])


## Await it for the answer to a request as the player. One that the server no longer knows, as
## after it was deleted from another device, is replaced by a new one.
func ask(method: HTTPClient.Method, path: String, body: PackedByteArray = []) -> Exchange:
	var answer: Exchange
	for _attempt: int in 2:
		if not exists():
			answer = await _enrol()
		if not exists():
			break
		var token: String = player["token"]
		answer = await _workers.ask(_url + path, method, token, body)
		if answer.status != HTTPClient.RESPONSE_UNAUTHORIZED:
			break
		if token == player["token"]:
			update(NOBODY)
	return answer


## Await it to ask about or change the player, and to keep what the server says of them.
func ask_and_update(
	method: HTTPClient.Method, path: String, body: PackedByteArray = []
) -> Exchange:
	var token: String = player["token"]
	var answer: Exchange = await ask(method, path, body)
	# The player may have signed out meanwhile.
	if answer.is_ok() and token in ["", player["token"]]:
		update(answer.fields)
	return answer


## Forgets the player at once, and tells the server if it can be reached.
func leave() -> void:
	var token: String = player["token"]
	update(NOBODY)
	_workers.ask(_url + "/v1/me/token", HTTPClient.METHOD_DELETE, token, [])


## Takes in those of [param fields] that a player has.
func update(fields: Dictionary) -> void:
	var before: Dictionary = player.duplicate()
	for key: String in NOBODY:
		if typeof(fields.get(key)) == typeof(NOBODY[key]):
			player[key] = fields[key]
	if player != before:
		_save()
		changed.emit()


# Requests that come together must not make a player each.
func _enrol() -> Exchange:
	if _is_enrolling:
		await enrolment_ended
		return _enrolment
	_is_enrolling = true
	_enrolment = await _workers.ask(_url + "/v1/players", HTTPClient.METHOD_POST, "", [])
	_is_enrolling = false
	update(_enrolment.fields)
	if not exists() and _enrolment.is_ok():
		_enrolment.status = 0
	enrolment_ended.emit()
	return _enrolment


# One at a time, so that an older player never lands on a newer.
func _save() -> void:
	if _is_saving:
		return
	_is_saving = true
	var saved: Dictionary = {}
	while saved != player:
		saved = player.duplicate()
		await _workers.run(_file.write.bind(saved))
	_is_saving = false


func _find_fault(values: Dictionary) -> String:
	for key: String in NOBODY:
		if typeof(values.get(key)) != typeof(NOBODY[key]):
			return '"%s" is missing, or is of the wrong type' % key
	return ""
