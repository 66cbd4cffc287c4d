## RhythmAnalyzer's stretches and pins, on ticks at 120 BPM that begin at 0.25 s.
extends "../support/test_case.gd"


func test_each_stretch_has_a_confidence_and_pins_move_the_detected_beat():
	var analyzer = RhythmAnalyzer.new()
	assert_equal(analyzer.pin_beats([1.0], []), "no song has been analysed")
	analyzer.analyze_file(get_script().resource_path.get_base_dir() + "/samples/ticks.mp3")
	await analyzer.finished
	var stretches = analyzer.get_stretches()
	assert_near(stretches[0].start, 0.25, 0.01)
	assert_equal(stretches[1].start, stretches[0].end)
	assert_true(stretches.all(func(it): return it.confidence > 0.8 and not it.is_doubtful))
	assert_equal(analyzer.pin_beats([2.27, 3.22, 4.28], []), "")
	assert_equal(analyzer.get_bpm(), 60.0)
	assert_true(analyzer.pin_beats([99.0], []).begins_with("a pin's time must be"))
	assert_equal([analyzer.pin_beats([], []), analyzer.get_bpm()], ["", 120.0])
