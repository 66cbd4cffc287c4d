use rhythm_core::chart::Chart;
use rhythm_core::judge::{Act, Action, Outcome};
use rhythm_core::rules::{Rules, Selection};

use super::table::*;

#[test]
fn a_perfect_run_of_the_practice_song_scores_86_100_by_hand_or_by_itself() {
    let chart = Chart::from_seed(2024);
    let press = |note| (chart.time_of(note) * 1000.0, Action::Press, note.lane);
    let presses: Vec<_> = chart.notes().iter().map(press).collect();
    for plays_itself in [false, true] {
        let mut table = Table::lanes(chart.clone());
        table.act(Act::Auto(plays_itself)).play(&presses, 60.0);
        let (score, rules) = (table.game.score(), table.game.rules());
        assert_eq!(
            (table.count("perfect"), score.max_combo, score.points),
            (86, 86, 86_100)
        );
        assert_eq!(score.accuracy(rules), 100.0);
        assert_eq!(table.events.len(), 87);
    }
}

#[test]
fn every_window_includes_its_edge_and_not_a_microsecond_more() {
    let edges = [
        ("lanes", 45.0, "perfect", "good"),
        ("lanes", -45.0, "perfect", "good"),
        ("lanes", 100.0, "good", "stray"),
        ("lanes", -100.0, "good", "miss"),
        ("lanes", -160.0, "miss", "stray"),
    ];
    let both_ways = [
        ("ring", 25.0, "critical", "perfect"),
        ("ring", 50.0, "perfect", "great"),
        ("ring", 100.0, "great", "good"),
        ("ring", 150.0, "good", "stray"),
        ("endless", 150.0, "perfect", "good"),
        ("endless", 350.0, "good", "stray"),
        ("pulse", 100.0, "hit", "stray"),
    ];
    let early = both_ways.map(|(name, edge, on, past): (_, f64, _, _)| (name, -edge, on, past));
    for (name, edge, on, past) in edges.into_iter().chain(both_ways).chain(early) {
        for (error, expected) in [(edge, on), (edge + 0.001_f64.copysign(edge), past)] {
            let mut table = Table::new(taps([1234]), preset(name));
            let game = &table.press(0, 1234.0 + error).game;
            let outcome = game.trace().last().unwrap().outcome;
            assert_eq!(outcome.name(game.rules()), expected, "{name} at {error}");
        }
    }
}

#[test]
fn a_miss_is_announced_once_its_window_has_closed() {
    for (name, window) in [
        ("lanes", 100.0),
        ("ring", 150.0),
        ("endless", 350.0),
        ("pulse", 100.0),
    ] {
        let mut table = Table::new(taps([0]), preset(name));
        assert_eq!(table.to(window).story(), "");
        assert_eq!(table.to(window + 0.001).story(), "0 miss, finished");
    }
}

#[test]
fn a_repeated_request_changes_nothing_and_the_trace_says_why() {
    let mut table = Table::new(taps([2000, 2200]), with_windows(&[("hit", 0.08)]));
    for time in [2030.0, 2030.0, 2200.0] {
        table.request(Action::Press, 0, time, Some(7));
    }
    let trace: Vec<_> = table.game.trace().collect();
    assert_eq!(
        (&trace[0].candidates[..], trace[0].note, trace[0].error),
        (&[0][..], Some(0), Some(0.03))
    );
    assert_eq!([trace[1].outcome, trace[2].outcome], [Outcome::Repeated; 2]);
    table.tells("0 hit +30, 1 miss, finished");
}

#[test]
fn ids_outlast_the_thousand_lines_of_the_trace_and_come_in_any_order() {
    let mut table = Table::lanes(taps([]));
    for id in (0..3000).map(|index| index * 7 % 3001) {
        table.request(Action::Release, 0, 0.0, Some(id));
    }
    assert_eq!(table.game.trace().count(), 1000);
    let free: Vec<_> = (0..=3001)
        .filter(|id| !table.game.has_seen(Some(*id)))
        .collect();
    assert_eq!(free, [2994, 3001]);
}

#[test]
fn selection_takes_the_nearest_or_the_earliest_and_a_tie_the_earlier() {
    for (selection, time, story) in [
        (Selection::Nearest, 1050.0, "0 good +50"),
        (Selection::Nearest, 1050.001, "1 good -49.999"),
        (Selection::Earliest, 1100.0, "0 good +100"),
    ] {
        let mut table = Table::new(
            taps([1000, 1100]),
            Rules {
                selection,
                ..preset("lanes")
            },
        );
        assert_eq!(table.press(0, time).story(), story);
    }
}

#[test]
fn the_combo_rises_before_it_multiplies_and_only_a_miss_clears_it() {
    let mut table = Table::lanes(taps((0..52).map(|index| index * 1000)));
    for index in 0..50 {
        table.press(0, index * 1000).press(1, index * 1000);
    }
    let hits = table.press(0, 51_080).hits();
    let points = [8, 9, 18, 19, 29, 49, 50, 51].map(|index| hits[index].points);
    assert_eq!(points, [300, 600, 600, 900, 1200, 1200, 0, 100]);
    let score = table.game.score();
    assert_eq!((score.combo, score.max_combo), (1, 50));
    assert_eq!(score.accuracy(table.game.rules()), 5050.0 / 52.0);
}

#[test]
fn achievement_in_ring_is_the_mean_weight() {
    for (errors, achievement, rank) in [
        ([0, 0], 101.0, "SSS+"),
        ([0, 50], 100.5, "SSS+"),
        ([50, 100], 90.0, "AA"),
        ([150, 200], 25.0, "D"),
    ] {
        let mut table = Table::new(taps([0, 1000]), preset("ring"));
        let game = &table.press(0, errors[0]).press(0, 1000 + errors[1]).game;
        let accuracy = game.score().accuracy(game.rules());
        assert_eq!((accuracy, game.rules().rank(accuracy)), (achievement, rank));
    }
}

#[test]
fn endless_has_no_multiplier_and_a_stray_press_costs_one_of_three_lives() {
    let mut table = Table::new(taps((0..20).map(|index| index * 1000)), preset("endless"));
    for index in 0..20 {
        table.press(0, index * 1000 + index % 2 * 200);
    }
    assert_eq!(table.game.score().points, 150);

    let mut table = Table::new(taps([0, 1000, 2000, 3000]), preset("endless"));
    let score = table.press(0, 0).press(0, 500).game.score();
    assert_eq!((score.combo, score.life), (0, 2.0));
    table.tells("0 perfect +0, stray, 1 miss, 2 miss, depleted, 3 miss, finished");
}

#[test]
fn hits_refill_the_gauge_to_its_top_but_not_once_it_is_empty() {
    let rules = Rules {
        max_life: 2.0,
        ..preset("lanes")
    };
    let mut table = Table::new(taps((0..6).map(|index| index * 1000)), rules);
    let life = [0, 2000, 5000].map(|time| table.press(0, time).game.score().life);
    assert_eq!(life, [2.0, 1.25, 0.0]);
}

#[test]
fn pulse_tells_a_hit_a_failed_press_and_a_miss_apart() {
    let mut table = Table::new(taps([0, 750]), preset("pulse"));
    assert_eq!(table.press(0, 100).press(0, 400).game.score().combo, 0);
    table.tells("0 hit +100, stray, 1 miss, finished");
}

#[test]
fn a_gauge_that_is_drained_in_equal_shares_is_empty_after_the_last() {
    for shares in [3, 7, 10, 300] {
        let rules = Rules {
            max_life: 1.0,
            miss_damage: 1.0 / f64::from(shares),
            ..preset("lanes")
        };
        let mut table = Table::new(taps((0..shares).map(|index| index * 1000)), rules);
        assert!(table.to((shares - 1) * 1000).game.score().life > 0.0);
        assert!(
            table.to(END).story().ends_with("miss, depleted, finished"),
            "{shares}"
        );
    }
}

#[test]
fn stray_presses_of_a_free_warm_up_cost_nothing_until_the_first_note_is_due() {
    let rules = rhythm_core::rules::Rules {
        free_warm_up: true,
        ..preset("endless")
    };
    let mut table = Table::new(taps([2000]), rules);
    table.press(1, 0).press(1, 1999.999);
    assert_eq!((table.count("miss"), table.game.score().life), (0, 3.0));
    assert_eq!(table.press(1, 2000).game.score().life, 2.0);
    assert_eq!(table.replaying().to(2000).game.score(), table.game.score());
}
