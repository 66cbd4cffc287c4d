## Quits while songs are being analysed. The harness poisons freed memory and looks for leaks.
# test: runs 6
extends "../support/test_case.gd"

const RECORDING = "res://songs/paper_comets/paper_comets.ogg"

var from_file = RhythmAnalyzer.new()
var awaited = RhythmAnalyzer.new()


func test_quitting_in_mid_analysis_neither_crashes_nor_leaks():
	DirAccess.copy_absolute(RECORDING, "user://song.ogg")
	from_file.cache_folder = "user://cache"
	from_file.analyze_file("user://song.ogg")
	_await_an_analysis()
	RhythmAnalyzer.new().analyze_file(RECORDING)
	assert_true(from_file.is_busy())
	await seconds(run_index * 0.04)
	quits_without_cleanup = true


func _await_an_analysis():
	awaited.analyze_stream(load(RECORDING))
	await awaited.finished
