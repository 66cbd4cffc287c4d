# test: timeout 120
extends "../support/ring_case.gd"


func test_every_game_shows_the_offsets_before_a_song_and_one_press_leads_to_changing_them():
	var calibrator = add(Calibrator.new())
	calibrator.set_offsets(0.18, -0.02)
	calibrator.save_profile("Back")
	for path in [
		Setup.SONG_CHOICE,
		Ring.MENU,
		"res://scenes/endless/home.tscn",
		"res://scenes/pulse/game.tscn"
	]:
		calibrator.set_offsets(0.0, 0.0)
		await open(path)
		var setup = scene.get("setup")
		assert_equal(_button().text, "Timing is not calibrated")
		calibrator.set_offsets(0.05, 0.0)
		assert_equal(_button().text, "Offsets: audio 50 ms, input 0 ms")
		Hands.click(_button())
		await arrive_at(Stage.CALIBRATION)
		calibrator.use_profile("Back")
		Hands.tap_key(KEY_ESCAPE)
		await arrive_at(path)
		assert_equal(scene.get("setup"), setup, "the choice of song stays")
		TranslationServer.set_locale("es")
		await frames()
		assert_equal(words_of(_button()), "Back: audio 180 ms, entrada -20 ms")
		TranslationServer.set_locale("en")


func _button():
	return scene.find_child("Offsets")
