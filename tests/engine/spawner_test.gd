extends "../support/level_case.gd"
# test: needs 3d

const LISTENER = """extends Node2D
var note
var told = []
func _note_appeared(view):
	note = view
	told = ["appeared"]
func _note_hit(hit): told.append(hit.tier)
func _note_held(): told.append("held")
func _note_let_go(): told.append("let_go")
func _note_ticked(): told.append("ticked")
func _note_missed(_hit): told.append("missed")
func _note_passed(): told.append("passed")
func _note_gone(): told.append("gone")
"""

var spawner


func before_each():
	super()
	player.lead_time = 2.0
	spawner = _add_spawner(judge, range(4).map(_add_markers), _note_2d())


func test_a_note_travels_between_the_markers_of_its_lane_and_follows_them():
	use_notes([[2, 1], [3, 3]])
	await _stand_at(1.5)
	_assert_at(_scene(0).global_position, Vector2(100, 750))
	_assert_at(_scene(1).global_position, Vector2(300, 250))
	spawner.lanes[1].position.x = 150
	spawner.lanes[1].get_child(1).scale = Vector2(5, 5)
	await frames()
	_assert_at(_scene(0).global_position, Vector2(150, 750))
	_assert_at(_scene(0).global_scale, Vector2(4, 4), 0.05)


func test_notes_follow_one_path_round_a_corner_and_go_straight_on_past_its_end():
	var path = add(Path2D.new())
	path.curve = Curve2D.new()
	for point in [Vector2(0, 0), Vector2(0, 500), Vector2(500, 500)]:
		path.curve.add_point(point)
	spawner.lanes = [path] as Array[Node]
	use_notes([[2, 0, 1], [3, 3]])
	await _stand_at(1.5)
	_assert_at(_scene(0).global_position, Vector2(250, 500))
	_assert_at(_scene(1).global_position, Vector2(0, 250))
	assert_true(_body_of(0).any(func(point): return point.distance_to(Vector2(0, 500)) < 20))
	assert_equal(_scene(0).global_rotation, 0.0)
	spawner.turn_with_paths = true
	await _run_to(2.4)
	_assert_at(_scene(0).global_position, Vector2(player.get_progress(0) * 1000 - 500, 500))
	assert_near(_scene(0).global_rotation, -PI / 2, 0.01)


func test_a_wide_slide_is_stretched_and_bent_and_its_head_moves_along_the_line():
	var chart = use_notes([[2, 0, 1.5]])
	chart.set_note_width(0, 2)
	chart.set_note_path(0, [{"beat": 1, "lane": 2}])
	await _stand_at(1.8)
	assert_near(_scene(0).global_scale.x, 2.0)
	_assert_line(_body_of(0), [Vector2(50, 900), Vector2(250, 400), Vector2(250, 150)])
	_assert_at(_scene(0).get_node("Tail").global_position, Vector2(250, 150))
	judge.auto_hit = true
	var now = await _run_to(2.3)
	_assert_at(_scene(0).global_position, Vector2(50 + 200 * (now - 2), 1000))


func test_a_long_hold_ends_where_notes_appear():
	use_notes([[2, 1, 20]])
	await _stand_at(1.0)
	_assert_line(_body_of(0), [Vector2(100, 500), Vector2(100, 0)])
	assert_true(not _scene(0).get_node("Tail").visible)


func test_in_3d_a_hold_runs_along_its_path_to_its_tail():
	var path = add(Path3D.new())
	path.position.x = 3
	path.curve = Curve3D.new()
	path.curve.add_point(Vector3(0, 0, -100))
	path.curve.add_point(Vector3.ZERO)
	var body = MeshInstance3D.new()
	body.mesh = BoxMesh.new()
	spawner.lanes = [path] as Array[Node]
	spawner.scenes = (
		[_pack(Node3D.new(), {"Body": body, "Tail": Node3D.new()})] as Array[PackedScene]
	)
	use_notes([[2, 0, 1]])
	await _stand_at(1.5)
	_assert_at(_scene(0).global_position, Vector3(3, 0, -25), 1.0)
	_assert_at(_scene(0).get_node("Tail").global_position, Vector3(3, 0, -75), 1.0)
	var pieces = _scene(0).get_node("Body").get_child(0).multimesh
	assert_near(pieces.visible_instance_count, 16, 1)


func test_a_scene_is_told_all_that_happens_to_its_note():
	var chart = use_notes([[1, 0], [1, 1], [1, 2, 1], [1, 3]])
	chart.set_note_kind(3, &"mine")
	_use_kind(&"mine", RhythmNoteKind.BEHAVIOR_AVOID).fields = {"size": 3}
	await _stand_at(0.5)
	var scenes = range(4).map(_scene)
	assert_equal(scenes[3].note.data["size"], 3)
	judge.press_at(0, 1.0)
	judge.press_at(2, 1.0)
	judge.release_at(2, 1.2)
	await frames()
	judge.press_at(2, 1.3)
	await frames()
	judge.advance_to(3.0)
	assert_equal(scenes[0].told, ["appeared", "perfect", "gone"])
	assert_equal(scenes[1].told, ["appeared", "missed"])
	assert_equal(scenes[2].told, ["appeared", "held", "let_go", "held", "perfect", "gone"])
	assert_equal(scenes[3].told, ["appeared", "passed"])
	await _run_to(1.6)
	assert_equal(scenes[1].told[-1], "gone")
	assert_true(not scenes.any(func(scene): return scene.is_visible_in_tree()))


func test_a_roll_in_its_kinds_scene_counts_down():
	use_notes([[1, 0, 2]]).set_note_kind(0, &"balloon")
	var kind = _use_kind(&"balloon", RhythmNoteKind.BEHAVIOR_ROLL)
	kind.hits = 3
	kind.scene = _pack(Node2D.new(), {"Count": Label.new()})
	await _stand_at(0.5)
	assert_equal(_scene(0).get_node("Count").text, "3")
	judge.press_at(0, 1.1)
	assert_equal(_scene(0).get_node("Count").text, "2")


func test_a_hit_note_stays_for_its_animation_and_comes_back_as_new():
	spawner.scenes = [load("res://addons/rhythm/example/duel/arrow.tscn")] as Array[PackedScene]
	use_notes([[1, 0]])
	await _stand_at(0.9)
	var scene = _scene(0)
	judge.press_at(0, 1.0)
	assert_true(scene.is_visible_in_tree())
	await until(func(): return not scene.is_visible_in_tree())
	assert_near(scene.get_node("Head").modulate.a, 0.0, 0.01)
	await _stand_at(0.5)
	assert_equal(_scene(0), scene)
	assert_equal(scene.get_node("Head").modulate, Color.WHITE)


func test_each_of_two_judges_shows_its_own_lanes_and_results():
	var rival = add(Judge.new())
	rival.chart_player = player
	rival.lanes = [2, 3]
	var other = _add_spawner(rival, [7, 8].map(_add_markers), _note_2d())
	use_notes([[1, 0], [1, 3]])
	await _stand_at(0.0)
	assert_equal(other.get_note_scene(0), null)
	_assert_at(other.get_note_scene(1).global_position, Vector2(800, 500))
	rival.press_at(3, 1.0)
	assert_equal(other.get_note_scene(1), null)
	assert_equal(_scene(1).note.state, RhythmNoteView.State.COMING)


func test_with_200_notes_in_view_steady_play_makes_no_node():
	player.lead_time = 0.5
	judge.auto_hit = true
	use_notes(range(8000).map(func(at): return [at / 400.0, at % 4, 0.005 * int(at % 7 == 0)]))
	player.play()
	await reach(0.5)
	var made = record(get_tree().node_added)
	await reach(1.5)
	conductor.pause()
	await frames()
	assert_near(range(8000).filter(func(index): return _scene(index) != null).size(), 200, 3)
	assert_true(hits.size() > 400)
	assert_equal(made.size(), 0)


func test_stopping_takes_the_notes_away_and_nothing_minds_what_is_freed():
	use_notes([[1, 0], [1, 1, 1]])
	await _stand_at(0.5)
	var scene = _scene(0)
	conductor.stop()
	assert_equal(scene.told, ["appeared", "gone"])
	for node in [spawner.lanes[0], judge, spawner]:
		await _stand_at(0.5)
		node.free()
		await frames(2)
	assert_true(not is_instance_valid(scene))


func test_wrong_wiring_says_what_to_do():
	use_notes([[1, 0]])
	await frames()
	assert_equal(spawner._get_configuration_warnings(), [])
	spawner.lanes = [spawner.lanes[0], add(Node2D.new())] as Array[Node]
	spawner.scenes = [_pack(Node3D.new(), {})] as Array[PackedScene]
	var warnings = "\n".join(spawner._get_configuration_warnings())
	for words in ["the Judge's 4", "Lane 1 needs", "all 2D, or all 3D"]:
		assert_true(words in warnings, words)
	await _stand_at(0.5)
	for words in ["Set Judge", "Add to Lanes", "Add to Scenes"]:
		expect_error(words)
	add(RhythmSpawner.new())
	await frames()


func test_the_lanes_scene_takes_a_scene_and_draws_every_behaviour_beside_it():
	spawner.free()
	var lanes = load("res://addons/rhythm/scenes/lanes.tscn").instantiate()
	lanes.judge = judge
	lanes.perspective = 0.0
	lanes.note_scene = _note_2d()
	lanes.hold_texture = PlaceholderTexture2D.new()
	lanes.kind_textures[&"2"] = PlaceholderTexture2D.new()
	add(lanes)
	var chart = use_notes(range(16).map(func(at): return [1 + at / 40.0, at % 3, at / 8 * 0.5]))
	for index in range(1, 16):
		chart.set_note_kind(index, str(index % 8))
		chart.set_note_width(index, 1 + index % 2)
		if index < 9:
			_use_kind(str(index % 8), index % 8)
	chart.set_note_path(8, [{"beat": 0.25, "lane": 0}])
	await _stand_at(0.0)
	var shown = lanes.find_children("Note", "Node2D", true, false)
	shown = shown.filter(func(scene): return scene.is_visible_in_tree())
	assert_equal(shown.map(func(scene): return scene.note.index), [8, 0])
	var expected = Vector2(lanes.size.x / 2 - 240, (lanes.size.y - lanes.line_margin) / 2)
	_assert_at(shown[1].global_position, expected)
	judge.auto_hit = true
	await _run_to(2.1)
	assert_equal(shown[1].told, ["appeared", "perfect", "gone"])


func _add_spawner(of_judge, lanes, scene):
	var node = RhythmSpawner.new()
	node.judge = of_judge
	node.lanes.assign(lanes)
	node.scenes.append(scene)
	return add(node)


## A lane 1,000 pixels long, at 100 pixels for each place.
func _add_markers(place):
	var lane = add(Node2D.new())
	lane.position.x = 100 * place
	for y in [0, 1000]:
		var marker = Marker2D.new()
		marker.position.y = y
		lane.add_child(marker)
	return lane


func _note_2d():
	var script = GDScript.new()
	script.source_code = LISTENER
	script.reload()
	return _pack(script.new(), {"Body": Line2D.new(), "Tail": Node2D.new()})


func _pack(root, parts):
	root.name = "Note"
	for part in parts:
		parts[part].name = part
		root.add_child(parts[part])
		parts[part].owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func _use_kind(kind_name, behavior):
	var kind = RhythmNoteKind.new()
	kind.name = kind_name
	kind.behavior = behavior
	if judge.rules == null:
		judge.rules = RhythmRules.new()
	judge.rules.kinds = judge.rules.kinds + [kind]
	return kind


func _stand_at(song_time):
	# So slow that the song is still there when it pauses, however busy the machine is.
	conductor.rate = 0.05
	player.play()
	conductor.seek(song_time)
	conductor.pause()
	conductor.rate = 1.0
	await frames(2)


func _run_to(song_time):
	conductor.resume()
	await reach(song_time)
	conductor.pause()
	await frames(2)
	return conductor.get_song_time()


func _scene(note_index):
	return spawner.get_note_scene(note_index)


func _body_of(note_index):
	var body = _scene(note_index).get_node("Body")
	return Array(body.global_transform * body.points)


func _assert_at(actual, expected, tolerance = 2.0):
	assert_near(actual.distance_to(expected), 0.0, tolerance, "%s for %s" % [actual, expected])


func _assert_line(actual, expected):
	if assert_equal(actual.size(), expected.size()):
		for point in actual.size():
			_assert_at(actual[point], expected[point])
