## RhythmRules and RhythmTier as resources.
# Classes are unregistered in a varying order, and the default tiers must be freed before any.
# test: runs 3
extends "../support/test_case.gd"

const PRESETS = ["lanes", "ring", "endless", "pulse"]


func test_new_rules_are_the_lanes_preset():
	var rules = RhythmRules.new()
	assert_equal(_values(rules), _values(RhythmRules.preset("lanes")))
	assert_equal(_values(rules.tiers[0]), ["perfect", 0.045, 300, 100, 0.25])
	assert_equal([rules.selection, rules.ranks.S], [RhythmRules.SELECTION_NEAREST, 95])


func test_only_endless_has_life():
	var presets = PRESETS.map(func(preset): return RhythmRules.preset(preset))
	assert_equal(presets.map(func(rules): return rules.max_life), [0, 0, 3, 0])
	assert_equal(presets[2].stray_press, RhythmRules.STRAY_PRESS_MISS)
	assert_equal(presets[3].stray_press, RhythmRules.STRAY_PRESS_BREAK_COMBO)


func test_rules_survive_files_scenes_and_duplication():
	var custom = RhythmRules.new()
	custom.tiers = [RhythmTier.new()]
	custom.tiers.append(RhythmTier.new())
	custom.tiers[1].name = "near"
	custom.tiers[1].window = 0.2
	custom.ranks = {"Gold": 90}
	custom.ranks["Tin"] = 10.5
	custom.selection = RhythmRules.SELECTION_EARLIEST
	assert_equal([custom.tiers.size(), custom.ranks.size()], [2, 2])
	var bare = RhythmRules.new()
	bare.tiers = []
	bare.ranks = {}
	for rules in PRESETS.map(func(preset): return RhythmRules.preset(preset)) + [custom, bare]:
		var holder = add(Node.new())
		holder.set_meta("rules", rules)
		var scene = PackedScene.new()
		scene.pack(holder)
		var embedded = add(_reload(scene, "user://level.tscn").instantiate()).get_meta("rules")
		for copy in [embedded, _reload(rules, "user://rules.tres"), rules.duplicate(true)]:
			assert_equal(_values(copy), _values(rules))


func test_changed_is_emitted_for_properties_and_for_the_current_tiers():
	var rules = RhythmRules.new()
	var changes = record(rules.changed)
	var old = rules.tiers[0]
	rules.max_life = 5
	old.points = 1
	assert_equal(changes.size(), 2)
	var tier = RhythmTier.new()
	rules.tiers = [tier, null]
	tier.window = 0.2
	old.points = 2
	assert_equal(changes.size(), 4)


func test_rules_never_share_tiers():
	var rules = RhythmRules.new()
	rules.tiers[0].points = 1
	rules.tiers = rules.property_get_revert("tiers")
	assert_equal(rules.tiers[0].points, 300)
	rules.tiers[0].points = 2
	assert_equal(RhythmRules.new().tiers[0].points, 300)
	assert_equal(rules.property_get_revert("tiers")[0].points, 300)


func test_a_refused_value_gives_one_error_and_changes_nothing():
	var rules = RhythmRules.new()
	var values = {
		hold_grace = NAN,
		max_life = -1,
		combo_step = 0,
		selection = 2,
		stray_press = -1,
		tiers = [7]
	}
	values.ranks = {"S": "high"}
	for property in values:
		expect_error("RhythmRules: " + property)
		rules.set(property, values[property])
	expect_error("RhythmTier: window")
	rules.tiers[0].window = NAN
	assert_equal(_values(rules), _values(RhythmRules.new()))
	expect_error('there is no preset "lane"')
	assert_equal(RhythmRules.preset("lane"), null)


func _values(resource):
	var values = []
	for property in ClassDB.class_get_property_list(resource.get_class(), true):
		if property.name == "tiers":
			values.append(Array(resource.tiers, TYPE_NIL, "", null).map(_values))
		elif property.usage & PROPERTY_USAGE_STORAGE:
			values.append(resource.get(property.name))
	return values


func _reload(resource, path):
	assert_equal(ResourceSaver.save(resource, path), OK, path)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func test_rules_come_back_from_their_file_and_a_wrong_file_is_refused():
	var rules = RhythmRules.preset("ring")
	rules.kinds = [RhythmNoteKind.new()]
	rules.kinds[0].name = &"mine"
	rules.kinds[0].behavior = RhythmNoteKind.BEHAVIOR_AVOID
	assert_equal(rules.save_to_file("user://rules.json"), OK)
	var read = RhythmRules.load_from_file("user://rules.json")
	assert_equal([read.tiers.size(), read.ranks], [4, rules.ranks])
	assert_equal(read.get_kind(&"mine").behavior, RhythmNoteKind.BEHAVIOR_AVOID)
	expect_error("user://none.json: the file is missing")
	assert_equal(RhythmRules.load_from_file("user://none.json"), null)
