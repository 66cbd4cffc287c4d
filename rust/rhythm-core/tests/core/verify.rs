//! Judging a replay again without trusting it. A beat is a millisecond, except in Endless.

use proptest::prelude::*;
use rhythm_core::chart::Chart;
use rhythm_core::endless::{Endless, seed_of_day};
use rhythm_core::judge::{Act, Action, Replay, micros};
use rhythm_core::rules::{Kind, Rules};
use rhythm_core::tempo::TempoMap;
use rhythm_core::verify::{Board, Verified};
use serde_json::{Value, json};

use crate::judge::table::{END, Table, append, change_tempo, chart, preset, taps};

const DAY: &str = "2030-05-01";

fn song() -> Chart {
    taps([1000, 2000, 3000, 60_000])
}

fn board() -> Board {
    Board::new(song(), preset("lanes"))
}

fn file_of(table: &Table) -> Value {
    serde_json::from_str(&table.game.replay().to_json()).unwrap()
}

/// A perfect and a good, and then the player leaves.
fn play() -> Value {
    let mut table = Table::lanes(song());
    table.act(Act::Skip(0)).press(0, 1010).press(0, 2080);
    file_of(&table)
}

fn verify(board: &Board, file: &Value) -> Result<Verified, String> {
    let replay = Replay::from_json(file.to_string().as_bytes()).unwrap();
    board.verify(&replay).map_err(|error| error.0)
}

fn with_step(mut file: Value, at: i64, act: Value) -> Value {
    let steps = file["steps"].as_array_mut().unwrap();
    steps.push(json!({"at": at, "act": act}));
    file
}

#[track_caller]
fn assert_refused(board: &Board, file: &Value, cause: &str) {
    let error = verify(board, file).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn the_notes_that_a_player_left_are_missed() {
    let it = verify(&board(), &play()).unwrap();
    assert_eq!((it.score, it.accuracy, it.max_combo), (400, 37.5, 2));
}

#[test]
fn all_that_a_player_cannot_do_is_refused() {
    let note = json!({"beat": 70_000, "lane": 0, "length": 0});
    for (act, cause) in [
        (json!({"auto": true}), "auto-play"),
        (json!({"skip": 0}), "skipped"),
        (json!({"rewind": 0}), "rewound"),
        (json!({"jump": [2500, 0]}), "jumped"),
        (json!({"loop": [0, 2500]}), "looped"),
        (json!("wrap"), "looped"),
        (json!({"rate": 0.5}), "rate 0.5"),
        (json!({"lanes": 14}), "some of the lanes"),
        (json!({"edit": {"append": note}}), "edited"),
        (
            json!({"resolve": {"note": 2, "grade": {"tier": 0}}}),
            "scripted",
        ),
        (json!({"adjust": {"score": 999_999}}), "scripted"),
        (json!({"beat": {"beats": 1}}), "scripted"),
        (json!({"press": {"lane": 0, "late": 200_001}}), "a frame"),
        (json!({"release": {"lane": 0, "late": -1}}), "a frame"),
        (json!({"press": {"lane": 4}}), "lane must be"),
        (json!({"press": {"lane": 0, "note": 3}}), "not in sight"),
        (json!({"press": {"lane": 1, "note": 2}}), "not in sight"),
        (json!({"grip": {"lane": 0, "note": 9}}), "not in sight"),
    ] {
        let file = with_step(play(), 2_500_000, act);
        assert_refused(&board(), &file, cause);
        assert_refused(&board(), &file, "steps[3]");
    }
    let early = with_step(play(), 1_000_000, json!({"press": {"lane": 0}}));
    assert_refused(&board(), &early, "dated before");
    let mut late_start = play();
    late_start["steps"][0]["act"] = json!({"skip": 1_000_001});
    assert_refused(&board(), &late_start, "skipped");
}

#[test]
fn a_press_from_earlier_in_its_frame_or_aimed_at_its_note_counts() {
    for press in [
        json!({"lane": 0, "late": 50_000}),
        json!({"lane": 0, "late": 50_000, "note": 2}),
    ] {
        let file = with_step(play(), 3_050_000, json!({"press": press}));
        assert_eq!(verify(&board(), &file).unwrap().score, 700);
    }
}

#[test]
fn other_rules_and_other_notes_are_refused() {
    let mut file = play();
    file["rules"]["tiers"][0]["points"] = json!(999_999);
    assert_refused(&board(), &file, "other rules: they differ in \"tiers\"");
    assert_refused(&Board::new(song(), preset("ring")), &play(), "other rules");
    let other = Board::new(taps([1000, 2000, 3001, 60_000]), preset("lanes"));
    assert_refused(&other, &play(), "another chart");
}

#[test]
fn a_kind_that_no_note_has_is_no_difference() {
    let mine = Kind {
        name: "mine".into(),
        ..Kind::default()
    };
    let mut table = Table::new(
        song(),
        Rules {
            kinds: vec![mine],
            ..preset("lanes")
        },
    );
    table.press(0, 1000);
    assert_eq!(verify(&board(), &file_of(&table)).unwrap().score, 300);
}

#[test]
fn nothing_counts_once_the_life_is_gone() {
    let rules = Rules {
        max_life: 1.0,
        ..preset("lanes")
    };
    let mut table = Table::new(song(), rules.clone());
    table.press(0, 1000).press(0, 3000);
    let it = verify(&Board::new(song(), rules), &file_of(&table)).unwrap();
    assert_eq!((it.score, it.accuracy), (300, 50.0));
}

#[test]
fn a_disguised_copy_keeps_its_mark_and_another_play_has_its_own() {
    let mark = |file: &Value| verify(&board(), file).unwrap().mark;
    let mut copy = with_step(play(), 9_000_000, json!({"press": {"lane": 3}}));
    copy["chart"]["title"] = json!("Mine");
    copy["steps"][1] = json!({"at": 1_011_000, "act": {"press": {"lane": 0, "late": 1000}}});
    assert_eq!(mark(&copy), mark(&play()));
    let mut other = play();
    other["steps"][1]["at"] = json!(1_010_001);
    assert_ne!(mark(&other), mark(&play()));
}

#[test]
fn a_board_is_known_by_its_notes_rules_and_day_as_it_always_was() {
    let mut retitled = song();
    retitled.info.title = "Other".into();
    assert_eq!(
        Board::new(retitled, preset("lanes")).identity(),
        board().identity()
    );
    let days = [DAY, "2030-05-02"].map(|day| endless_board().on_day(day).unwrap());
    let others = [
        Board::new(taps([5]), preset("lanes")),
        Board::new(song(), preset("ring")),
    ];
    let all = [&days[..], &others, &[board(), endless_board()]].concat();
    let identities: std::collections::HashSet<_> = all.iter().map(Board::identity).collect();
    assert_eq!(identities.len(), all.len());
    let released = include_str!("samples/board-identity.json").trim_end();
    assert_eq!(String::from_utf8(days[0].identity()).unwrap(), released);
}

#[test]
fn a_replay_of_too_many_steps_is_refused() {
    let mut table = Table::lanes(song());
    for _ in 0..100_033 {
        table.act(Act::Grip {
            lane: 1,
            note: None,
        });
    }
    let error = board().verify(&table.game.replay()).unwrap_err();
    assert!(error.0.contains("from 0 to 100032"), "{error}");
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn any_play_gets_the_totals_that_its_game_showed(
        notes in prop::collection::vec((0..4000, 0..4_usize, prop_oneof![Just(0), 50..600]), 1..40),
        inputs in prop::collection::vec((0.0..4500.0, any::<bool>(), 0..4_usize), 0..150),
        name in prop::sample::select(vec!["lanes", "ring", "pulse"]),
        fps in 10.0..240.0,
    ) {
        let action = |is_down| if is_down { Action::Press } else { Action::Release };
        let inputs: Vec<_> = inputs.into_iter().map(|it| (it.0, action(it.1), it.2)).collect();
        let mut table = Table::new(chart(notes.clone()), preset(name));
        table.play(&inputs, fps).to(END);
        let it = verify(&Board::new(chart(notes), preset(name)), &file_of(&table)).unwrap();
        let score = table.game.score();
        let shown = (score.points, score.accuracy(&preset(name)), score.max_combo);
        prop_assert_eq!((it.score, it.accuracy, it.max_combo), shown);
    }
}

fn endless_chart() -> Chart {
    Chart::new(4, TempoMap::steady(80.0, 0.0).unwrap()).unwrap()
}

fn endless_board() -> Board {
    Board::new(endless_chart(), preset("endless"))
}

/// Plays forty notes as the game places them, `lead` seconds ahead, and lets `missed` through.
fn run(lives: f64, lead: f64, missed: &[usize]) -> Value {
    let rules = Rules {
        max_life: lives,
        free_warm_up: true,
        ..preset("endless")
    };
    let mut table = Table::new(endless_chart(), rules);
    let mut endless = Endless::new(80.0, seed_of_day(DAY).unwrap());
    for note in 0..40 {
        let due = table.chart.tempo.beat_to_time(note as f64);
        table.to(due * 1000.0);
        while table
            .chart
            .notes()
            .last()
            .is_none_or(|it| table.chart.time_of(it) < due + lead)
        {
            let lane = endless.draw_lane(&[0, 1, 2, 3]).unwrap();
            table.act(append(table.chart.notes().len() as f64, lane));
        }
        if !missed.contains(&note) {
            table.press(table.chart.notes()[note].lane, micros(due) as f64 / 1000.0);
        }
        let last = table.chart.notes().len() as f64 - 1.0;
        let bpm = endless.bpm_for(table.game.score().points);
        if bpm != table.chart.tempo.bpm_at(last) {
            table.act(change_tempo(last, bpm));
        }
    }
    file_of(&table)
}

#[test]
fn a_run_of_endless_verifies_on_its_day_and_no_other() {
    let file = run(3.0, 2.2, &[]);
    assert_eq!(verify(&endless_board(), &file).unwrap().score, 400);
    assert_eq!(
        verify(&endless_board().on_day(DAY).unwrap(), &file)
            .unwrap()
            .score,
        400
    );
    assert_refused(
        &endless_board().on_day("2030-05-02").unwrap(),
        &file,
        "another lane",
    );
    assert!(endless_board().on_day("May 1").is_err() && board().on_day(DAY).is_err());
}

#[test]
fn the_lives_of_a_streak_earn_nothing_on_a_board() {
    let file = run(9.0, 2.2, &[3, 5, 10]);
    assert_eq!(verify(&endless_board(), &file).unwrap().score, 80);
}

#[test]
fn a_run_that_was_made_easier_is_refused() {
    let change = |edit: &dyn Fn(&mut Vec<Value>)| {
        let mut file = run(3.0, 2.2, &[]);
        edit(file["steps"].as_array_mut().unwrap());
        file
    };
    let each = |pointer: &'static str, value: Value| {
        change(&move |steps| {
            let places = steps.iter_mut().filter_map(|it| it.pointer_mut(pointer));
            places.for_each(|place| *place = value.clone());
        })
    };
    let steady = change(&|steps| steps.retain(|it| it.pointer("/act/edit/change_tempo").is_none()));
    for (file, cause) in [
        (steady, "had earned"),
        (
            each("/act/edit/change_tempo/bpm", json!(40)),
            "tempo was edited",
        ),
        (each("/act/edit/append/lane", json!(0)), "another lane"),
        (
            each("/act/edit/append/length", json!(0.5)),
            "not a plain one",
        ),
        (run(3.0, 30.0, &[]), "long before"),
    ] {
        assert_refused(&endless_board(), &file, cause);
    }
}

#[test]
fn the_daily_lanes_and_the_tempo_are_as_first_released() {
    let mut endless = Endless::new(66.0, seed_of_day(DAY).unwrap());
    let lanes = [(); 8].map(|()| endless.draw_lane(&[0, 1, 2, 3]).unwrap());
    assert_eq!(lanes, [1, 0, 1, 2, 2, 3, 2, 3]);
    assert_eq!(
        [14, 15, 9000].map(|score| endless.bpm_for(score)),
        [66.0, 67.0, 140.0]
    );
    assert_eq!(endless.draw_lane(&[]), None);
}
