## Quits in mid-song on a real audio driver. The harness poisons freed memory and looks for leaks.
# test: runs 20
# test: needs pulseaudio
extends "../support/level_case.gd"


func test_quitting_in_mid_song_neither_crashes_nor_leaks():
	assert_equal(AudioServer.get_driver_name(), "PulseAudio")
	player.chart = load("res://songs/paper_comets/hard.rchart")
	conductor.metronome = true
	judge.auto_hit = true
	player.play(10.0)
	conductor.seek(10.0)
	conductor.schedule_sound(silence(1.0), 10.0)
	await reach(10.05 + run_index * 0.003)
	var last_deeds = [
		conductor.get_song_time,
		conductor.pause,
		conductor.stop,
		conductor.seek.bind(20.0),
		get_tree().set_pause.bind(true),
	]
	last_deeds[run_index % last_deeds.size()].call()
	quits_without_cleanup = true
