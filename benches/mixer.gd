## What a block of audio costs, and how true a kept pitch is after five minutes.
##
## The driver is locked out, and this script pulls the blocks from the conductor's own playback.
extends SceneTree

const SONG: String = "res://songs/paper_comets/paper_comets.ogg"
const BLOCK: int = 512
const STEMS: int = 8
const VOICES: int = 64
## Enough for the loop to wrap at every rate.
const BLOCKS: int = 500
## Each block counts with its least time, which leaves out what other programs took.
const REPEATS: int = 7
const MINUTES: int = 5
const TONE: float = 440.0
## The source's own sample rate differs from the usual mix rate, as a real song's may.
const SAMPLE_RATE: int = 48_000

var _conductor := Conductor.new()
var _mix_rate: float = AudioServer.get_mix_rate()


func _initialize() -> void:
	await process_frame
	root.add_child(_conductor)
	var playback: AudioStreamPlayback = _conductor.get_child(0, true).get_stream_playback()
	AudioServer.lock()
	print("%-58s %6s %6s" % ["share of a block's budget", "median", "worst"])
	_time("AudioStreamSynchronized, 8 Ogg stems", _start_stock)
	_time("8 Ogg stems, 64 voices, a loop", _start.bind(playback, 1.0, false))
	for rate: float in [0.5, 0.75, 1.5, 2.0]:
		_time("the same with kept pitch at rate %s" % rate, _start.bind(playback, rate, true))
	_conductor.stems = {}
	_conductor.clear_loop()
	_conductor.stream = _bursts_over_a_tone()
	for rate: float in [0.5, 0.75, 1.3, 2.0]:
		_listen_late(playback, rate)
	AudioServer.unlock()
	_conductor.free()
	quit()


func _start_stock() -> AudioStreamPlayback:
	var stream := AudioStreamSynchronized.new()
	stream.stream_count = STEMS
	for stem: int in STEMS:
		stream.set_sync_stream(stem, load(SONG))
	var playback: AudioStreamPlayback = stream.instantiate_playback()
	playback.start(30.0)
	return playback


func _start(playback: AudioStreamPlayback, rate: float, keep_pitch: bool) -> AudioStreamPlayback:
	_conductor.stop()
	playback.mix_audio(1.0, roundi(_mix_rate))
	for stem: int in STEMS:
		_conductor.stems[str(stem)] = load(SONG)
	_conductor.rate = rate
	_conductor.keep_pitch = keep_pitch
	_conductor.set_loop(60.0, 60.0 + 8.0 * rate)
	_conductor.play(30.0)
	var sound: AudioStream = RhythmSynth.tone(TONE, BLOCKS * BLOCK / _mix_rate)
	for voice: int in VOICES:
		_conductor.play_sound(sound, -40.0)
	return playback


func _time(title: String, start: Callable) -> void:
	var least := PackedFloat64Array()
	least.resize(BLOCKS)
	least.fill(INF)
	for repeat: int in REPEATS:
		var playback: AudioStreamPlayback = start.call()
		for block: int in BLOCKS:
			# The audio thread sleeps between blocks too, and is seldom interrupted just after it wakes.
			OS.delay_msec(3)
			var before: int = Time.get_ticks_usec()
			playback.mix_audio(1.0, BLOCK)
			least[block] = minf(least[block], Time.get_ticks_usec() - before)
	least.sort()
	var percent: float = 100.0 * _mix_rate / BLOCK / 1e6
	print("%-58s %5.1f%% %5.1f%%" % [title, least[BLOCKS >> 1] * percent, least[-1] * percent])


## A second of sound that loops, with a burst of noise half way.
func _bursts_over_a_tone() -> AudioStreamWAV:
	seed(1)
	var data := StreamPeerBuffer.new()
	for frame: int in SAMPLE_RATE:
		var time: float = float(frame) / SAMPLE_RATE
		var burst: float = maxf(1.0 - (time - 0.5) / 0.01, 0.0) if time >= 0.5 else 0.0
		data.put_16(roundi(1600.0 * sin(TAU * TONE * time) + 26000.0 * burst * randf_range(-1, 1)))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = SAMPLE_RATE
	stream.data = data.data_array
	stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
	stream.loop_end = SAMPLE_RATE
	return stream


func _listen_late(playback: AudioStreamPlayback, rate: float) -> void:
	_conductor.stop()
	playback.mix_audio(1.0, BLOCK)
	_conductor.rate = rate
	_conductor.play()
	for second: int in 60 * MINUTES:
		playback.mix_audio(1.0, roundi(_mix_rate))
	var frames: PackedVector2Array = playback.mix_audio(1.0, roundi(10.0 * _mix_rate))
	var errors: Dictionary[int, float] = {}
	var rises: Array[int] = []
	for frame: int in range(1, frames.size()):
		var time: float = (60 * MINUTES + frame / _mix_rate) * rate
		if absf(frames[frame].x) > 0.25:
			errors.get_or_add(floori(time), absf(fmod(time, 1.0) - 0.5) / rate)
		var is_quiet: bool = absf(time - 60 * MINUTES * rate - 1.0) < 0.3
		if is_quiet and frames[frame - 1].x < 0.0 and frames[frame].x >= 0.0:
			rises.append(frame)
	var pitch: float = (rises.size() - 1) * _mix_rate / (rises[-1] - rises[0])
	var figures: Array = [rate, MINUTES, errors.size(), errors.values().max() * 1e3]
	figures.append(100.0 * (pitch / TONE - 1.0))
	print("rate %s, after %d minutes: worst of %d attacks %.1f ms, pitch %+.2f%%" % figures)
