extends VBoxContainer
## The player's name, signing in, linking devices, and taking or deleting what the server holds.

const Device := preload("res://scenes/shared/device.gd")

const EXPORT_NAME: String = "rhythm-player.json"

var _is_sure: bool = false


func _ready() -> void:
	Settings.changed.connect(_refresh)
	Online.player_changed.connect(_on_player_changed)
	Online.sign_in_started.connect(_on_sign_in_started)
	Online.link_started.connect(_on_link_started)
	Online.player_exported.connect(_say.bind("Your data was exported.").unbind(1))
	Online.player_deleted.connect(_say.bind("You were deleted from the server."))
	Online.failed.connect(_on_failed)
	visibility_changed.connect(_on_visibility_changed)
	_on_player_changed()


func _refresh() -> void:
	%Switch.set_pressed_no_signal(Settings.get_value("online"))
	%Account.visible = Online.is_enabled()
	%SignIn.text = "Sign out" if Online.is_signed_in() else "Sign in"
	%Delete.text = "Really delete?" if _is_sure else "Delete me"
	if not %Name.has_focus():
		%Name.text = Online.get_player_name()


func _say(message: String, code: String = "") -> void:
	%Message.text = message
	%Code.text = code
	%Code.visible = not code.is_empty()
	_is_sure = false
	_refresh()


func _on_visibility_changed() -> void:
	if is_visible_in_tree():
		Online.sync_profile()


func _on_player_changed() -> void:
	if Online.is_signed_in():
		_say("You are signed in. Your records follow you to every device.")
	elif not %Code.visible:
		_say("Sign in, or link a device, and your records will follow you.")


func _on_sign_in_started(code: String, address: String) -> void:
	_say(tr("Type this code in your browser, at %s") % address, code)


func _on_link_started(code: String) -> void:
	_say("Type this code on your other device, in the next few minutes.", code)


func _on_failed(method: StringName, reason: String) -> void:
	# A code that is being typed elsewhere must stay in sight.
	if method != &"send" or not %Code.visible:
		_say(reason)


func _on_rename_pressed() -> void:
	Online.rename(%Name.text)


func _on_sign_in_pressed() -> void:
	if Online.is_signed_in():
		Online.sign_out()
	else:
		Online.sign_in()


func _on_show_code_pressed() -> void:
	Online.start_link()


func _on_link_pressed() -> void:
	if not %OtherCode.text.strip_edges().is_empty():
		Online.link(%OtherCode.text)
	%OtherCode.clear()


func _on_export_pressed() -> void:
	Device.ask_where_to_save(%ExportDialog, EXPORT_NAME)


func _on_export_chosen(path: String) -> void:
	Online.export_player(path)


func _on_delete_pressed() -> void:
	if _is_sure:
		Online.delete_player()
		return
	_say("This removes your name, records and plays from the server, for every device.")
	_is_sure = true
	_refresh()
