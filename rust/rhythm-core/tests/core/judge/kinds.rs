//! Each behaviour, on both sides of every edge. The best window is 45 ms and the last 100 ms.

use rhythm_core::chart::{Chart, Extra, LiveEdit, Note};
use rhythm_core::judge::{Act, Action, Adjustment, Grade, Replay, Request};
use rhythm_core::rules::{Behavior, Kind, Rules};
use serde_json::{Value, json};

use super::table::*;

const BEHAVIORS: [(&str, Behavior); 8] = [
    ("tap", Behavior::Tap),
    ("avoid", Behavior::Avoid),
    ("catch", Behavior::Catch),
    ("lift", Behavior::Lift),
    ("flick", Behavior::Flick),
    ("roll", Behavior::Roll),
    ("double", Behavior::Double),
    ("scripted", Behavior::Scripted),
];

/// A kind for each behaviour, named after it.
pub fn rules() -> Rules {
    let kind = |(name, behavior): (&str, _)| Kind {
        name: name.into(),
        behavior,
        hits: 3,
        tick_beats: if behavior == Behavior::Tap {
            250.0
        } else {
            0.0
        },
        tick_points: 7,
        ..Kind::default()
    };
    Rules {
        kinds: BEHAVIORS.map(kind).into(),
        max_life: 10.0,
        ..Rules::default()
    }
}

pub fn note(kind: &str, time: i32, lane: usize, length: i32, data: Value) -> Note {
    Note::new(time.into(), lane, length.into()).with_extra(Extra {
        kind: kind.into(),
        data: data.as_object().cloned().unwrap_or_default(),
        ..Extra::default()
    })
}

pub fn chart_of(notes: impl IntoIterator<Item = Note>) -> Chart {
    let mut chart = taps([]);
    chart.set_notes(notes.into_iter().collect()).unwrap();
    chart
}

/// Notes of lane 0, each a kind, a time and a length.
fn level(notes: &[(&str, i32, i32)]) -> Table {
    let notes = notes
        .iter()
        .map(|it| note(it.0, it.1, 0, it.2, Value::Null));
    Table::new(chart_of(notes), rules())
}

#[test]
fn a_hold_ticks_after_its_head_while_it_is_held() {
    let hold = || level(&[("tap", 1000, 1000)]);
    let mut table = hold();
    assert_eq!(table.press(0, 1000).to(1249.999).story(), "0 perfect +0");
    table.tells("0 perfect +0, 0 tick, 0 tick, 0 tick, 0 tick, 0 tail perfect, finished");
    assert_eq!(
        (table.game.score().points, table.game.score().combo),
        (628, 2)
    );
    hold()
        .press(0, 1000)
        .release(0, 1499.999)
        .press(0, 1600)
        .release(0, 1900)
        .tells("0 perfect +0, 0 tick, 0 tick, 0 tail good -100, finished");
    level(&[("unlisted", 1000, 1000)])
        .press(0, 1000)
        .tells("0 perfect +0, 0 tail perfect, finished");
}

#[test]
fn an_avoided_note_hurts_a_lane_that_is_down_or_pressed_in_its_best_window() {
    let mine = || level(&[("avoid", 1000, 0)]);
    mine()
        .press(0, 500)
        .release(0, 999.999)
        .tells("stray, 0 passed, finished");
    mine()
        .press(0, 500)
        .release(0, 1000)
        .tells("stray, 0 miss, finished");
    mine()
        .press(0, 954.999)
        .release(0, 960)
        .tells("stray, 0 passed, finished");
    mine().press(0, 955).tells("0 miss -45, finished");
    mine().press(0, 1045).tells("0 miss +45, finished");
    mine().press(0, 1045.001).tells("0 passed, finished, stray");
    mine().press(1, 1000).tells("stray, 0 passed, finished");
    level(&[("avoid", 1000, 0), ("", 1100, 0)])
        .press(0, 1020)
        .tells("1 good -80, 0 passed, finished");
}

#[test]
fn a_pass_changes_no_total_and_a_hurt_costs_its_own_damage() {
    let mut rules = rules();
    rules.kinds[1].damage = Some(4.0);
    let notes =
        [("", 0), ("avoid", 1000), ("avoid", 2000)].map(|it| note(it.0, it.1, 0, 0, Value::Null));
    let mut table = Table::new(chart_of(notes), rules.clone());
    let score = table.press(0, 0).release(0, 10).to(1500).game.score();
    assert_eq!(
        (
            score.points,
            score.combo,
            score.accuracy(&rules),
            score.life
        ),
        (300, 1, 100.0, 10.0)
    );
    let score = table.press(0, 2000).game.score();
    assert_eq!(
        (score.combo, score.accuracy(&rules), score.life),
        (0, 50.0, 6.0)
    );
}

#[test]
fn a_catch_needs_its_lane_down_at_some_moment_of_the_best_window() {
    let catch = || level(&[("catch", 1000, 0)]);
    catch().press(0, 0).tells("stray, 0 perfect, finished");
    catch()
        .press(0, 0)
        .release(0, 955)
        .tells("stray, 0 perfect, finished");
    catch()
        .press(0, 0)
        .release(0, 954.999)
        .tells("stray, 0 miss, finished");
    catch()
        .press(0, 960)
        .release(0, 970)
        .tells("0 perfect, finished");
    catch().press(0, 1045).tells("0 perfect +45, finished");
    catch().press(0, 1045.001).tells("0 miss, finished, stray");
    catch().release(0, 1000).tells("0 miss, finished");
    level(&[("catch", 1000, 0), ("", 1080, 0)])
        .press(0, 1010)
        .tells("1 good -70, 0 perfect +10, finished");
}

#[test]
fn a_lift_is_judged_on_a_release_as_a_tap_is_on_a_press() {
    for (time, story) in [
        (839.999, "0 miss"),
        (840.0, "0 miss -160"),
        (900.0, "0 good -100"),
        (1045.0, "0 perfect +45"),
        (1100.0, "0 good +100"),
        (1100.001, "0 miss"),
    ] {
        level(&[("lift", 1000, 0)])
            .press(0, 0)
            .release(0, time)
            .tells(&format!("stray, {story}, finished"));
    }
    level(&[("lift", 1000, 0)])
        .press(0, 1000)
        .tells("0 miss, finished");
}

#[test]
fn a_flick_takes_a_flick_in_its_direction_or_a_key() {
    let up = || {
        Table::new(
            chart_of([note("flick", 1000, 0, 0, json!({"direction": "up"}))]),
            rules(),
        )
    };
    up().flick(0, 1100, " Up").tells("0 good +100, finished");
    up().flick(0, 1100.001, "up").tells("0 miss, finished");
    up().flick(0, 990, "left")
        .flick(0, 995, "")
        .flick(0, 1010, "up")
        .tells("0 perfect +10, finished");
    up().press(0, 1000).tells("0 miss, finished");
    up().request(Action::KeyPress, 0, 1000.0, None)
        .tells("0 perfect +0, finished");
    level(&[("flick", 1000, 0)])
        .flick(0, 955, "left")
        .tells("0 perfect -45, finished");
    level(&[("", 1000, 0)])
        .flick(0, 1000, "")
        .tells("0 miss, finished");
}

#[test]
fn the_tail_of_a_flicked_hold_needs_the_flick() {
    let tail = |play: fn(&mut Table) -> &mut Table, story: &str| {
        play(level(&[("flick", 1000, 1000)]).press(0, 1000))
            .tells(&format!("0 perfect +0, 0 tail {story}, finished"));
    };
    tail(|it| it, "miss");
    tail(|it| it.release(0, 2000), "miss");
    tail(|it| it.flick(0, 1849.999, ""), "miss");
    tail(|it| it.flick(0, 1850, ""), "good -150");
    tail(|it| it.flick(0, 2150, ""), "good +150");
    tail(|it| it.flick(0, 2150.001, ""), "miss");
    tail(|it| it.release(0, 1500).flick(0, 2000, ""), "miss");
    tail(
        |it| {
            it.release(0, 1950)
                .request(Action::KeyPress, 0, 2010.0, None)
        },
        "perfect +10",
    );
}

#[test]
fn a_roll_counts_the_presses_from_its_head_to_its_tail() {
    let drum = |data, times: &[f64], story: &str| {
        let mut table = Table::new(chart_of([note("roll", 1000, 0, 1000, data)]), rules());
        times.iter().for_each(|time| _ = table.press(0, *time));
        table.tells(story);
        table.game.score().points
    };
    assert_eq!(
        drum(
            Value::Null,
            &[1000.0, 1500.0, 2000.0],
            "0 tick, 0 tick, 0 tick, 0 perfect, finished"
        ),
        321
    );
    drum(
        Value::Null,
        &[999.999, 1500.0, 1501.0, 2000.001],
        "0 tick, 0 tick, 0 miss, finished, stray",
    );
    drum(
        json!({"hits": 1.0}),
        &[1500.0],
        "0 tick, 0 perfect, finished",
    );
    assert_eq!(
        drum(json!({"hits": 0}), &[1500.0], "0 tick, 0 passed, finished"),
        7
    );
    level(&[("roll", 1000, 1000), ("", 2050, 0)])
        .press(0, 1990)
        .press(0, 2050)
        .tells("0 tick, 0 miss, 1 perfect +0, finished");
}

#[test]
fn a_second_press_within_50_ms_doubles_a_note_and_goes_to_no_other() {
    for (second, story, points) in [
        (1110.0, "0 good +60, 1 miss, finished", 200),
        (1110.001, "0 good +60, 1 perfect -9.999, finished", 400),
    ] {
        let mut table = level(&[("double", 1000, 0), ("", 1120, 0)]);
        table
            .request(Action::Press, 0, 1060.0, None)
            .press(0, second)
            .tells(story);
        assert_eq!(table.game.score().points, points);
    }
    let mut table = level(&[("double", 1000, 0)]);
    table
        .press(0, 1000)
        .act(Act::Skip(ms(5000)))
        .tells("0 perfect +0, finished");
}

#[test]
fn a_scripted_note_takes_no_input_and_is_missed_at_its_deadline() {
    let resolve = Act::Resolve {
        note: 1,
        grade: Grade::Tier(1),
    };
    let two = || level(&[("scripted", 1000, 0), ("scripted", 9000, 0)]);
    two()
        .act(resolve.clone())
        .act(resolve.clone())
        .press(0, 1000)
        .tells("1 good, stray, 0 miss, finished");
    two()
        .to(9100)
        .act(resolve.clone())
        .tells("0 miss, 1 good, finished");
    two()
        .to(9100.001)
        .act(resolve)
        .tells("0 miss, 1 miss, finished");
}

#[test]
fn a_kind_scales_its_points_and_its_windows() {
    let mut rules = rules();
    (rules.kinds[0].points_scale, rules.kinds[0].window_scale) = (1.5, 2.0);
    let notes = [
        note("tap", 1000, 0, 0, Value::Null),
        note("", 1010, 1, 0, Value::Null),
    ];
    let mut table = Table::new(chart_of(notes), rules);
    table.press(0, 1200).tells("1 miss, 0 good +200, finished");
    assert_eq!(table.game.score().points, 150);
}

fn one_of_each() -> Chart {
    let notes = (0..).zip(BEHAVIORS).flat_map(|(at, (name, _))| {
        [
            note(name, 1000 + 300 * at, at as usize % 4, 0, Value::Null),
            note(name, 4000 + 300 * at, at as usize % 4, 600, Value::Null),
        ]
    });
    chart_of(notes)
}

#[test]
fn auto_play_is_perfect_at_all_but_the_scripted_at_any_rate_and_in_each_pass() {
    for rate in [0.5, 1.0, 2.0] {
        let mut table = Table::new(one_of_each(), rules());
        table
            .act(Act::Rate(rate))
            .act(Act::Auto(true))
            .act(Act::Loop(Some([0.0, 8000.0])));
        table
            .to(8000)
            .act(Act::Wrap)
            .to(7999)
            .act(Act::Loop(None))
            .act(Act::Rewind(0))
            .to(END);
        let counts = ["perfect", "good", "passed", "miss"].map(|tier| table.count(tier));
        assert_eq!(counts, [15 * 3, 0, 2 * 3, 2 * 3]);
        assert_eq!(table.replaying().to(END).game.score(), table.game.score());
    }
}

#[test]
fn random_play_has_the_same_results_from_1_to_1000_fps_and_in_its_replay() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let actions = [
            Action::Press,
            Action::KeyPress,
            Action::Release,
            Action::Flick(String::new()),
        ];
        let input = |_| {
            (
                f64::from(random.u32(800..7000)),
                random.choice(&actions).unwrap().clone(),
                random.usize(0..4),
            )
        };
        let inputs: Vec<_> = (0..300).map(input).collect();
        let play = |fps| {
            let mut table = Table::new(one_of_each(), rules());
            table.play(&inputs, fps);
            table
        };
        let mut first = play(1.0);
        assert_eq!(first.hits().len(), 16 + 3);
        for fps in [7.0, 60.0, 1000.0] {
            assert_eq!(play(fps).events, first.events);
        }
        assert_eq!(first.replaying().to(END).events, first.to(END).events);
    }
}

#[test]
fn what_a_script_does_to_the_totals_is_in_the_replay() {
    let mut table = level(&[("", 1000, 0), ("", 2000, 0)]);
    table
        .press(0, 1000)
        .act(Act::Adjust(Adjustment::Score(-50)))
        .act(Act::Adjust(Adjustment::BreakCombo));
    let score = table
        .press(0, 2000)
        .act(Act::Adjust(Adjustment::Life(-10.0)))
        .game
        .score()
        .clone();
    assert_eq!((score.points, score.max_combo, score.life), (550, 1, 0.0));
    assert_eq!(*table.replaying().to(END).game.score(), score);
    assert!(table.story().ends_with("depleted"));
}

#[test]
fn a_replay_fits_no_chart_whose_kinds_or_data_would_change_its_results() {
    let with = |kind, data| chart_of([note(kind, 1000, 0, 500, data)]);
    let replay = |chart| Table::new(chart, rules()).game.replay();
    let roll = replay(with("roll", json!({"hits": 2})));
    assert!(roll.fits(&with("roll", json!({"hits": 2.0, "colour": "red"}))));
    assert!(
        !roll.fits(&with("roll", json!({"hits": 1}))) && !roll.fits(&with("", json!({"hits": 2})))
    );
    assert!(!replay(with("flick", json!({"direction": "up"}))).fits(&with("flick", Value::Null)));
    assert!(replay(with("unlisted", Value::Null)).fits(&with("", Value::Null)));
}

#[test]
fn a_stored_replay_with_every_new_act_is_written_the_same_and_plays_as_it_did() {
    let stored = include_str!("../samples/replay-2-kinds.json").trim_end();
    let up = json!({"direction": "up"});
    let chart = chart_of([
        note("flick", 1000, 0, 0, up.clone()),
        note("scripted", 2000, 0, 0, Value::Null),
        note("", 2000, 3, 0, Value::Null),
    ]);
    let mut table = Table::new(
        chart.clone(),
        Rules {
            free_warm_up: true,
            ..rules()
        },
    );
    table
        .act(Act::Lanes([0, 1].into_iter().collect()))
        .act(Act::Edit(LiveEdit::append(&note("flick", 3000, 1, 0, up))));
    let aimed = Request {
        id: None,
        action: Action::Flick("up".into()),
        lane: 0,
        note: Some(0),
        time: ms(1010),
    };
    table.to(1020);
    table.game.request(table.chart.view(), aimed);
    table.game.judge_beat(table.chart.view(), ms(1550), 500.0);
    for act in [
        Adjustment::Score(5),
        Adjustment::Life(-1.5),
        Adjustment::BreakCombo,
    ] {
        table.act(Act::Adjust(act));
    }
    table
        .act(Act::Resolve {
            note: 1,
            grade: Grade::Tier(1),
        })
        .request(Action::KeyPress, 1, 3000.0, None);
    assert_eq!(table.game.replay().to_json(), stored);
    let mut again = Table::watching(chart, &Replay::from_json(stored.as_bytes()).unwrap());
    assert_eq!(
        again.to(END).story(),
        "0 perfect +10, beat good +50, adjusted, adjusted, adjusted, 1 good, 3 perfect +0, finished"
    );
    assert_eq!(
        (again.game.score().points, again.game.score().life),
        (805, 8.85)
    );
}
