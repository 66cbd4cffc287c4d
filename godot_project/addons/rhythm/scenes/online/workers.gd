extends Node
## Does slow work on other threads, so that no frame waits for the disk or the network.

## A frame has begun, in which threads may have ended.
signal polled

const Exchange := preload("exchange.gd")

## From [method close] on, no request is made, and other work is done at once.
var is_closed: bool = false

var _exchanges: Array[Exchange] = []


func _process(_delta: float) -> void:
	polled.emit()


## Gives up the requests and finishes the saves. Whoever awaits one goes on now, because a
## coroutine that is left waiting leaks.
func close() -> void:
	is_closed = true
	for exchange: Exchange in _exchanges:
		exchange.is_cancelled = true
	polled.emit()


## Await it for what [param work] returns.
func run(work: Callable) -> Variant:
	if is_closed:
		return work.call()
	var thread: Thread = Thread.new()
	thread.start(work)
	await polled
	while thread.is_alive() and not is_closed:
		await polled
	return thread.wait_to_finish()


## Await it for a server's answer.
func ask(url: String, method: HTTPClient.Method, token: String, body: PackedByteArray) -> Exchange:
	var exchange: Exchange = Exchange.new()
	exchange.is_cancelled = is_closed
	if not is_closed:
		_exchanges.append(exchange)
		await run(exchange.perform.bind(url, method, token, body))
		_exchanges.erase(exchange)
	return exchange
