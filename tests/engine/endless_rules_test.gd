## The figures of Endless, played by the clock of the test.
extends "../support/scene_case.gd"

const Endless = preload("res://scenes/endless/setup.gd")

var run


func test_windows_points_and_lives():
	_start(66, 5)
	for note in 5:
		_press(note, [0.15, -0.15, 0.151, -0.35, 0.35][note])
	assert_equal([run.judge.score, run.judge.combo, run.judge.life], [35, 5, 5])
	_press(5, -0.351)
	assert_equal([run.judge.combo, run.judge.life], [0, 4], "a press near no note")
	run.judge.advance_to(run.chart_player.get_note_time(5) + 0.351)
	assert_equal([run.judge.score, run.judge.life], [35, 3], "a note let through")


func test_drumming_along_to_the_count_in_costs_nothing():
	_start(66)
	run.chart_player.play()
	run.extend_to(0.0)
	for beat in range(-4, 0):
		run.judge.press_at(0, run.conductor.beat_to_time(beat))
	_press(0)
	assert_equal([run.judge.life, run.judge.score], [3, 10])
	_press(1, -0.4)
	assert_equal(run.judge.life, 2)


func test_each_mode_starts_at_its_tempo_and_gains_one_for_15_points():
	for mode_and_bpm in [["easy", 66], ["normal", 80], ["hard", 100]]:
		_start(Endless.TEMPOS[mode_and_bpm[0]])
		var tempos = []
		for note in 6:
			_press(note)
			tempos.append(run.conductor.get_bpm_at(1000) - mode_and_bpm[1])
		assert_equal(tempos, [0, 1, 2, 2, 3, 4])


func test_an_hour_keeps_its_time_and_no_note_moves_once_it_is_placed():
	_start(66)
	var placed = []
	var due = 0.0
	var note = 0
	var drift = 0.0
	while due < 3600.0:
		run.extend_to(due)
		for new in range(placed.size(), run.chart_player.get_note_count()):
			placed.append(run.chart_player.get_note_time(new))
		run.judge.press_at(run.chart_player.get_note_lane(note), due)
		drift = maxf(drift, absf(run.chart_player.get_note_time(note) - due))
		# The player counts for themselves, from the tempo alone.
		due += 60.0 / run.conductor.get_bpm_at(note)
		note += 1
	assert_near(drift, 0.0, 1e-6)
	assert_equal([run.judge.get_count(&"perfect"), run.judge.score], [note, note * 10])
	assert_equal(run.conductor.get_bpm_at(note), 140)
	assert_true(note > 8300, note)
	assert_true(range(placed.size()).map(run.chart_player.get_note_time) == placed)
	assert_true(run.chart_player.get_note_count() <= note + 7, "only the near notes exist")


func test_the_daily_notes_depend_on_the_date_alone():
	var setup = Endless.new()
	setup.mode = Endless.DAILY
	var days = []
	for date in ["2030-05-01", "2030-05-01", "2030-05-02"]:
		setup.date = date
		_start(66 + days.size() * 20, 3, setup.get_seed())
		run.extend_to(200.0)
		days.append(range(200).map(run.chart_player.get_note_lane))
	assert_equal(days[0], days[1])
	assert_equal(days[0].slice(0, 8), [1, 0, 1, 2, 2, 3, 2, 3], "as first released")
	assert_true(days[0] != days[2])
	assert_equal(setup.get_key(), "daily/2030-05-02")
	for lane in 4:
		assert_true(days[0].count(lane) > 25 and not str(lane).repeat(3) in "".join(days[0]))


func test_lives_are_the_streak_and_at_least_three():
	assert_equal(Endless.get_lives(), 3)
	var today = Time.get_unix_time_from_datetime_string(Time.get_date_string_from_system()) / 86400
	var days = {}
	for day in range(today - 6, today + 1):
		days[str(day)] = {"first": day * 86400, "keeps_until": (day + 2) * 86400}
	var file = FileAccess.open(Profile.PATH, FileAccess.WRITE)
	file.store_string(JSON.stringify({"version": 1, "days": days}))
	file.close()
	Profile.reopen()
	assert_equal(Endless.get_lives(), 7)


func test_the_flame_grows_with_lives_and_combo_and_gains_company_with_the_score():
	var flame = load("res://scenes/endless/flame.gd").new()
	for lives_and_height in [[0, 55], [3, 70], [33, 220], [400, 220]]:
		flame.lives = lives_and_height[0]
		assert_equal(flame.get_height(), lives_and_height[1])
	flame.combo = 10
	assert_true(flame.get_height() > 220)
	for score_and_count in [[29, 0], [30, 1], [69, 1], [70, 2], [119, 2], [120, 3], [9000, 3]]:
		flame.score = score_and_count[0]
		assert_equal(flame.get_orbit_count(), score_and_count[1])
	flame.free()


func test_there_are_five_dark_themes_of_eleven_colours():
	var palettes = load("res://scenes/endless/palettes.gd").ALL.values()
	var titles = palettes.map(func(palette): return palette.title)
	assert_equal(titles, ["Campfire", "Ocean", "Forest", "Midnight", "Dawn"])
	for palette in palettes:
		var colors = {}
		for info in palette.get_property_list():
			if info.type == TYPE_COLOR:
				colors[palette.get(info.name)] = true
		assert_equal(colors.size(), 11, palette.title)
		assert_true(palette.sky.get_luminance() < 0.15)


func _start(bpm, lives = 3, lane_seed = 1):
	run = add(load("res://scenes/endless/run.tscn").instantiate())
	run.start(bpm, lives, lane_seed)
	run.stop()


func _press(note, error = 0.0):
	run.extend_to(run.conductor.beat_to_time(note))
	var player = run.chart_player
	run.judge.press_at(player.get_note_lane(note), player.get_note_time(note) + error)
