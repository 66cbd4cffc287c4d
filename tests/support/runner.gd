## Runs the tests of one file. The verdict is read from the output, by ../src/log.rs.
@tool
extends SceneTree


# Wine writes over the APPDATA that it is given, and tests must not share their user:// folder.
func _init():
	if OS.has_environment("RHYTHM_APPDATA"):
		OS.set_environment("APPDATA", OS.get_environment("RHYTHM_APPDATA"))
		DirAccess.make_dir_recursive_absolute(OS.get_user_data_dir())


func _initialize():
	await process_frame
	var script = load(OS.get_environment("RHYTHM_TEST_FILE"))
	var methods = _test_methods(script) if script and script.can_instantiate() else []
	if methods.is_empty():
		printerr("@@fail no test ran")
	for method in methods:
		if not await _run(script, method):
			break
	printerr("@@done")
	quit()


func _test_methods(script):
	var only = OS.get_environment("RHYTHM_ONLY")
	var names = script.get_script_method_list().map(func(method): return method.name)
	return names.filter(func(name): return name.begins_with("test_") and (not only or only in name))


## Returns whether to go on to the next test.
func _run(script, method):
	printerr("@@begin ", method)
	var earlier_nodes = root.get_children()
	var test = script.new()
	root.add_child(test)
	await test.before_each()
	await test.call(method)
	if test.assertion_count == 0:
		printerr("@@fail it asserts nothing")
	if test.quits_without_cleanup:
		return false
	# The test may have ended inside a signal of a node that is about to go.
	await process_frame
	for node in root.get_children():
		if node not in earlier_nodes:
			node.free()
	paused = false
	await process_frame
	printerr("@@end")
	return true
