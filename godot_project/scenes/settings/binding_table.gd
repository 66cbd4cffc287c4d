extends VBoxContainer
## A row for each lane, with a button for each of its keys and pad buttons. Pressing one rebinds it.

const Bindings := preload("res://scenes/shared/bindings.gd")

const ROW: PackedScene = preload("binding_row.tscn")
const SLOT: PackedScene = preload("binding_slot.tscn")

## The actions of one game, from its first lane.
@export var actions: Array[StringName] = Bindings.FOUR_LANES

var _slots: Array[Slot] = []
var _listening: Slot

@onready var _hint: Label = %Hint


class Slot:
	var button: Button = SLOT.instantiate()
	var action: String
	var index: int

	func get_binding() -> Dictionary:
		return Bindings.list(Settings.get_value("bindings"), action)[index]


func _ready() -> void:
	_build()
	Settings.changed.connect(_refresh)


func _input(event: InputEvent) -> void:
	if _listening == null or not event.is_pressed() or event.is_echo():
		return
	if event is InputEventJoypadMotion:
		return
	get_viewport().set_input_as_handled()
	var slot: Slot = _listening
	_listening = null
	var binding: Dictionary = Bindings.from_event(event)
	if binding.keys() == slot.get_binding().keys() and not event.is_action(&"pause"):
		var present: Dictionary = Settings.get_value("bindings")
		Settings.change(
			"bindings", Bindings.rebind(present, actions, slot.action, slot.index, binding)
		)
	else:
		_refresh()


func _build() -> void:
	_slots.clear()
	for row: Node in %Rows.get_children():
		row.free()
	for lane: int in actions.size():
		var row: Control = ROW.instantiate()
		%Rows.add_child(row)
		row.get_node(^"Number").text = str(lane + 1)
		for index: int in Bindings.list(Settings.get_value("bindings"), actions[lane]).size():
			var slot: Slot = Slot.new()
			slot.action = actions[lane]
			slot.index = index
			slot.button.pressed.connect(_listen.bind(slot))
			row.add_child(slot.button)
			_slots.append(slot)
	Stage.dress_buttons(self)
	_refresh()


func _listen(slot: Slot) -> void:
	_listening = slot
	_refresh()


func _refresh() -> void:
	for slot: Slot in _slots:
		slot.button.text = "…" if slot == _listening else Bindings.get_label(slot.get_binding())
		slot.button.set_pressed_no_signal(slot == _listening)
	if _listening == null:
		_hint.text = "Choose a key or button to change it."
	elif "key" in _listening.get_binding():
		_hint.text = "Press a key. Escape cancels."
	else:
		_hint.text = "Press a pad button. Start cancels."


func _on_reset_pressed() -> void:
	var bindings: Dictionary = Settings.get_value("bindings").duplicate()
	for action: String in actions:
		bindings.erase(action)
	_slots.clear()
	Settings.change("bindings", bindings)
	_build()
