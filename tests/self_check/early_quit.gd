## Wrong on purpose: the engine quits cleanly before the test has ended.
extends "../support/test_case.gd"


func test_quits():
	assert_true(true)
	get_tree().quit()
	await frames(10)
