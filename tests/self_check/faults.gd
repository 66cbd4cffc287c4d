## Wrong on purpose, except for the last test. The harness must notice each fault.
extends "../support/test_case.gd"


func test_unequal():
	assert_equal([1, 2], [1, 3])


func test_other_type():
	assert_equal("1", 1)


func test_nan_is_near_nothing():
	assert_near(NAN, 0.0, 1.0)


func test_false_after_a_wait():
	await frames(2)
	assert_true(false)


func test_waiting_in_vain():
	await until(func(): return false, 0.01)


func test_no_assertion():
	pass


func test_warning():
	assert_true(true)
	push_warning("surprise")


func test_missing_error():
	expect_error("never said")


func test_error_twice():
	expect_error("once")
	push_error("once")
	push_error("once")


func test_script_error():
	expect_error("missing")
	await frames(1)
	var nothing = null
	nothing.missing()


func test_leak():
	assert_true(Object.new() != null)
	get_tree().root.add_child(Timer.new())


func test_right():
	expect_error("as planned")
	push_error("This went as planned.")
	assert_equal(get_tree().root.find_children("*", "Timer", false, false), [])
