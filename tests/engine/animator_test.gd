extends "../support/test_case.gd"

var conductor
var sprite
var animator


func before_each():
	conductor = add(Conductor.new())
	conductor.bpm = 60.0
	conductor.play()
	conductor.pause()
	sprite = add(Sprite2D.new())
	animator = RhythmAnimator.new()
	animator.conductor = conductor
	animator.property = "position:y"
	animator.peak_value = 100
	sprite.add_child(animator)


func test_each_shape_at_its_beat_and_half_way():
	var heights = {
		RhythmAnimator.SHAPE_PULSE: [100, 12.5],
		RhythmAnimator.SHAPE_BOUNCE: [0, 100],
		RhythmAnimator.SHAPE_SWAY: [0, 100],
		RhythmAnimator.SHAPE_RAMP: [0, 50],
		RhythmAnimator.SHAPE_STEP: [200, 298.44],
	}
	for shape in heights:
		animator.shape = shape
		for half in 2:
			await _go_to(2.0 + half / 2.0)
			assert_near(sprite.position.y, heights[shape][half], 0.01, shape)


func test_it_follows_its_span_its_delay_a_curve_and_a_change_of_tempo():
	animator.curve = Curve.new()
	animator.curve.add_point(Vector2(0, 1), 0, -1)
	animator.curve.add_point(Vector2(1, 0), -1, 0)
	animator.beats = 4.0
	animator.delay_beats = 1.0
	conductor.change_tempo(120.0, 1.0)
	await _go_to(1.5)
	assert_near(sprite.position.y, 75.0, 0.01)


func test_colours_blend_and_bools_switch_and_each_is_put_back():
	animator.shape = RhythmAnimator.SHAPE_RAMP
	await _go_to(0.75)
	animator.property = "modulate"
	animator.peak_value = Color.BLACK
	await frames()
	assert_true(sprite.modulate.is_equal_approx(Color(0.25, 0.25, 0.25)))
	animator.property = "visible"
	animator.peak_value = false
	await frames()
	assert_equal([sprite.position.y, sprite.modulate, sprite.visible], [0, Color.WHITE, false])
	conductor.stop()
	await frames()
	assert_true(sprite.visible)


func test_it_stretches_an_animation_over_its_beats():
	var animation = Animation.new()
	animation.length = 10.0
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ".:position:x")
	animation.track_insert_key(0, 0.0, 0.0)
	animation.track_insert_key(0, 10.0, 80.0)
	var player = AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("walk", animation)
	sprite.add_child(player)
	animator.target = player
	animator.animation = "walk"
	animator.beats = 2.0
	for beat_and_x in [[4.5, 20.0], [-0.5, 60.0]]:
		await _go_to(beat_and_x[0])
		assert_near(sprite.position.x, beat_and_x[1], 0.01)


func test_its_values_survive_in_a_scene_and_have_the_type_of_the_property():
	animator.property = "scale"
	animator.peak_value = Vector2(2, 3)
	animator.conductor = null
	animator.owner = sprite
	var packed = PackedScene.new()
	packed.pack(sprite)
	var copy = packed.instantiate()
	var listed = copy.get_child(0).get_property_list()
	var peak = listed.filter(func(info): return info.name == "peak_value")[0]
	assert_equal([peak.type, copy.get_child(0).peak_value], [TYPE_VECTOR2, Vector2(2, 3)])
	assert_true(peak.usage & PROPERTY_USAGE_EDITOR)
	copy.free()
	animator.free()


func test_each_wrong_wiring_is_logged_once():
	expect_error("Set Property")
	animator.property = "height"
	await frames(3)
	expect_error("values of the property's type")
	animator.property = "scale"
	await frames(3)
	expect_error("conductor was freed")
	conductor.free()
	await frames(3)
	assert_equal(sprite.scale, Vector2.ONE)


func _go_to(song_time):
	conductor.seek(song_time)
	await frames()
