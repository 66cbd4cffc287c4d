## Scroll speeds change where a note is seen, and never how it is judged.
extends "../support/level_case.gd"


func before_each():
	super()
	player.lead_time = 2.0
	use_notes([[4, 0, 2], [8, 1]]).add_scroll_speed(0.0, 0.25)


func test_progress_follows_the_speeds_unless_they_are_ignored():
	assert_near(player.get_progress(0), 0.5)
	assert_near(player.get_end_progress(0), 0.25)
	assert_near(player.get_progress_at(2.0), 0.75)
	player.ignore_scroll_speeds = true
	assert_near(player.get_progress(0), -1.0)


func test_slow_notes_appear_early_and_the_song_starts_in_time_for_them():
	var appeared = record(player.note_appeared)
	conductor.lead_in = 0.0
	player.play()
	assert_true(conductor.get_song_time() < -0.5)
	await reach(0.05)
	await frames()
	assert_equal(appeared, [0, 1])


func test_the_speeds_move_with_a_change_of_tempo():
	player.chart.add_scroll_speed(4.0, 1.0)
	player.play()
	conductor.pause()
	conductor.change_tempo(120.0, 2.0)
	assert_near(player.get_progress(0) - player.get_end_progress(0), 0.5)


func test_judging_is_the_same():
	judge.press_at(0, 4.0)
	judge.release_at(0, 6.0)
	judge.press_at(1, 8.0)
	assert_equal(judge.accuracy, 100.0)
	assert_equal(hits.back().error, 0.0)


func test_a_backward_speed_is_refused():
	expect_error("speed must be from 0 to 10000")
	player.chart.add_scroll_speed(0.0, -1.0)
	assert_equal(player.chart.get_scroll_speed(1.0), 0.25)
