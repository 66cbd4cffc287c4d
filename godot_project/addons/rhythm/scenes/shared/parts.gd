@tool
## Some classes need the nodes of their scene, which Add Child Node leaves out.


## The configuration warning for a [param node] that lacks its scene's [param part].
static func get_warnings(node: Node, part: NodePath) -> PackedStringArray:
	if node.has_node(part):
		return []
	var script: Script = node.get_script()
	while script.get_base_script() != null:
		script = script.get_base_script()
	var scene: String = script.resource_path.get_basename() + ".tscn"
	return ["Use Instantiate Child Scene to add %s instead." % scene]


## Whether [param node] is in a game and has its scene's [param part]. A game is warned if not.
static func can_run(node: Node, part: NodePath) -> bool:
	if Engine.is_editor_hint():
		return false
	for warning: String in get_warnings(node, part):
		push_warning("%s: %s" % [node.name, warning])
	return node.has_node(part)
