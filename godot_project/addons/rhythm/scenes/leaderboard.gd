@tool
@icon("../icons/rhythm_leaderboard.svg")
class_name RhythmLeaderboard
extends VBoxContainer
## Shows a board a page at a time, and lets the player watch or race any play on it.
##
## Add [code]addons/rhythm/scenes/leaderboard.tscn[/code] with Instantiate Child Scene, and set
## [member online] and [member board]. A row has a button for each of the two signals that you
## connect.

## Give [param replay] to the level's judge with [method Judge.play_replay]. [param entry] is as in
## [signal RhythmOnline.board_fetched].
signal watch_requested(replay: RhythmReplay, entry: Dictionary)
## Give [param replay] to a second [Judge] on the same [ChartPlayer], which makes it a ghost.
signal race_requested(replay: RhythmReplay, entry: Dictionary)

# gdlint: disable=load-constant-name
const _Parts := preload("shared/parts.gd")
const _Row := preload("leaderboard/row.gd")
const _ROW: PackedScene = preload("leaderboard/row.tscn")

## The node that talks to the server. An autoload has to be set from a script.
@export var online: RhythmOnline:
	set(value):
		_listen(false)
		online = value
		_listen(true)
		show_top()
## The board's name, which is its chart's on the server, without [code].rchart[/code].
@export var board: String = "":
	set(value):
		board = value
		show_top()
## How many entries a page has.
@export_range(1, 50) var page_size: int = 8
## The colour of the player's own entry.
@export var own_color: Color = Color(1.0, 0.827, 0.361)

# The rank that the page starts at, or 0 for the page around the player.
var _from: int = 1
var _first_shown: int = 1
var _is_due: bool = false
# The entry whose replay is on its way, and the signal that it is for.
var _chosen: Dictionary = {}
var _chosen_for: Signal

@onready var _can_run: bool = _Parts.can_run(self, ^"Rows")


func _ready() -> void:
	if _can_run:
		for _index: int in page_size:
			var row: _Row = _ROW.instantiate()
			row.watch_pressed.connect(_fetch_play.bind(watch_requested))
			row.race_pressed.connect(_fetch_play.bind(race_requested))
			%Rows.add_child(row)
		_show_entries([], 0)


func _get_configuration_warnings() -> PackedStringArray:
	return _Parts.get_warnings(self, ^"Rows")


## Shows the first page.
func show_top() -> void:
	_turn_to(1)


## Shows the entries around the player's, or the first page if they have none.
func show_player() -> void:
	_turn_to(0)


func _listen(is_on: bool) -> void:
	if not is_instance_valid(online) or Engine.is_editor_hint():
		return
	var handlers: Dictionary[StringName, Callable] = {
		&"board_fetched": _on_board_fetched,
		&"play_fetched": _on_play_fetched,
		&"play_sent": _on_play_sent,
		&"failed": _on_failed,
	}
	for source: StringName in handlers:
		online.call(&"connect" if is_on else &"disconnect", source, handlers[source])


# Changes that come together make one request.
func _turn_to(from: int) -> void:
	_from = from
	if not _is_due and not Engine.is_editor_hint():
		_is_due = true
		_fetch.call_deferred()


func _fetch() -> void:
	if not is_node_ready():
		await ready
	_is_due = false
	if not _can_run:
		return
	if online == null or not online.is_enabled() or board.is_empty():
		_show_entries([], 0)
		%Message.text = tr("This game is not online.")
	else:
		%Message.text = tr("Loading…")
		online.fetch_board(board, _from, %Rows.get_child_count())


func _fetch_play(entry: Dictionary, source: Signal) -> void:
	_chosen = entry
	_chosen_for = source
	%Message.text = tr("Loading…")
	online.fetch_play(entry["play"])


func _show_entries(entries: Array[Dictionary], total: int) -> void:
	for row: _Row in %Rows.get_children():
		var entry: Dictionary = entries[row.get_index()] if row.get_index() < entries.size() else {}
		var is_own: bool = not entry.is_empty() and entry["player"] == online.get_player_id()
		row.show_entry(entry, own_color if is_own else Color.WHITE)
		row.offer(watch_requested.has_connections(), race_requested.has_connections())
	_first_shown = 1 if entries.is_empty() else entries[0]["rank"]
	%Higher.disabled = _first_shown <= 1
	%Lower.disabled = _first_shown + entries.size() > total


func _on_board_fetched(fetched: String, entries: Array[Dictionary], total: int) -> void:
	if fetched == board and _can_run:
		_show_entries(entries, total)
		%Message.text = (
			tr("Players: %d") % total if total > 0 else tr("Nobody has played this yet.")
		)


func _on_play_fetched(play: String, replay: RhythmReplay) -> void:
	if play == _chosen.get("play"):
		var entry: Dictionary = _chosen
		_chosen = {}
		%Message.text = ""
		_chosen_for.emit(replay, entry)


func _on_play_sent(sent_to: String, _score: int, _rank: int) -> void:
	if sent_to == board:
		show_player()


func _on_failed(method: StringName, reason: String) -> void:
	if method in [&"fetch_board", &"fetch_play"] and _can_run:
		%Message.text = reason


func _on_page_pressed(pages: int) -> void:
	_turn_to(maxi(_first_shown + pages * %Rows.get_child_count(), 1))
