## The base of the tests of Ring.
extends "scene_case.gd"

const Layout = preload("res://scenes/ring/layout.gd")
const Ring = preload("res://scenes/ring/setup.gd")

const SAMPLE_RATE = 22050


## Writes 12 s of drums at 120 BPM, or of silence, as a WAV file. Returns its path.
func write_song(file_name, has_beat = true):
	var bar = PackedByteArray()
	bar.resize(SAMPLE_RATE * 2 * 2)
	for eighth in 8 if has_beat else 0:
		var pitch = [70.0, 3000.0, 400.0, 3000.0][eighth % 4]
		for frame in 2000:
			var sample = sin(TAU * pitch * frame / SAMPLE_RATE) * exp(-frame / 400.0)
			var at = int(eighth * SAMPLE_RATE / 4.0) + frame
			bar.encode_s16(at * 2, int(sample * (8000 if eighth % 2 else 24000)))
	var song = AudioStreamWAV.new()
	song.format = AudioStreamWAV.FORMAT_16_BITS
	song.mix_rate = SAMPLE_RATE
	song.data = bar + bar + bar + bar + bar + bar
	var path = ProjectSettings.globalize_path("user://".path_join(file_name))
	song.save_to_wav(path)
	return path


## Await it to drop a file on the menu, and let its analysis end.
func drop(path):
	get_window().files_dropped.emit(PackedStringArray([path]))
	await analysis()


## Await it for the end of the menu's analysis.
func analysis():
	await until(func(): return not part("Opener").is_busy(), 60.0)


## Await it to start a game whose notes, at 120 BPM, are each [code][beat, lane][/code].
func start(notes):
	var setup = Ring.new()
	for note in notes:
		setup.chart.add_note.callv(note)
	await open(Ring.GAME, {"setup": setup})
	await until(part("Conductor").is_playing)


## Await it to skip what is left of the song.
func finish():
	part("Conductor").seek(scene.setup.chart.get_duration() + scene.OUTRO_SECONDS)
	await arrive_at(Ring.RESULT)
	await until(func(): return part("Rank").text != "")


## The count of each tier on the result screen, from the best.
func tier_counts():
	return part("Tiers").get_children().map(func(row): return int(row.get_node("Count").text))
