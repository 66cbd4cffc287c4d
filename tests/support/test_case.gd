## The base of every engine test.
##
## Each [code]test_*[/code] method runs on a new instance, in the tree, and may await. Nodes that it
## adds to the tree are freed after it. It fails if it asserts nothing, or if the engine logs an
## error, warning, panic or leak that [method expect_error] did not announce.
## [br]Comment lines of the form [code]# test: SETTING[/code] apply to the whole file:
## [code]timeout SECONDS[/code], [code]runs COUNT[/code], [code]needs shared[/code],
## [code]needs pulseaudio[/code], which replaces the dummy audio driver with a real one,
## [code]needs server[/code], which starts one at the address in RHYTHM_SERVER,
## [code]needs windows[/code], [code]needs 3d[/code], [code]needs importer[/code] for a file
## that has its own Godot import or export, and [code]needs editor[/code], for which see
## editor_case.gd.
extends Node

## How many checks the test has made.
var assertion_count = 0
## Set it to have the engine quit as the test ends, with its nodes still in the tree.
var quits_without_cleanup = false
## Which of the file's runs this is, from 0.
var run_index = int(OS.get_environment("RHYTHM_TEST_RUN"))
## The absolute path of ../shared.
var shared_folder = OS.get_environment("RHYTHM_SHARED")


## Override it to set up each test. It may await.
func before_each():
	pass


## Adds [param node] to the tree, and returns it.
func add(node):
	add_child(node)
	return node


## Fails the test unless [param condition] holds. Like all assertions, it returns whether it did.
func assert_true(condition, about = ""):
	return _check(true if condition else false, "expected true", about)


## Whole and real numbers compare by value, and so do a String and a StringName.
func assert_equal(actual, expected, about = ""):
	var complaint = "expected %s, got %s" % [_show(expected), _show(actual)]
	return _check(_same(actual, expected), complaint, about)


## The edge of [param tolerance] is included. NaN is near nothing.
func assert_near(actual, expected, tolerance = 1e-6, about = ""):
	var complaint = "expected %s within %s, got %s" % [expected, tolerance, actual]
	return _check(absf(actual - expected) <= tolerance, complaint, about)


## Announces exactly one error or warning that contains [param text], in any letter case.
func expect_error(text):
	assertion_count += 1
	printerr("@@expect ", text)


## Gives an array that grows at each emission of [param source]: by the argument if there is one,
## else by the array of all of them.
func record(source):
	var emissions = []
	source.connect(
		func(first = null, second = null, third = null):
			var values = [first, second, third].filter(func(value): return value != null)
			emissions.append(values[0] if values.size() == 1 else values)
	)
	return emissions


## Await it to let every node process [param count] times.
func frames(count = 1):
	for frame in count + 1:
		await get_tree().process_frame


## Await it to let at least this much real time pass.
func seconds(duration):
	var end = Time.get_ticks_usec() + duration * 1e6
	while Time.get_ticks_usec() < end:
		await get_tree().process_frame


## Await it until [param condition] returns true. The test fails after [param limit] seconds.
func until(condition, limit = 10.0):
	var caller = _caller()
	var end = Time.get_ticks_usec() + limit * 1e6
	while not condition.call():
		if Time.get_ticks_usec() > end:
			return _check(false, "still waiting after %s s" % limit, "", caller)
		await get_tree().process_frame
	assertion_count += 1
	return true


func _check(passed, complaint, about, caller = ""):
	assertion_count += 1
	if not passed:
		var subject = "%s: " % [about] if str(about) else ""
		var line = "%s: %s%s" % [caller if caller else _caller(), subject, complaint]
		printerr("@@fail ", line.replace("\n", " "))
	return passed


func _caller():
	for frame in get_stack():
		if frame.source.get_base_dir().get_file() != "support":
			return "%s:%d" % [frame.source.get_file(), frame.line]
	return get_script().resource_path.get_file() + ":?"


func _same(first, second):
	if typeof(first) >= TYPE_ARRAY and typeof(second) >= TYPE_ARRAY:
		if first.size() != second.size():
			return false
		return range(first.size()).all(func(index): return _same(first[index], second[index]))
	for kin in [[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]]:
		if typeof(first) in kin and typeof(second) in kin:
			return first == second
	return typeof(first) == typeof(second) and first == second


func _show(value):
	return ('"%s"' % value if value is String else str(value)).left(400)
