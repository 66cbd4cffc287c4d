extends "res://scenes/shared/menu.gd"
## Picks a song, its difficulty and the options, while the song plays.

const Device := preload("res://scenes/shared/device.gd")
const Disc := preload("disc.gd")
const Origin := preload("origin.gd")
const MenuMusic := preload("res://scenes/shared/menu_music.gd")
const PlayerSongs := preload("res://scenes/shared/player_songs.gd")
const Setup := preload("setup.gd")
const Song := preload("res://scenes/shared/song.gd")
const SongList := preload("song_list.gd")
const Wording := preload("res://scenes/shared/wording.gd")

const DIFFICULTY_BUTTON: PackedScene = preload("difficulty_button.tscn")
## Past this, the difficulties scroll instead of pushing Play off the screen.
const DIFFICULTIES_HEIGHT: float = 256.0
const DIFFICULTY_LETTERS: int = 30
const MESSAGES_SHOWN: int = 20
## A small library is listed while the wipe still covers the screen.
const LISTING_PATIENCE: float = 0.1

## The choice to start from. Without one, the first song is chosen.
var setup: Setup

var _previewed: Song
## The song and the name of the cover that is shown.
var _covered: Array = []

@onready var _player_songs: PlayerSongs = %PlayerSongs
@onready var _progress: ProgressBar = %Progress
@onready var _music: MenuMusic = %MenuMusic
@onready var _song_list: SongList = %SongList
@onready var _difficulties: Container = %Difficulties
@onready var _disc: Disc = %Disc
@onready var _life_gauge: Button = %LifeGauge
@onready var _watch: Button = %Watch


func _ready() -> void:
	if setup == null:
		setup = Setup.new()
		setup.song = Song.list()[0]
	_life_gauge.button_pressed = setup.has_life_gauge
	_watch.button_pressed = setup.is_watching
	%AddSongs.visible = not Device.is_phone
	_player_songs.list(LISTING_PATIENCE)
	if _player_songs.is_busy():
		var songs: Array[Song] = Song.list()
		var index: int = songs.find_custom(setup.song.is_same)
		_song_list.show_songs(songs, songs[index] if index >= 0 else null)
		_show_song(setup.song)
	super()


func _process(_delta: float) -> void:
	set_process(%Listing.visible)
	var progress: Vector2i = _player_songs.get_progress()
	_progress.max_value = maxi(progress.y, 1)
	_progress.value = progress.x
	%Count.text = "%s / %s" % [Wording.number(progress.x), Wording.number(progress.y)]


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and is_node_ready():
		_player_songs.look_for_changes()


func _on_player_songs_listed() -> void:
	%Listing.hide()
	var songs: Array[Song] = Song.list() + _player_songs.songs
	setup.choose_again(songs)
	_song_list.show_songs(songs, setup.song)
	_show_song(setup.song)
	var refusals: PackedStringArray = _player_songs.refusals
	%Refusals.visible = not refusals.is_empty()
	%Refusals.text = tr("These files could not be read:") + "\n"
	%Refusals.text += "\n".join(refusals.slice(0, MESSAGES_SHOWN))
	if refusals.size() > MESSAGES_SHOWN:
		%Refusals.text += "\n+%s" % Wording.number(refusals.size() - MESSAGES_SHOWN)


func _on_player_songs_outdated() -> void:
	Stage.go(Setup.SONG_CHOICE, {&"setup": setup})


func _show_song(song: Song) -> void:
	setup.song = song
	%Title.text = song.get_title()
	%Artist.text = song.get_artist()
	%Warnings.visible = not song.warnings.is_empty()
	%Warnings.text = "\n".join(song.warnings.slice(0, 1))
	%Warnings.tooltip_text = "\n".join(song.warnings.slice(0, MESSAGES_SHOWN))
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
	if _previewed == null or not _previewed.is_same(song):
		_music.metronome = setup.is_silent()
		_music.preview(setup.chart, setup.chart.preview_time)
	_previewed = song


func _show_chart(chart: RhythmChart) -> void:
	setup.chart = chart
	_disc.show_chart(chart)
	%Facts.text = Wording.facts(chart.bpm, Origin.count_targets(chart))
	var credits: PackedStringArray = []
	if chart.level > 0.0:
		credits.append(tr("Level %s") % String.num(chart.level, 1).trim_suffix(".0"))
	if not chart.charter.is_empty():
		credits.append(tr("Chart by %s") % chart.charter)
	%Credits.text = " · ".join(credits)
	%Credits.visible = not credits.is_empty()
	_show_cover(chart)
	%BoardButton.refresh()
	var best: int = setup.get_best_score()
	%Best.text = tr("Best: %s") % Wording.number(best) if best > 0 else ""


func _show_cover(chart: RhythmChart) -> void:
	# A song's charts mostly share one, and a big picture is slow to read.
	if _covered != [setup.song, chart.cover]:
		_covered = [setup.song, chart.cover]
		%Cover.texture = chart.get_cover_texture()
	%Cover.visible = %Cover.texture != null
	_disc.visible = not %Cover.visible


func _on_difficulties_minimum_size_changed() -> void:
	var height: float = %Difficulties.get_combined_minimum_size().y
	%DifficultyList.custom_minimum_size.y = minf(height, DIFFICULTIES_HEIGHT)
	%DifficultyList.clip_contents = height > DIFFICULTIES_HEIGHT


func _on_song_pressed(song: Song) -> void:
	if not song.open():
		_on_player_songs_outdated()
	elif song != setup.song:
		setup.song.close()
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


func _on_practise_pressed() -> void:
	Stage.go(Setup.DRILL_CHOICE, {&"setup": setup})


func _on_back_requested() -> void:
	Stage.go(Stage.TITLE)
