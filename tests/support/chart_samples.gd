## Small files in other programs' formats, for the tests of importing.

## One of the core's sample files.
static func text(name):
	var root = ProjectSettings.globalize_path("res://").path_join("..")
	return FileAccess.get_file_as_string(root + "/rust/rhythm-core/tests/core/samples/" + name)


## Two tracks: pitches 60 and 64, and pitch 36.
static func midi():
	var header = "4d546864 00000006 0001 0002 0004"
	var keys = "4d54726b 00000011 00903c40 013c00 034040 014000 00ff2f00"
	var drum = "4d54726b 0000000b 04992440 012400 00ff2f00"
	return (header + keys + drum).replace(" ", "").hex_decode()


## A StepMania chart with one note, at this time in the file's own reckoning.
static func one_step(audio, time):
	var notes = "#NOTES:dance-single::Easy:1::\n1000\n0000\n0000\n0000\n;"
	return "#MUSIC:%s;\n#OFFSET:%.6f;\n#BPMS:0=120;\n%s" % [audio, -time, notes]


## The same for osu!mania.
static func one_object(audio, time):
	var lines = [
		"osu file format v14",
		"[General]\nAudioFilename: %s\nMode: 3" % audio,
		"[Difficulty]\nCircleSize:4",
		"[TimingPoints]\n0,500,4,1,0,100,1,0",
		"[HitObjects]\n64,192,%d,1,0\n" % roundi(time * 1000),
	]
	return "\n".join(lines)


## Writes text or bytes, making the folder if need be.
static func write(path, contents):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file = FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(contents.to_utf8_buffer() if contents is String else contents)


## Writes an .osz with two difficulties, Hard and Easy, and their audio.
static func write_pack(path, recording, audio = "Stairs.ogg"):
	var osu = text("stairs.osu").replace("Stairs.ogg", audio)
	var files = {
		"hard.osu": osu.to_utf8_buffer(),
		"easy.osu": osu.replace("Hard", "Easy").to_utf8_buffer(),
		audio: FileAccess.get_file_as_bytes(recording),
	}
	write_zip(path, files)


## The files that keys.osu names, with a red cover. Each sound's bytes are its own.
static func keys_files():
	var picture = Image.create_empty(6, 4, false, Image.FORMAT_RGB8)
	picture.fill(Color.RED)
	var files = {"art, big.png": picture.save_png_to_buffer()}
	for name in ["kick.wav", "drums/Snare.wav", "pad.ogg"]:
		files[name] = name.to_utf8_buffer()
	files["keys.osu"] = text("keys.osu").to_utf8_buffer()
	return files


## Writes a zip of these names and bytes.
static func write_zip(path, files):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var packer = ZIPPacker.new()
	packer.open(path)
	for name in files:
		packer.start_file(name)
		packer.write_file(files[name])
		packer.close_file()
	packer.close()
