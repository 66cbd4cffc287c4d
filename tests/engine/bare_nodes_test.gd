## The addon's classes as Add Child Node makes them, without their scenes.
extends "../support/test_case.gd"

const Hands = preload("../support/hands.gd")


func test_a_class_that_needs_its_scene_names_it_and_does_nothing():
	var scenes = {
		RhythmLanes: "lanes",
		RhythmCalibration: "calibration",
		RhythmCalibrationProfiles: "calibration_profiles",
		RhythmTimingOverlay: "timing_overlay",
	}
	for type in scenes:
		expect_error("add res://addons/rhythm/scenes/%s.tscn instead" % scenes[type])
		var node = add(type.new())
		await frames()
		Hands.tap_key(KEY_ESCAPE)
		node.hide()
		assert_equal(node._get_configuration_warnings().size(), 1)


func test_a_histogram_needs_no_scene_and_redraws_for_each_property():
	var histogram = add(RhythmHistogram.new())
	await frames()
	var draws = record(histogram.draw)
	var values = {"errors": [0.0], "max_error": 0.0, "font_size": 9, "gradient": Gradient.new()}
	for property in values:
		draws.clear()
		histogram.set(property, values[property])
		await frames()
		assert_equal(draws.size(), 1, property)
