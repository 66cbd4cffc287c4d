extends "res://scenes/shared/menu.gd"
## Practice mode: picks a section of the chosen chart, a speed and whether to loop.

const Drill := preload("drill.gd")
const MenuMusic := preload("res://scenes/shared/menu_music.gd")
const SectionView := preload("section_view.gd")
const Setup := preload("setup.gd")
const SliderRow := preload("res://scenes/settings/slider_row.gd")

## The chart to practise, and the last choices for it.
var setup: Setup = Setup.new()

@onready var _music: MenuMusic = %MenuMusic
@onready var _section: SectionView = %Section
@onready var _from: SliderRow = %From
@onready var _to: SliderRow = %To
@onready var _speed: SliderRow = %Speed


func _ready() -> void:
	if setup.drill == null or not setup.drill.is_of(setup.chart):
		setup.drill = Drill.new(setup.chart)
	var drill: Drill = setup.drill
	%Title.text = setup.song.get_title()
	%Difficulty.text = setup.song.get_difficulty(setup.chart)
	_section.counts = drill.count_notes()
	_from.count_between(0, drill.get_bar_count() - 1, _word_bar)
	_to.count_between(1, drill.get_bar_count(), _word_bar)
	_speed.show_value(drill.speed)
	%Loop.button_pressed = drill.loops
	_show_section()
	_music.metronome = setup.is_silent()
	_music.preview(setup.chart, maxf(drill.time_of(drill.from_bar), 0.0))
	super()


func _word_bar(bar: int) -> String:
	var seconds: int = maxi(roundi(setup.drill.time_of(bar)), 0)
	return "%d:%02d" % [floori(seconds / 60.0), seconds % 60]


func _show_section() -> void:
	_from.show_value(setup.drill.from_bar)
	_to.show_value(setup.drill.to_bar)
	_section.show_section(setup.drill.from_bar, setup.drill.to_bar)


func _on_from_changed(bar: float) -> void:
	setup.drill.from_bar = roundi(bar)
	setup.drill.to_bar = maxi(setup.drill.to_bar, roundi(bar) + 1)
	_show_section()


func _on_to_changed(bar: float) -> void:
	setup.drill.to_bar = roundi(bar)
	setup.drill.from_bar = mini(setup.drill.from_bar, roundi(bar) - 1)
	_show_section()


func _on_speed_changed(speed: float) -> void:
	setup.drill.speed = speed


func _on_loop_toggled(is_on: bool) -> void:
	setup.drill.loops = is_on


func _on_play_pressed() -> void:
	Stage.go(Setup.GAME, {&"setup": setup})


func _on_back_requested() -> void:
	setup.drill = null
	Stage.go(Setup.SONG_CHOICE, {&"setup": setup})
