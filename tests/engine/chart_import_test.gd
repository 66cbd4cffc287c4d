## Drops charts into a new project, exports it without a window, and loads them from the pack.
# test: needs importer
# test: timeout 400
extends "../support/test_case.gd"

const RECORDING = "res://songs/paper_comets/paper_comets.ogg"
const Samples = preload("../support/chart_samples.gd")
const Sounds = preload("../support/sounds.gd")
## Only these are exported, so the audio has to come along as their dependency.
const CHARTS = [
	"k.ssc", "a.osu", "b.sm", "c.ssc", "d.mid", "pack/e.osz", "c-hard-pump-single.rchart"
]
const PRESET = """[preset.0]
name="Pack"
platform="Linux"
export_filter="resources"
export_files=%s
include_filter=""
exclude_filter=""
[preset.0.options]
"""
const PROBE = """extends SceneTree
func _init():
	var found = {}
	for path in RhythmChartFile.find("res://"):
		var charts = [load(path)] + Array(RhythmChartFile.open(path).get_charts())
		found[path.get_file()] = charts.map(func(chart): return "%s/%d/%d/%d" % [
			chart.difficulty, chart.lane_count, chart.get_note_count(), chart.get_stream().get_length()
		])
	print("COVER ", load("res://k.ssc").get_cover_texture().get_size())
	print("FOUND", JSON.stringify(found))
	quit()
"""
const GAMES_PROBE = """extends SceneTree
func _init():
	var found = {}
	for path in RhythmChartFile.find("res://"):
		var chart = RhythmChartFile.open(path).get_charts()[0]
		var stems = ",".join(chart.get_stem_streams().keys())
		if chart.get_stream():
			found[path.get_file()] = "/".join([load(path).get_class(), chart.title, chart.difficulty, stems])
	print("FOUND", JSON.stringify(found))
	quit()
"""
const TIMING_PROBE = """extends SceneTree
func _init():
	var errors = {}
	for path in RhythmChartFile.find("res://"):
		var chart = RhythmChartFile.open(path).get_charts()[0]
		errors[path.get_file()] = chart.get_note_time(0) - load("%s").bursts(chart.get_stream())[0]
	print("FOUND", JSON.stringify(errors))
	quit()
"""

var folder = OS.get_user_data_dir() + "/project/"


func test_dropped_files_import_with_their_options_and_survive_an_export():
	_make_project()
	for name in ["a.osu", "b.sm", "c.ssc"]:
		Samples.write(folder + name, Samples.text("stairs." + name.get_extension()))
	Samples.write(folder + "k.ssc", Samples.text("keys.ssc") + "#MUSIC:stairs.ogg;")
	Samples.write(folder + "art/Banner.png", Samples.keys_files()["art, big.png"])
	Samples.write(folder + "d.mid", Samples.midi())
	Samples.write(folder + "drums.osu", Samples.text("stairs.osu").replace("Mode: 3", "Mode: 1"))
	Samples.write_pack(folder + "pack/e.osz", RECORDING)
	Samples.write(folder + "c-hard.rchart", "the designer's own")
	DirAccess.copy_absolute(RECORDING, folder + "stairs.ogg")
	_set_options("c.ssc", {"chart": "Hard (pump-single)", "save_editable_copies": true})
	_set_options("k.ssc", {"kinds": true})
	_set_options("d.mid", {"audio": "res://stairs.ogg", "midi/lanes": 6})

	var said = _godot(["--path", folder, "--import"])
	assert_true("res://c.ssc: mines left out: 1 (line 22)" in said, said)
	assert_true("res://drums.osu: line 6: the map is for taiko" in said, said)
	assert_equal(FileAccess.get_file_as_string(folder + "c-hard.rchart"), "the designer's own")
	assert_true("stairs.ogg" in FileAccess.get_file_as_string(folder + "c-hard-pump-single.rchart"))

	var pack = OS.get_user_data_dir() + "/game/game.pck"
	var probe = pack.get_base_dir() + "/probe.gd"
	Samples.write(probe, PROBE)
	_godot(["--path", folder, "--export-pack", "Pack", pack])
	# A script error would keep the probe from quitting.
	var run = ["--quit-after", "9", "--main-pack", pack, "--script", probe]
	said = _godot(["--path", pack.get_base_dir()] + run)
	assert_true("FOUND" in said and not "ERROR" in said, said)
	assert_true("COVER (6.0, 4.0)" in said, said)
	var found = JSON.parse_string(said.get_slice("FOUND", 1).get_slice("\n", 0))
	var expected = {
		"a.osu": ["Hard/4/6", "Hard/4/6"],
		"b.sm": ["Easy/4/4", "Easy/4/4"],
		"c.ssc": ["Hard (pump-single)/5/2", "Hard/4/5", "Hard (pump-single)/5/2"],
		"k.ssc": ["Hard/4/8", "Hard/4/8"],
		"d.mid": ["Track 1/6/2", "Track 1/6/2", "Track 2/6/1"],
		"e.osz": ["Hard/4/6", "Hard/4/6", "Easy/4/6"],
		"c-hard-pump-single.rchart": ["Hard (pump-single)/5/2", "Hard (pump-single)/5/2"],
	}
	var length = "/%d" % load(RECORDING).get_length()
	assert_equal(found.size(), expected.size())
	for name in expected:
		assert_equal(found.get(name), expected[name].map(func(chart): return chart + length), name)


func test_other_games_import_and_no_json_or_ini_file_is_claimed():
	folder = OS.get_user_data_dir() + "/games/"
	_make_project()
	var preset = PRESET.replace('"resources"', '"all_resources"') % "PackedStringArray()"
	Samples.write(folder + "export_presets.cfg", preset)
	var sound = Sounds.bytes("vorbis.ogg")
	for name in ["stairs.tja", "stairs.qua", "stairs.chart", "stairs-hard.json"]:
		Samples.write(folder + name, Samples.text(name))
	Samples.write(folder + "stairs-easy.fnf", Samples.text("stairs-hard.json"))
	Samples.write(folder + "song.ini", "[song]\nname = From the ini")
	Samples.write(folder + "items.json", '{"notes": []}')
	for name in ["stairs.ogg", "song.ogg", "guitar.ogg", "Inst.ogg", "Voices.ogg"]:
		Samples.write(folder + name, sound)
	_godot(["--path", folder, "--import"])
	for name in ["song.ini", "items.json", "stairs-hard.json"]:
		assert_true(not FileAccess.file_exists(folder + name + ".import"), name)

	var pack = OS.get_user_data_dir() + "/games_out/game.pck"
	var probe = pack.get_base_dir() + "/probe.gd"
	Samples.write(probe, GAMES_PROBE)
	_godot(["--path", folder, "--export-pack", "Pack", pack])
	var run = ["--quit-after", "9", "--main-pack", pack, "--script", probe]
	var said = _godot(["--path", pack.get_base_dir()] + run)
	assert_true("FOUND" in said and not "ERROR" in said, said)
	var expected = {
		"stairs-easy.fnf": "RhythmChart/Stairs/Easy/vocals",
		"stairs-hard.json": "JSON/Stairs/Hard/vocals",
		"stairs.chart": "RhythmChart/From the ini/Guitar Easy/guitar",
		"stairs.qua": "RhythmChart/Stairs: Up/Easy/",
		"stairs.tja": "RhythmChart/Stairs/Easy/",
	}
	assert_equal(JSON.parse_string(said.get_slice("FOUND", 1).get_slice("\n", 0)), expected)


func test_imported_and_exported_charts_are_on_their_sounds_unless_the_option_is_off():
	folder = OS.get_user_data_dir() + "/timed/"
	_make_project()
	var preset = PRESET.replace('"resources"', '"all_resources"') % "PackedStringArray()"
	Samples.write(folder + "export_presets.cfg", preset)
	var late = 0.25 + 2257.0 / 44100
	for name in ["constant.mp3", "gap-after-tag.mp3", "vorbis.ogg"]:
		Samples.write(folder + name, Sounds.bytes(name))
	for name in ["plain.sm", "off.sm", "replaced.sm", "kept.sm"]:
		Samples.write(folder + name, Samples.one_step("constant.mp3", late))
	Samples.write(folder + "gap.sm", Samples.one_step("gap-after-tag.mp3", late))
	Samples.write(folder + "supplied.sm", Samples.one_step("gone.mp3", late))
	Samples.write(folder + "map.osu", Samples.one_object("vorbis.ogg", 0.23))
	_set_options("off.sm", {"correct_time_zero": false})
	_set_options("replaced.sm", {"audio": "res://vorbis.ogg"})
	_set_options("supplied.sm", {"audio": "res://constant.mp3"})
	Samples.write(folder + "kept.sm.import", '[remap]\nimporter="keep"\n')
	_godot(["--path", folder, "--import"])

	var pack = OS.get_user_data_dir() + "/timed_game/game.pck"
	var probe = pack.get_base_dir() + "/probe.gd"
	Samples.write(probe, TIMING_PROBE % (Sounds as Script).resource_path)
	_godot(["--path", folder, "--export-pack", "Pack", pack])
	var said = _godot(["--path", pack.get_base_dir(), "--main-pack", pack, "--script", probe])
	assert_true("FOUND" in said and not "ERROR" in said, said)
	var errors = JSON.parse_string(said.get_slice("FOUND", 1).get_slice("\n", 0))
	assert_equal(errors.size(), 7, errors)
	for name in errors:
		assert_near(errors[name], late - 0.25 if name == "off.sm" else 0.0, 0.003, name)


func _make_project():
	var libraries = ProjectSettings.globalize_path("res://addons/rhythm/bin")
	var extension = FileAccess.get_file_as_string("res://rhythm.gdextension").get_slice(
		"[icons]", 0
	)
	extension = extension.replace("res://addons/rhythm/bin", libraries)
	Samples.write(folder + "rhythm.gdextension", extension)
	Samples.write(folder + "project.godot", "config_version=5\n")
	var paths = (CHARTS + ["rhythm.gdextension"]).map(func(name): return "res://" + name)
	Samples.write(folder + "export_presets.cfg", PRESET % var_to_str(PackedStringArray(paths)))


func _set_options(name, options):
	var settings = ConfigFile.new()
	settings.set_value("remap", "importer", "rhythm.chart")
	# Without these two, Godot imports the chart before the files that it depends on.
	settings.set_value("remap", "type", "RhythmChart")
	settings.set_value("remap", "path", "res://.godot/imported/none.res")
	for option in options:
		settings.set_value("params", option, options[option])
	settings.save(folder + name + ".import")


func _godot(arguments):
	var output = []
	var status = OS.execute(OS.get_executable_path(), ["--headless"] + arguments, output, true)
	assert_equal(status, 0, output[0])
	return output[0]
