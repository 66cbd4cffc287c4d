//! `rhythm verify`.

use std::sync::Arc;

use rhythm_core::chart::Chart;
use rhythm_core::judge::{Action, Game, Request};
use rhythm_core::rules::Rules;

use crate::{Outcome, folder, rhythm};

const CHART: &[u8] = br#"{"version": 1, "lanes": 4, "tempo": [{"beat": 0, "bpm": 60}],
    "notes": [{"beat": 1, "lane": 0}, {"beat": 2, "lane": 0}]}"#;

/// Hits the first note, and leaves.
fn replay(preset: &str) -> String {
    let chart = Arc::new(Chart::from_rchart(CHART).unwrap());
    let mut game = Game::new(Arc::clone(&chart), Rules::preset(preset).unwrap());
    let press = Request {
        id: None,
        action: Action::Press,
        lane: 0,
        note: None,
        time: 1_010_000,
    };
    game.request(chart.view(), press);
    game.replay().to_json()
}

fn verify(replay: &str, flags: &str) -> Outcome {
    let ring = Rules::preset("ring").unwrap().to_json().unwrap();
    let files = [
        ("a.rchart", CHART),
        ("a.rreplay", replay.as_bytes()),
        ("ring.json", &ring),
    ];
    rhythm(
        &folder(&files),
        format!("verify a.rchart a.rreplay {flags}").trim_end(),
    )
}

#[test]
fn a_play_is_judged_by_the_rules_that_are_named() {
    let totals = |score, accuracy| {
        format!("{{\"score\":{score},\"accuracy\":{accuracy},\"max_combo\":1}}\n")
    };
    assert_eq!(verify(&replay("lanes"), "").out, totals(300, "50.0"));
    for flags in ["--rules ring", "--rules ring.json"] {
        assert_eq!(verify(&replay("ring"), flags).out, totals(101, "50.5"));
    }
}

#[test]
fn a_refusal_names_the_file_and_the_reason() {
    let rich = replay("lanes").replace("\"points\":300", "\"points\":999999");
    for (replay, flags, reason) in [
        (
            rich.as_str(),
            "",
            "a.rreplay: the replay was played under other rules",
        ),
        (&replay("ring"), "", "other rules"),
        (&replay("lanes"), "--day 2031-01-31", "--day: only Endless"),
        ("{", "", "a.rreplay: "),
    ] {
        let outcome = verify(replay, flags);
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(1), ""));
        assert!(outcome.err.contains(reason), "{}", outcome.err);
    }
}
