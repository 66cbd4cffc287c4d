extends MarginContainer
## A list of any number of songs. Only those near the view have buttons; margins stand for the rest.

## A song's button was pressed.
signal song_pressed(song: Song)

const Song := preload("res://scenes/shared/song.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const SONG_BUTTON: PackedScene = preload("song_button.tscn")
## The buttons beyond each edge of the view, to which keys and pads can move the focus.
const ROWS_BEYOND_VIEW: int = 8

## The container that scrolls the list.
@export var view: ScrollContainer
## The control that takes the focus from a button that is scrolled far out of view.
@export var fallback_focus: Control

var _songs: Array[Song] = []
var _chosen: Song
var _buttons: Dictionary[int, Button] = {}
var _row_height: int = 0

@onready var _rows: VBoxContainer = get_child(0)


func _ready() -> void:
	var sample: Button = SONG_BUTTON.instantiate()
	_row_height = roundi(sample.custom_minimum_size.y) + _rows.get_theme_constant(&"separation")
	sample.free()
	view.get_v_scroll_bar().value_changed.connect(_update.unbind(1))
	view.resized.connect(_update)


## Lists [param songs], and scrolls to the one that is [param chosen].
func show_songs(songs: Array[Song], chosen: Song) -> void:
	for index: int in _buttons.keys():
		_remove_button(index)
	_songs = songs
	_chosen = chosen
	_update()
	# The view learns its new length only once the containers have been laid out.
	get_tree().process_frame.connect(
		_scroll_to_chosen, CONNECT_ONE_SHOT | CONNECT_REFERENCE_COUNTED
	)


func _scroll_to_chosen() -> void:
	var top: int = _songs.find(_chosen) * _row_height
	if top + _row_height > view.size.y:
		view.scroll_vertical = top - roundi((view.size.y - _row_height) / 2.0)


func _update() -> void:
	var top: float = float(view.scroll_vertical) / _row_height
	var end: int = mini(ceili(top + view.size.y / _row_height) + ROWS_BEYOND_VIEW, _songs.size())
	var first: int = clampi(floori(top) - ROWS_BEYOND_VIEW, 0, maxi(end - 1, 0))
	for index: int in _buttons.keys():
		if index < first or index >= end:
			_remove_button(index)
	for index: int in range(first, end):
		if not _buttons.has(index):
			_buttons[index] = _add_button(_songs[index])
			_rows.move_child(_buttons[index], index - first)
	add_theme_constant_override(&"margin_top", first * _row_height)
	add_theme_constant_override(&"margin_bottom", (_songs.size() - end) * _row_height)
	Stage.dress_buttons(_rows)


func _add_button(song: Song) -> Button:
	var button: Button = SONG_BUTTON.instantiate()
	_rows.add_child(button)
	button.get_node(^"%Title").text = song.get_title()
	button.get_node(^"%Artist").text = song.get_artist()
	button.get_node(^"%Artist").visible = not song.get_artist().is_empty()
	button.get_node(^"%Length").text = Wording.duration(song.get_duration())
	button.button_pressed = song == _chosen
	button.pressed.connect(_on_button_pressed.bind(song))
	return button


func _remove_button(index: int) -> void:
	var button: Button = _buttons[index]
	_buttons.erase(index)
	if button.has_focus():
		fallback_focus.grab_focus()
	_rows.remove_child(button)
	button.queue_free()


func _on_button_pressed(song: Song) -> void:
	_chosen = song
	song_pressed.emit(song)
