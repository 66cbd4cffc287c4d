extends "../support/scene_case.gd"

const Endless = preload("res://scenes/endless/setup.gd")
const Flame = preload("res://scenes/endless/flame.gd")
const Splashes = preload("res://scenes/endless/splashes.gd")


func test_a_new_player_goes_through_the_lesson_to_a_game_and_its_score():
	await open(Stage.TITLE)
	Hands.click(part("Endless"))
	await arrive_at(Endless.HOME)
	Hands.click(part("Modes").get_node("Hard"))
	Hands.click(part("Play"))
	await arrive_at(Endless.LESSON)
	for key in [KEY_D, KEY_D, KEY_F, KEY_J]:
		Hands.tap_key(key)
	assert_equal(scene.step, scene.Step.DRUMS)
	Hands.tap_key(KEY_K)
	assert_equal(scene.step, scene.Step.ONE_LANE)
	part("Run").judge.auto_hit = true
	part("Run").conductor.rate = 8.0
	await until(part("Play").has_focus, 30.0)
	Hands.tap_key(KEY_ENTER)
	await arrive_at(Endless.GAME)

	var run = part("Run")
	assert_equal([run.conductor.bpm, run.judge.life], [100, 3])
	run.extend_to(0.0)
	run.judge.press_at(run.chart_player.get_note_lane(0), 0.0)
	run.conductor.rate = 8.0
	await arrive_at(Endless.GAME_OVER)
	await until(func(): return part("Record").text == "New record!")
	var flame = part("Hearth").flame
	assert_equal([part("Score").text, flame.get_height()], ["10", 55])
	assert_equal(flame.get_mood(), Flame.Mood.SAD)
	assert_equal(Profile.shared().get_total("endless", "plays"), 1)

	Hands.tap_key(KEY_ESCAPE)
	await arrive_at(Endless.HOME)
	assert_equal(part("Scores").get_node("Row1/Score").text, "10")
	Hands.click(part("Play"))
	await arrive_at(Endless.GAME)


func test_the_theme_is_remembered():
	await open(Endless.HOME)
	Hands.click(part("Swatches").get_node("Ocean"))
	Profile.reopen()
	await open(Endless.GAME)
	assert_equal(part("Field").flame.palette.title, "Ocean")


func test_no_note_on_screen_jumps_when_the_tempo_rises_and_leaving_keeps_the_score():
	var run = await _open_held_at(0.0)
	var places = range(3).map(part("Field").get_note_position)
	for note in 2:
		_press(run, note)
	assert_equal(run.conductor.get_bpm_at(100), 67)
	assert_equal(range(3).map(part("Field").get_note_position), places)
	part("PauseMenu").quit_requested.emit()
	await arrive_at(Endless.HOME)
	assert_equal(Profile.best_score("endless", "easy"), 20)


func test_the_flame_lands_on_the_next_note_after_55_hundredths_of_a_beat():
	var run = await _open_held_at(0.0)
	var field = part("Field")
	for beat in [1.3, 1.55, 1.9]:
		run.conductor.seek(run.conductor.beat_to_time(beat))
		await frames()
		var gap = field.flame.position.distance_to(field.get_note_position(2))
		# Within one lane, its arc may pass over the note on the way.
		var has_landed = gap <= field.NOTE_RADIUS and field.flame.flight > 0.999
		assert_equal(has_landed, beat > 1.5, beat)


func test_hits_and_misses_show_in_the_flame_and_a_combo_raises_a_banner():
	var run = await _open_held_at(0.0)
	var field = part("Field")
	_press(run, 0, 0.2)
	assert_equal(field.flame.get_mood(), Flame.Mood.GLAD)
	assert_equal(field.splashes.count(Splashes.Kind.SHOCKWAVE), 0)
	for note in range(1, 5):
		assert_equal(part("Banner").text, "")
		_press(run, note)
	assert_equal([field.flame.get_mood(), part("Banner").text], [Flame.Mood.FLARING, "Warming up!"])
	assert_equal(field.splashes.count(Splashes.Kind.SHOCKWAVE), 4)
	_press(run, 5, -0.4)
	assert_equal([field.flame.get_mood(), field.flame.get_height()], [Flame.Mood.SAD, 65])


func test_a_finger_changes_the_layout_and_plays_the_drum_under_it():
	get_window().size = Vector2i(720, 1280)
	await open(Endless.LESSON)
	var field = part("Field")
	Hands.tap_key(KEY_X)
	assert_equal([field.get_receptor_size(), field.get_key_label(0)], [64, "D"])
	var presses = record(part("Run").judge.lane_pressed)
	for lane in 4:
		Hands.touch(lane, field.get_receptor(lane), true)
	assert_equal(presses, [0, 1, 2, 3])
	assert_equal([field.get_receptor_size(), field.get_key_label(0)], [72, ""])
	assert_equal(field.splashes.count(Splashes.Kind.RIPPLE), 4)
	for lane in 4:
		Hands.touch(lane, field.get_receptor(lane), false)


func _open_held_at(song_time):
	await open(Endless.GAME)
	part("Run").conductor.pause()
	part("Run").conductor.seek(song_time)
	await frames()
	return part("Run")


func _press(run, note, error = 0.0):
	run.extend_to(run.conductor.beat_to_time(note))
	var player = run.chart_player
	run.judge.press_at(player.get_note_lane(note), player.get_note_time(note) + error)
