extends RefCounted
## One request to the server, and its answer.
##
## It does not use HTTPRequest, which either shakes hands for TLS on the main thread, or has a
## thread that cannot be stopped while a server is silent.

## The Windows build of Godot notices no refused connection, and would wait out the whole timeout.
const CONNECT_MSEC: int = 10000
const TIMEOUT_MSEC: int = 30000
const POLL_MSEC: int = 4
const MOST_BYTES: int = 64 << 20
const URL_PATTERN: String = r"(?i)^http(s?)://(?:\[([\da-f:]+)\]|([^\s/:?#@]+))(?::(\d+))?(/\S*)?$"
const BUSY: Array[HTTPClient.Status] = [
	HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING
]

## The HTTP status, or 0 if no whole answer came from a server of ours.
var status: int = 0
## The answer as it came.
var body: PackedByteArray = []
## The answer's fields.
var fields: Dictionary = {}
## The seconds for which the server asked to be left alone.
var retry_after: float = 0.0
## Set it from any thread to give up.
var is_cancelled: bool = false

var _client: HTTPClient = HTTPClient.new()
var _deadline: int = Time.get_ticks_msec() + CONNECT_MSEC


## The parts of a server's address, or null if it is none.
static func parse(url: String) -> RegExMatch:
	return RegEx.create_from_string(URL_PATTERN).search(url)


## Waits for the answer, so it is for a worker thread.
func perform(url: String, method: HTTPClient.Method, token: String, sent: PackedByteArray) -> void:
	var headers: PackedStringArray = ["content-type: application/json"]
	if not token.is_empty():
		headers.append("authorization: Bearer " + token)
	var parts: RegExMatch = parse(url)
	if parts != null and _connect(parts):
		_deadline = Time.get_ticks_msec() + TIMEOUT_MSEC
		_client.request_raw(method, parts.get_string(5), headers, sent)
		if _wait() and _client.has_response():
			_read_answer()
	_client.close()


## Writes the answer to a file, and gives whether it could.
func save_to(path: String) -> bool:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	return file != null and file.store_buffer(body)


## Whether the server did what was asked.
func is_ok() -> bool:
	return status >= 200 and status < 300


## Whether asking again would be of no use.
func is_refused() -> bool:
	return status >= 400 and status < 500 and status not in [401, 408, 429]


## Why it failed, for the player.
func get_reason() -> String:
	return str(fields.get("error", tr("The server cannot be reached.")))


func _connect(parts: RegExMatch) -> bool:
	var tls: TLSOptions = TLSOptions.client() if parts.get_string(1) else null
	var port: int = parts.get_string(4).to_int() if parts.get_string(4) else -1
	return (
		_client.connect_to_host(parts.get_string(2) + parts.get_string(3), port, tls) == OK
		and _wait()
		and _client.get_status() == HTTPClient.STATUS_CONNECTED
	)


func _wait() -> bool:
	while _client.get_status() in BUSY and _may_go_on():
		OS.delay_msec(POLL_MSEC)
		_client.poll()
	return _may_go_on()


func _may_go_on() -> bool:
	return not is_cancelled and Time.get_ticks_msec() < _deadline and body.size() <= MOST_BYTES


func _read_answer() -> void:
	var code: int = _client.get_response_code()
	for header: String in _client.get_response_headers():
		if header.to_lower().begins_with("retry-after:"):
			retry_after = header.get_slice(":", 1).to_float()
	while _client.get_status() == HTTPClient.STATUS_BODY and _may_go_on():
		var chunk: PackedByteArray = _client.read_response_body_chunk()
		body.append_array(chunk)
		if chunk.is_empty():
			OS.delay_msec(POLL_MSEC)
	# A hotel's sign-in page or a proxy's error is no answer of the server's, and must drop no play.
	var json: JSON = JSON.new()
	if json.parse(body.get_string_from_utf8()) == OK and json.data is Dictionary:
		fields = json.data
		status = code if code < 300 or "error" in fields else 0
	elif code == HTTPClient.RESPONSE_NO_CONTENT:
		status = code
	elif code == HTTPClient.RESPONSE_REQUEST_ENTITY_TOO_LARGE:
		status = code
		fields = {"error": "the request is too large"}
