@tool
extends RefCounted
## Every command of the editor, for its keys, its menus and the command palette.

const CTRL: int = KEY_MASK_CMD_OR_CTRL
const SHIFT: int = KEY_MASK_SHIFT
const ALT: int = KEY_MASK_ALT

## By menu. A command is its label, its key, a method of one of the handlers, and any arguments.
## An empty one is a separator.
const MENUS: Dictionary[String, Array] = {
	"Chart":
	[
		["New Chart from Audio...", 0, &"pick_audio"],
		["New Difficulty...", 0, &"new_difficulty"],
		["Next Difficulty", CTRL | KEY_PAGEDOWN, &"step_difficulty", 1],
		["Previous Difficulty", CTRL | KEY_PAGEUP, &"step_difficulty", -1],
		["Chart Properties", 0, &"inspect_chart"],
		["Save", CTRL | KEY_S, &"save"],
		[],
		["Generate Easy", 0, &"generate", "Easy"],
		["Generate Basic", 0, &"generate", "Basic"],
		["Generate Advanced", 0, &"generate", "Advanced"],
		["Generate Expert", 0, &"generate", "Expert"],
		["Generate Master", 0, &"generate", "Master"],
		["Generate Again", KEY_G, &"generate_again"],
		[],
		["Keys Style: Follow the Tune", 0, &"use_style", "keys"],
		["Ring Style: Follow the Pulse", 0, &"use_style", "ring"],
		[],
		["Next Problem", KEY_P, &"next_problem"],
	],
	"Edit":
	[
		["Cut", CTRL | KEY_X, &"cut"],
		["Copy", CTRL | KEY_C, &"copy"],
		["Paste at Cursor", CTRL | KEY_V, &"paste"],
		["Delete", KEY_DELETE, &"delete"],
		[],
		["Mirror", KEY_H, &"mirror"],
		["Quantise", KEY_Q, &"quantise"],
		["Nudge Earlier", ALT | KEY_LEFT, &"nudge", -1, 0],
		["Nudge Later", ALT | KEY_RIGHT, &"nudge", 1, 0],
		["Nudge Up", ALT | KEY_UP, &"nudge", 0, -1],
		["Nudge Down", ALT | KEY_DOWN, &"nudge", 0, 1],
		["Shorten", ALT | SHIFT | KEY_LEFT, &"lengthen", -1],
		["Lengthen", ALT | SHIFT | KEY_RIGHT, &"lengthen", 1],
		["Edit in Inspector", KEY_I, &"focus_inspector"],
		[],
		["Select All", CTRL | KEY_A, &"select_all"],
		["Select Note at Cursor", KEY_A, &"select_here"],
		["Select Next Marker", KEY_K, &"step_mark", 1],
		["Select Previous Marker", SHIFT | KEY_K, &"step_mark", -1],
	],
	"Add":
	[
		["Add or Remove Note", KEY_ENTER, &"toggle_note", -1],
		["Hold to Cursor", SHIFT | KEY_ENTER, &"hold_note", -1],
		[],
		["Add Cue", KEY_C, &"add_mark", "cue"],
		["Add Scroll Speed", SHIFT | KEY_S, &"add_mark", "speed"],
		[],
		["Add Tempo Change", KEY_B, &"add_mark", "tempo"],
		["Add Meter", SHIFT | KEY_B, &"add_mark", "meter"],
		["Add Stop", KEY_S, &"add_mark", "stop"],
	],
	"Timing":
	[
		["Use Detected Tempo", 0, &"use_reading", "detected"],
		["Use Half the Detected Tempo", 0, &"use_reading", "half"],
		["Use Twice the Detected Tempo", 0, &"use_reading", "double"],
		["Use Detected Off-Beats", 0, &"use_reading", "shifted"],
		["Halve Tempo", 0, &"scale_tempo", 0.5],
		["Double Tempo", 0, &"scale_tempo", 2.0],
		["Tap Tempo", KEY_T, &"tap"],
		[],
		["Next Doubtful Stretch", KEY_U, &"next_doubt"],
		["Pin Beat", KEY_Y, &"pin", false],
		["Pin Bar Line", SHIFT | KEY_Y, &"pin", true],
		["Remove All Pins", 0, &"remove_pins"],
		[],
		["Grid Half a Beat Earlier", CTRL | SHIFT | KEY_LEFT, &"recount", -0.5],
		["Grid Half a Beat Later", CTRL | SHIFT | KEY_RIGHT, &"recount", 0.5],
		["Grid 2 ms Earlier", CTRL | KEY_LEFT, &"slide", -0.002],
		["Grid 2 ms Later", CTRL | KEY_RIGHT, &"slide", 0.002],
		["Start Bar 1 at Cursor", 0, &"count_from_cursor"],
		[],
		["Notes Follow the Grid", 0, &"keep_times", false],
		["Notes Follow the Audio", 0, &"keep_times", true],
		[],
		["Copy Timing to All Difficulties", 0, &"carry_timing"],
	],
	"Playback":
	[
		["Play or Stop", KEY_SPACE, &"toggle_play"],
		["Loop", KEY_L, &"toggle_loop"],
		["Record", KEY_R, &"toggle_record"],
		[],
		["Metronome", KEY_M, &"toggle_metronome"],
		["Note Ticks", KEY_N, &"toggle_ticks"],
		["Slower", KEY_BRACKETLEFT, &"step_rate", -1],
		["Faster", KEY_BRACKETRIGHT, &"step_rate", 1],
		[],
		["Test in Level", KEY_F4, &"test", false],
		["Test in Lanes", SHIFT | KEY_F4, &"test", true],
	],
	"View":
	[
		["Zoom In", KEY_EQUAL, &"zoom", 1.5],
		["Zoom Out", KEY_MINUS, &"zoom", 1.0 / 1.5],
		["Whole Song", KEY_F, &"zoom", 0.0],
		["Vertical View", SHIFT | KEY_V, &"toggle_vertical"],
		["Floating Window", 0, &"toggle_floating"],
		["Finer Snap", KEY_PERIOD, &"step_snap", 1],
		["Coarser Snap", KEY_COMMA, &"step_snap", -1],
		[],
		["Draw Tool", KEY_D, &"use_tool", 0],
		["Select Tool", KEY_V, &"use_tool", 1],
		["Grid Tool", KEY_X, &"use_tool", 2],
	],
}
## The commands that have a key and no menu.
const KEYS: Array[Array] = [
	["", KEY_LEFT, &"step", -1, false],
	["", KEY_RIGHT, &"step", 1, false],
	["", SHIFT | KEY_LEFT, &"step", -1, true],
	["", SHIFT | KEY_RIGHT, &"step", 1, true],
	["", KEY_PAGEUP, &"step_bar", -1, false],
	["", KEY_PAGEDOWN, &"step_bar", 1, false],
	["", SHIFT | KEY_PAGEUP, &"step_bar", -1, true],
	["", SHIFT | KEY_PAGEDOWN, &"step_bar", 1, true],
	["", KEY_HOME, &"jump", -1, false],
	["", KEY_END, &"jump", 1, false],
	["", SHIFT | KEY_HOME, &"jump", -1, true],
	["", SHIFT | KEY_END, &"jump", 1, true],
	["", KEY_UP, &"step_lane", -1],
	["", KEY_DOWN, &"step_lane", 1],
	["", KEY_BACKSPACE, &"delete"],
	["", KEY_ESCAPE, &"escape"],
	["", KEY_PLUS, &"zoom", 1.5],
	["", KEY_KP_ADD, &"zoom", 1.5],
	["", KEY_KP_SUBTRACT, &"zoom", 1.0 / 1.5],
]
## The methods that a held key calls again.
const REPEATING: Array[StringName] = [
	&"step", &"step_bar", &"step_lane", &"nudge", &"lengthen", &"slide", &"zoom"
]
const DIGITS: Array[Key] = [KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0]


## The command of a key, or an empty one.
static func find(event: InputEventKey) -> Array:
	var modifiers: int = CTRL if event.is_command_or_control_pressed() else 0
	modifiers |= (SHIFT if event.shift_pressed else 0) | (ALT if event.alt_pressed else 0)
	# By their place, since some layouts need Shift for a digit.
	var lane: int = DIGITS.find(event.physical_keycode)
	if lane >= 0 and modifiers in [0, SHIFT]:
		return ["", 0, &"hold_note" if modifiers else &"toggle_note", lane]
	for commands: Array in MENUS.values() + [KEYS]:
		for command: Array in commands:
			if command and command[1] != 0 and command[1] == event.keycode | modifiers:
				return command
	return []


## The command with a label.
static func named(label: String) -> Array:
	for commands: Array in MENUS.values():
		for command: Array in commands:
			if command and command[0] == label:
				return command
	return []
