extends "res://scenes/shared/menu.gd"
## Picks a song and its difficulty, while the song plays.

const MenuMusic := preload("res://scenes/shared/menu_music.gd")
const Opener := preload("opener.gd")
const Setup := preload("setup.gd")
const Shelf := preload("shelf.gd")
const Song := preload("res://scenes/shared/song.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const SHELF_BUTTON: PackedScene = preload("shelf_button.tscn")
## How far into the song its preview starts.
const PREVIEW_SHARE: float = 0.25

## The choice to start from. Without a song, the game's own is opened.
var setup: Setup = Setup.new()

var _shelf: Shelf = Shelf.new()
# The game's own songs, by their audio files.
var _bundled: Dictionary[String, Song] = {}

@onready var _music: MenuMusic = %MenuMusic
@onready var _opener: Opener = %Opener
@onready var _songs: Container = %Songs
@onready var _play: Button = %Play


func _ready() -> void:
	for song: Song in Song.find_all(Song.FOLDER):
		var stream: AudioStream = song.charts[0].get_stream()
		if stream != null:
			_bundled[stream.resource_path] = song
	setup.set_difficulty(Settings.get_value("ring_difficulty"))
	%Difficulties.get_node(setup.difficulty.capitalize()).button_pressed = true
	%Watch.button_pressed = setup.is_watching
	_list_songs()
	super()
	if setup.analyzer != null:
		_show_song()
	elif not _bundled.is_empty():
		_opener.open(_bundled.keys()[0])


func _list_songs() -> void:
	for button: Node in _songs.get_children():
		_songs.remove_child(button)
		button.queue_free()
	for path: String in _bundled:
		_list_song(path, _bundled[path].get_title())
	for song: Dictionary in _shelf.songs:
		_list_song(song["path"], Setup.one_line(song["title"]))
	Stage.dress_buttons(_songs)


func _list_song(path: String, title: String) -> void:
	var button: Button = SHELF_BUTTON.instantiate()
	_songs.add_child(button)
	button.text = title
	button.tooltip_text = path
	button.set_meta(&"path", path)
	button.pressed.connect(_opener.open.bind(path))


func _show_song() -> void:
	%Title.text = setup.title
	%Artist.text = setup.artist
	%Artist.visible = not setup.artist.is_empty()
	_show_chart()
	_music.preview(setup.chart, setup.chart.get_duration() * PREVIEW_SHARE)


func _show_chart() -> void:
	%Facts.text = Wording.facts(setup.analyzer.get_bpm(), setup.chart.get_note_count())
	%Best.text = setup.describe_best()
	%Waveform.show_song(setup.analyzer, setup.chart)
	_show_readiness()


func _show_readiness() -> void:
	_play.disabled = _opener.is_busy() or setup.chart.get_note_count() == 0
	for button: Button in _songs.get_children():
		button.set_pressed_no_signal(button.get_meta(&"path") == setup.path)


func _on_opened(path: String, analyzer: RhythmAnalyzer) -> void:
	var is_first: bool = setup.analyzer == null and path in _bundled
	setup.set_song(path, analyzer)
	if path in _bundled:
		setup.title = _bundled[path].get_title()
		setup.artist = _bundled[path].get_artist()
	else:
		_shelf.add(path, setup.title)
		_list_songs()
	_show_song()
	if not is_first:
		_play.grab_focus()


func _on_difficulty_pressed(difficulty: String) -> void:
	Settings.change("ring_difficulty", difficulty)
	setup.set_difficulty(difficulty)
	if setup.analyzer != null:
		_show_chart()


func _on_watch_toggled(is_on: bool) -> void:
	setup.is_watching = is_on


func _on_options_pressed() -> void:
	Stage.go(Setup.OPTIONS, {&"setup": setup})


func _on_play_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	if _opener.is_busy() and setup.analyzer != null:
		_opener.cancel()
	else:
		Stage.go(Stage.TITLE)
