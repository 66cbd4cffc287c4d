## The base of tests that need a level: the three nodes, wired and in the tree.
extends "test_case.gd"

const Hands = preload("hands.gd")

var conductor
var player
var judge
## Every result of the judge so far.
var hits


func before_each():
	conductor = add(Conductor.new())
	player = add(ChartPlayer.new())
	judge = add(Judge.new())
	player.conductor = conductor
	judge.chart_player = player
	hits = record(judge.judged)


## Gives the level a chart of [code][beat, lane, length][/code] notes. At 60 BPM a beat is a second.
func use_notes(notes, bpm = 60.0):
	var chart = RhythmChart.create(4, bpm)
	for note in notes:
		chart.add_note.callv(note)
	player.chart = chart
	hits.clear()
	return chart


## Gives the judge windows of 25, 60 and 120 ms, named perfect, good and bad.
func use_three_tiers():
	var rules = RhythmRules.preset("lanes")
	var bad = RhythmTier.new()
	bad.name = &"bad"
	bad.window = 0.12
	rules.tiers[0].window = 0.025
	rules.tiers[1].window = 0.06
	rules.tiers = rules.tiers + [bad]
	judge.rules = rules


## The tier of each result.
func tiers():
	return hits.map(func(hit): return hit.tier)


## Await it until the song has come to a time.
func reach(song_time):
	await until(func(): return conductor.get_song_time() >= song_time, 30.0)


## Audio that lasts this many seconds.
func silence(duration):
	var stream = AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_8_BITS
	stream.mix_rate = 44100
	var data = PackedByteArray()
	data.resize(int(duration * 44100))
	stream.data = data
	return stream
