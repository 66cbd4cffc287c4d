extends "../support/scene_case.gd"


func test_keys_lead_from_the_title_to_a_perfect_result_of_the_practice_song_and_back():
	await open(Stage.TITLE)
	Hands.tap_key(KEY_ENTER)
	await arrive_at(Setup.SONG_CHOICE)
	Hands.click(part("Songs").get_child(-1))
	Hands.click(part("Watch"))
	assert_equal(part("Facts").text, "112 BPM · 86 notes")
	part("Play").grab_focus()
	Hands.tap_key(KEY_ENTER)
	await arrive_at(Setup.GAME)
	assert_true(part("Conductor").metronome)
	part("Conductor").rate = 8.0
	await arrive_at(Setup.RESULT)
	await until(func(): return part("Rank").text != "")
	assert_equal(
		_figures(["Verdict", "Score", "Accuracy", "BestCombo", "Perfect", "Good", "Miss"]),
		["All perfect", "86,100", "100.0%", "86", "86", "0", "0"]
	)
	assert_true(not part("Bias").visible, "auto-play has no bias")
	Hands.tap_key(KEY_ESCAPE)
	await arrive_at(Setup.SONG_CHOICE)
	assert_equal(part("Title").text, "Practice")


func test_a_pad_starts_the_recording_whose_holds_give_two_results():
	await open(Stage.TITLE)
	Hands.tap_pad(JOY_BUTTON_A)
	await arrive_at(Setup.SONG_CHOICE)
	Hands.click(part("Difficulties").get_child(-1))
	part("Play").grab_focus()
	Hands.tap_pad(JOY_BUTTON_A)
	await arrive_at(Setup.GAME)
	var chart = scene.setup.chart
	var holds = range(chart.get_note_count()).filter(chart.get_note_length).size()
	assert_equal(chart.difficulty, "Hard")
	assert_true(holds > 0 and part("Conductor").stream is AudioStreamOggVorbis)
	part("Judge").auto_hit = true
	part("Judge").advance_to(chart.get_duration() + 1.0)
	await skip_to_result()
	assert_equal(_figures(["Perfect", "Miss"]), [str(chart.get_note_count() + holds), "0"])


func test_the_result_counts_each_tier_and_its_replay_gives_the_same():
	await open(Setup.GAME, {"setup": setup_of([[0, 0], [1, 1], [2, 2, 1], [4, 3]])})
	var judge = part("Judge")
	var played = record(judge.judged)
	judge.press_at(0, 0.01)
	judge.press_at(1, 0.57)
	judge.press_at(2, 0.98)
	judge.advance_to(3.0)
	await skip_to_result()
	var figures = ["Verdict", "Accuracy", "BestCombo", "Perfect", "Good", "Miss"]
	assert_equal(_figures(figures), ["Song complete", "70.0%", "4", "3", "1", "1"])
	assert_equal(part("Histogram").errors, [0.01, 0.07, -0.02])

	Hands.click(part("Replay"))
	await arrive_at(Setup.GAME)
	var replayed = record(part("Judge").judged)
	Hands.tap_key(KEY_K)
	part("Judge").advance_to(3.0)
	var describe = func(hit): return [hit.note_index, hit.tier, hit.error]
	assert_equal(replayed.map(describe), played.map(describe))
	assert_equal(part("Hud").get_node("%Difficulty").text, "Easy · Replay")
	await skip_to_result()
	assert_equal(_figures(figures), ["Song complete", "70.0%", "4", "3", "1", "1"])


func test_a_steady_bias_is_corrected_once_and_holds_for_the_next_game():
	await _play_late_by(0.03)
	assert_equal(words_of(part("Bias").get_node("%Message")), "You usually hit 30 ms late.")
	Hands.click(part("Bias").get_node("%Correct"))
	assert_true(not part("Bias").get_node("%Correct").visible)
	await frames()
	Hands.click(part("Replay"))
	await arrive_at(Setup.GAME)
	await skip_to_result()
	assert_true(not part("Bias").visible, "after the replay")
	Hands.click(part("Retry"))
	await arrive_at(Setup.GAME)
	assert_near(part("Conductor").audio_offset + part("Judge").input_offset, 0.03)


func test_no_correction_is_offered_to_a_player_who_is_on_time():
	await _play_late_by(0.0)
	assert_true(not part("Bias").visible)


func test_an_empty_life_gauge_ends_the_song():
	var setup = setup_of(range(30).map(func(beat): return [beat, 0]))
	setup.has_life_gauge = true
	await open(Setup.GAME, {"setup": setup})
	part("Conductor").rate = 8.0
	await arrive_at(Setup.RESULT)
	assert_equal(_figures(["Verdict", "Miss"]), ["Out of life", "10"])


func test_a_chart_with_no_notes_ends_with_a_result():
	await open(Setup.GAME, {"setup": setup_of([])})
	await skip_to_result()
	assert_equal(_figures(["Verdict", "Perfect"]), ["Song complete", "0"])


func test_the_title_switches_the_game_to_spanish():
	await open(Stage.TITLE)
	Hands.click(part("Language"))
	assert_equal(words_of(part("Settings")), "Ajustes")
	await open(Setup.SONG_CHOICE)
	Hands.click(part("Songs").get_child(-1))
	assert_equal(_figures(["Title", "Facts"]), ["Práctica", "112 BPM · 86 notas"])


func _play_late_by(bias):
	await open(Setup.GAME, {"setup": setup_of(range(24).map(func(beat): return [beat, 0]))})
	for beat in 24:
		part("Judge").press_at(0, beat * 0.5 + bias + (0.008 if beat % 2 else -0.008))
	await skip_to_result()


func _figures(names):
	return names.map(part).map(words_of)


func test_practice_loops_a_section_at_its_speed_and_records_nothing():
	var setup = setup_of([[0, 0], [4, 1], [7.5, 2], [8, 3], [13, 0]])
	await open(Setup.DRILL_CHOICE, {"setup": setup})
	for step in ["From/More", "To/Less", "To/Less"]:
		Hands.click(part(step))
	part("Speed/Slider").value = 1.5
	assert_equal([part("From/Figure").text, part("To/Figure").text], ["0:02", "0:04"])
	Hands.click(part("Play"))
	await arrive_at(Setup.GAME)
	assert_equal([part("Conductor").rate, part("Conductor").keep_pitch], [1.5, true])
	var hits = record(part("Judge").judged)
	await until(func(): return hits.size() >= 3)
	assert_equal(hits.map(func(hit): return hit.lane).slice(0, 3), [1, 2, 1])
	scene.get_node("PauseMenu").quit_requested.emit()
	await arrive_at(Setup.DRILL_CHOICE)
	Hands.click(part("Loop"))
	Hands.click(part("Play"))
	await arrive_at(Setup.GAME)
	part("Judge").auto_hit = true
	await arrive_at(Setup.RESULT)
	assert_equal(_figures(["Perfect", "Miss"]), ["2", "0"])
	assert_equal([setup.get_best_score(), setup.chart.get_note_count()], [0, 5])
