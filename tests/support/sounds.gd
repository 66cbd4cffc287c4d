## The analysis crate's small audio files, and what the engine plays for a stream.

const TESTS = "../rust/rhythm-analysis/tests/analysis/"


## By file name: the times of its bursts and its length, or a word of its refusal.
static func answers():
	return JSON.parse_string(_read("answers.json").get_string_from_utf8())


## The contents of one of the files.
static func bytes(name):
	return _read("files/" + name)


## The song times at which the engine's own playback of [param stream] becomes loud.
static func bursts(stream, from = 0.0, duration = 1.5):
	var rate = AudioServer.get_mix_rate()
	var playback = stream.instantiate_playback()
	playback.start(from)
	var frames = playback.mix_audio(1.0, int(duration * rate))
	var times = []
	for index in frames.size():
		var time = from + index / rate
		if absf(frames[index].x) > 0.1 and (times.is_empty() or time > times[-1] + 0.2):
			times.append(time)
	return times


static func _read(path):
	return FileAccess.get_file_as_bytes(ProjectSettings.globalize_path("res://") + TESTS + path)
