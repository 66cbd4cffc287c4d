## Doubtful stretches, and the pins that fit the grid again.
# test: needs editor
# test: timeout 240
@tool
extends "../support/editor_case.gd"


func test_a_pin_between_two_beats_moves_the_grid_until_it_is_taken_away():
	var chart = await _open_detected()
	var first = chart.first_beat
	var bpm = chart.bpm
	var off_beat = desk.draft.beat_to_time(4.5)
	type([KEY_X])
	var point = at(4.5, 0)
	drag([point], CTRL)
	assert_near(_miss(off_beat), 0.0, 0.01)
	assert_near(chart.bpm, bpm, 0.05)
	undo()
	assert_equal(chart.first_beat, first)
	redo()
	drag([point], CTRL)
	assert_equal([chart.first_beat, desk.song.pins.starts_bar], [first, {}])


func test_a_bar_line_is_pinned_at_the_cursor():
	await _open_detected()
	var times = [6.0, 46.0].map(desk.draft.beat_to_time)
	desk.move_to(6.0)
	type([SHIFT | KEY_Y])
	for time in times:
		assert_equal(posmod(roundi(desk.draft.time_to_beat(time)), 4), 0)
	choose("Remove All Pins")
	assert_near(desk.draft.time_to_beat(times[0]), 6.0, 0.01)


func test_a_tap_as_the_song_plays_is_followed_once_tapping_stops():
	await _open_detected()
	desk.move_to(16.0)
	type([KEY_SPACE])
	await until(func(): return desk.playhead > desk.draft.beat_to_time(17.0))
	type([KEY_Y, KEY_SPACE])
	var tapped = desk.song.pins.get_times(false)[0]
	await until(func(): return part("Said").text.contains("fitted again"))
	assert_near(_miss(tapped), 0.0, 0.1)
	choose("Remove All Pins")


func test_doubts_are_visited_in_turn_and_only_on_the_detected_grid():
	await _open_detected()
	var stretch = func(from, to):
		return {"start": desk.draft.beat_to_time(from), "end": desk.draft.beat_to_time(to)}
	desk.song._doubtful.assign([stretch.call(8, 16), stretch.call(16, 24), stretch.call(40, 48)])
	for beat in [8, 40, 8]:
		type([KEY_U])
		assert_equal(desk.cursor, beat)
	desk.document.edit("Move Grid", desk.draft.slide.bind(0.1))
	type([KEY_U])
	assert_equal(part("Said").text, "No stretch is doubtful.")


func _open_detected():
	var chart = await open(write_chart([], AUDIO))
	await until(func(): return desk.song.is_analyzed, 60.0)
	choose("Use Detected Tempo")
	return chart


func _miss(time):
	return time - desk.draft.beat_to_time(roundf(desk.draft.time_to_beat(time)))
