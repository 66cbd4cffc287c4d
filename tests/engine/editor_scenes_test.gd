## The addon's scenes, as the editor saves them in a designer's level.
# test: needs editor
# test: timeout 200
@tool
extends "../support/test_case.gd"

const SCENES = "res://addons/rhythm/scenes/"
const EXAMPLES = "res://addons/rhythm/example/%s/%s.tscn"


func test_a_level_stores_none_of_their_defaults_and_keeps_their_layout():
	for file in DirAccess.get_files_at(SCENES):
		if file.get_extension() != "tscn":
			continue
		var level = add(Control.new())
		var scene = load(SCENES + file).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
		level.add_child(scene)
		scene.owner = level
		await frames()
		var packed = PackedScene.new()
		packed.pack(level)
		var state = packed.get_state()
		var stored = range(state.get_node_property_count(1)).map(
			func(index): return state.get_node_property_name(1, index)
		)
		var own = scene.get_script().get_script_property_list().map(func(it): return it.name)
		assert_equal(stored.filter(func(it): return String(it) in own), [], file)
		if scene is Control:
			var loaded = add(packed.instantiate()).get_child(0)
			assert_equal(loaded.anchor_right, scene.anchor_right, file)


func test_the_examples_open_with_no_warning_and_no_note():
	for example in ["duel", "drums", "touch", "highway", "dive"]:
		var level = add(load(EXAMPLES % [example, example]).instantiate())
		var added = record(get_tree().node_added)
		await frames(2)
		assert_equal(added.filter(level.is_ancestor_of), [], example)
		for node in level.find_children("*"):
			if node is RhythmSpawner or node is RhythmLanes:
				assert_equal(node._get_configuration_warnings(), [], example)
