## A scene as a designer saved it, with a chart, its audio, rules and a replay inside.
extends "../support/test_case.gd"


func test_version_1_opens_whole():
	var path = get_script().resource_path.get_base_dir().path_join("samples/level-1.tscn")
	var level = add(load(path).instantiate())
	var judge = level.get_node("Judge")
	var chart = judge.chart_player.chart
	assert_equal([chart.title, chart.get_note_count(), chart.get_note_time(1)], ["Stored", 2, 2.0])
	assert_near(chart.get_stream().get_length(), 0.001)
	assert_equal(judge.rules.tiers.map(func(tier): return tier.name), ["great", "good"])
	assert_equal([judge.rules.max_life, judge.rules.ranks.top], [5.0, 50.0])

	assert_true(judge.play_replay(level.get_meta("replay")))
	judge.advance_to(5.0)
	assert_equal([judge.score, judge.get_rank()], [107, "top"])
