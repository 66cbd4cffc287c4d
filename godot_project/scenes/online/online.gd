extends RhythmOnline
## The autoload through which the games are online.
##
## Give it a url in online.tscn, or start the game with [code]-- --online=URL[/code].

const Profile := preload("res://scenes/shared/profile.gd")

const ARGUMENT: String = "--online="

## The game's server, even while the player has chosen to stay offline.
var server: String = ""


func _enter_tree() -> void:
	server = url
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with(ARGUMENT):
			server = argument.trim_prefix(ARGUMENT)
	# Until the settings have been read.
	url = ""


func _ready() -> void:
	Settings.changed.connect(follow_settings)
	# Else the next play would undo the deletion.
	player_deleted.connect(Settings.change.bind("online", false))
	follow_settings()


## Goes online or offline, as the player has chosen.
func follow_settings() -> void:
	if not server.is_empty():
		profile = Profile.shared()
	url = server if Settings.get_value("online") else ""
