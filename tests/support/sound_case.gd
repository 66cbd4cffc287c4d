## The base of tests that listen to what a level sends to the speakers.
extends "level_case.gd"

var capture


func before_each():
	super()
	capture = AudioEffectCapture.new()
	capture.buffer_length = 20.0
	AudioServer.add_bus_effect(0, capture)


func _exit_tree():
	AudioServer.remove_bus_effect(0, AudioServer.get_bus_effect_count(0) - 1)


## Audio at the mix rate that holds each of [param levels] for [param each] seconds.
func steps(levels, each, loops = false):
	var stream = AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = int(AudioServer.get_mix_rate())
	var frame_count = roundi(each * stream.mix_rate)
	var data = PackedByteArray()
	data.resize(levels.size() * frame_count * 2)
	for frame in levels.size() * frame_count:
		data.encode_s16(frame * 2, roundi(levels[floori(float(frame) / frame_count)] * 32767))
	stream.data = data
	if loops:
		stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
		stream.loop_end = levels.size() * frame_count
	return stream


## The left channel of all that has been heard since the last call.
func heard():
	return Array(capture.get_buffer(capture.get_frames_available())).map(func(it): return it.x)


## Each level that was held for over 20 ms since the last call, to two places. Silence is left out.
func heard_levels():
	var levels = []
	var last = 0.0
	var count = 0
	for sample in heard():
		var level = snappedf(sample, 0.01)
		count = count + 1 if level == last else 0
		last = level
		if count == roundi(0.02 * AudioServer.get_mix_rate()) and level != 0.0:
			levels.append(roundi(level * 100))
	return levels


## Audio of these 16-bit samples. It is stereo if it has a [param right] channel too.
func wave(samples, rate = int(AudioServer.get_mix_rate()), right = null):
	var stream = AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = rate
	stream.stereo = right != null
	var data = StreamPeerBuffer.new()
	for frame in samples.size():
		data.put_16(int(samples[frame]))
		if right:
			data.put_16(int(right[frame]))
	stream.data = data.data_array
	return stream
