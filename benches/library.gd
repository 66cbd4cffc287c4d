extends SceneTree
## Lists a big library of songs in Lanes, in each layout and at two sizes, each in a new process.

const SONG_CHOICE: String = "res://scenes/lanes/song_choice.tscn"
const FOLDER: String = "user://songs"
const LAYOUTS: PackedStringArray = ["a folder each", "one folder", "packs"]
const SIZES: PackedInt32Array = [1000, 5000]
const NOTES: int = 500
const DIFFICULTIES: PackedStringArray = ["Easy", "Medium", "Hard"]
const AUDIO_BYTES: int = 4 << 20


func _initialize() -> void:
	if "measure" in OS.get_cmdline_user_args():
		await _measure()
	else:
		print("Layout         Songs   Listing   Again  Longest frame  Peak memory")
		_run("none", 0)
		for layout: String in LAYOUTS:
			for size: int in SIZES:
				_run(layout, size)
	quit()


func _run(layout: String, size: int) -> void:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	_write_pack("user://pack.osz")
	for index: int in size:
		_write_song(layout, index)
	# Files that have only just been written are read again on every visit.
	OS.delay_msec(3000)
	var project: String = ProjectSettings.globalize_path("res://")
	var script: String = ProjectSettings.globalize_path(get_script().resource_path)
	var said: Array = []
	var arguments: Array = ["--headless", "--no-header", "--path", project, "--script", script]
	OS.execute(OS.get_executable_path(), arguments + ["--", "measure"], said, true)
	print("%-13s %s" % [layout, said[0].strip_edges(false)])
	_remove(FOLDER)


func _measure() -> void:
	await process_frame
	var seconds: Array[float] = []
	var longest: int = 0
	var count: int = 0
	for visit: int in 2:
		var scene: Node = (load(SONG_CHOICE) as PackedScene).instantiate()
		var start: int = Time.get_ticks_usec()
		root.add_child(scene)
		await process_frame
		while scene.get_node(^"%Listing").visible:
			var before: int = Time.get_ticks_usec()
			await process_frame
			longest = maxi(longest, Time.get_ticks_usec() - before)
		seconds.append((Time.get_ticks_usec() - start) / 1e6)
		count = scene.get_node(^"%PlayerSongs").songs.size()
		scene.free()
	var figures: Array = [count, seconds[0], seconds[1], longest / 1e3, _peak_megabytes()]
	print("%6d %7.2f s %5.2f s %11.0f ms %9.0f MB" % figures)
	# The audio thread lets go of the menu's music a moment later.
	await create_timer(0.3).timeout


func _peak_megabytes() -> float:
	var status: FileAccess = FileAccess.open("/proc/self/status", FileAccess.READ)
	while status != null and not status.eof_reached():
		var line: String = status.get_line()
		if line.begins_with("VmHWM:"):
			return line.to_int() / 1024.0
	return NAN


func _write_song(layout: String, index: int) -> void:
	if layout == "packs":
		# Links to one pack are read as so many packs.
		var pack: String = ProjectSettings.globalize_path("user://pack.osz")
		DirAccess.open(FOLDER).create_link(pack, "%s/%d.osz" % [FOLDER, index])
		return
	var folder: String = FOLDER if layout == "one folder" else "%s/%d" % [FOLDER, index]
	DirAccess.make_dir_absolute(folder)
	# The audio's name is in another case than the file's, so it has to be searched for.
	var text: String = "#TITLE:Song %d;#MUSIC:SONG%d.OGG;#BPMS:0=120;\n" % [index, index]
	var rows: String = "1000\n0100\n0010\n0001\n,".repeat(roundi(NOTES / 4.0))
	for difficulty: String in DIFFICULTIES:
		text += "#NOTES:dance-single::%s:1::\n%s;\n" % [difficulty, rows]
	FileAccess.open("%s/song%d.sm" % [folder, index], FileAccess.WRITE).store_string(text)
	FileAccess.open("%s/song%d.ogg" % [folder, index], FileAccess.WRITE).close()


func _write_pack(path: String) -> void:
	var files: Dictionary[String, PackedByteArray] = {}
	var audio: PackedByteArray = []
	audio.resize(AUDIO_BYTES)
	files["song.ogg"] = audio
	for difficulty: String in DIFFICULTIES:
		var text: String = "[General]\nAudioFilename:song.ogg\nMode:3\n[Metadata]\n"
		text += "Version:%s\n[TimingPoints]\n0,500\n[HitObjects]\n" % difficulty
		for note: int in NOTES:
			text += "%d,192,%d,1,0,0:0:0:0:\n" % [note % 4 * 128, note * 250]
		files[difficulty + ".osu"] = text.to_utf8_buffer()
	var packer: ZIPPacker = ZIPPacker.new()
	packer.open(path)
	for name: String in files:
		packer.start_file(name)
		packer.write_file(files[name])
		packer.close_file()
	packer.close()


func _remove(folder: String) -> void:
	for name: String in DirAccess.get_directories_at(folder):
		_remove(folder.path_join(name))
	for name: String in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(name))
	DirAccess.remove_absolute(folder)
