extends "res://scenes/shared/menu.gd"
## Picks a song, its difficulty and the options, while the song plays.

const Device := preload("res://scenes/shared/device.gd")
const Disc := preload("disc.gd")
const MenuMusic := preload("res://scenes/shared/menu_music.gd")
const PlayerSongs := preload("res://scenes/shared/player_songs.gd")
const Setup := preload("setup.gd")
const Song := preload("res://scenes/shared/song.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const SONG_BUTTON: PackedScene = preload("song_button.tscn")
const DIFFICULTY_BUTTON: PackedScene = preload("difficulty_button.tscn")
## Past this, the difficulties scroll instead of pushing Play off the screen.
const DIFFICULTIES_HEIGHT: float = 256.0
const DIFFICULTY_LETTERS: int = 30

## The choice to start from. Without one, the first song is chosen.
var setup: Setup

var _player_songs: PlayerSongs = PlayerSongs.new()

@onready var _music: MenuMusic = %MenuMusic
@onready var _songs: Container = %Songs
@onready var _difficulties: Container = %Difficulties
@onready var _disc: Disc = %Disc
@onready var _life_gauge: Button = %LifeGauge
@onready var _watch: Button = %Watch


func _ready() -> void:
	var songs: Array[Song] = Song.list() + _player_songs.songs
	if setup == null:
		setup = Setup.new()
		setup.song = songs[0]
	else:
		setup.choose_again(songs)
	_life_gauge.button_pressed = setup.has_life_gauge
	_watch.button_pressed = setup.is_watching
	for song: Song in songs:
		var button: Button = SONG_BUTTON.instantiate()
		_songs.add_child(button)
		button.get_node(^"%Title").text = song.get_title()
		button.get_node(^"%Artist").text = song.get_artist()
		button.get_node(^"%Artist").visible = not song.get_artist().is_empty()
		button.get_node(^"%Length").text = Wording.duration(song.charts[-1].get_duration())
		button.button_pressed = song == setup.song
		button.pressed.connect(_on_song_pressed.bind(song))
	%Refusals.visible = not _player_songs.refusals.is_empty()
	%Refusals.text = "\n".join(
		[tr("These files could not be read:")] + Array(_player_songs.refusals)
	)
	%AddSongs.visible = not Device.is_phone
	_show_song(setup.song)
	super()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and _player_songs.is_stale():
		Stage.go(Setup.SONG_CHOICE, {&"setup": setup})


func _show_song(song: Song) -> void:
	setup.song = song
	%Title.text = song.get_title()
	%Artist.text = song.get_artist()
	for button: Node in _difficulties.get_children():
		_difficulties.remove_child(button)
		button.queue_free()
	_show_chart(setup.chart if setup.chart in song.charts else song.charts[0])
	for chart: RhythmChart in song.charts:
		var button: Button = DIFFICULTY_BUTTON.instantiate()
		_difficulties.add_child(button)
		button.text = song.get_difficulty(chart)
		if button.text.length() > DIFFICULTY_LETTERS:
			button.tooltip_text = button.text
			button.text = button.text.left(DIFFICULTY_LETTERS - 1) + "…"
		button.button_pressed = chart == setup.chart
		button.pressed.connect(_show_chart.bind(chart))
	Stage.dress_buttons(_difficulties)
	_music.metronome = setup.chart.audio.is_empty()
	_music.preview(setup.chart, setup.chart.preview_time)


func _show_chart(chart: RhythmChart) -> void:
	setup.chart = chart
	_disc.show_chart(chart)
	%Facts.text = Wording.facts(chart.bpm, chart.get_note_count())
	var best: int = setup.get_best_score()
	%Best.text = tr("Best: %s") % Wording.number(best) if best > 0 else ""


func _on_difficulties_minimum_size_changed() -> void:
	var height: float = %Difficulties.get_combined_minimum_size().y
	%DifficultyList.custom_minimum_size.y = minf(height, DIFFICULTIES_HEIGHT)
	%DifficultyList.clip_contents = height > DIFFICULTIES_HEIGHT


func _on_song_pressed(song: Song) -> void:
	if song != setup.song:
		_show_song(song)
	first_focus.grab_focus()


func _on_option_pressed() -> void:
	setup.has_life_gauge = _life_gauge.button_pressed
	setup.is_watching = _watch.button_pressed


func _on_add_songs_pressed() -> void:
	PlayerSongs.show_folder()


func _on_settings_pressed() -> void:
	Stage.visit(Stage.SETTINGS, {&"setup": setup})


func _on_play_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Stage.TITLE)
