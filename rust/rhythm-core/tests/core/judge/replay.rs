use rhythm_core::chart::{Chart, LiveEdit};
use rhythm_core::json::ReadError;
use rhythm_core::judge::{Act, Action, Replay, ReplayError};
use rhythm_core::rules::{Selection, StrayPress};
use rhythm_core::tempo::{Pause, TempoMap};

use super::table::*;

const VERSION_1: &str = include_str!("../samples/replay-1.json");
const VERSION_2: &str = include_str!("../samples/replay-2.json");

fn sample_chart() -> Chart {
    chart([(1000, 0, 1000), (3000, 1, 0), (4000, 2, 0)])
}

/// A game with every kind of act, and every field of each.
fn sample_game() -> Table {
    let tempo = sample_chart().tempo.edited(|timing| {
        let (beat, seconds) = (9000.0, 0.5);
        timing.changes[0].beats_per_bar = Some(3);
        timing.stops.push(Pause { beat, seconds });
        timing.delays.push(Pause { beat, seconds });
    });
    let retime = LiveEdit::Retime(Box::new(tempo.unwrap()));
    let mut table = Table::lanes(sample_chart());
    table.to(0).act(Act::Rate(0.5)).act(Act::Edit(retime));
    table
        .to(1015)
        .press(0, 1010)
        .to(1500)
        .release(0, 1498)
        .request(Action::Grip, 0, 1500.0, None);
    table
        .act(Act::Loop(Some([2500.0, 3500.0])))
        .to(3500)
        .act(Act::Wrap)
        .act(Act::Loop(None));
    table
        .press(1, 3030)
        .act(Act::Rewind(ms(2900)))
        .to(2900)
        .act(Act::Skip(ms(3900)));
    table
        .act(append(5000, 3))
        .act(change_tempo(4000, 30_000.0))
        .to(3900)
        .act(Act::Auto(true));
    table
}

fn refusal(text: &str) -> String {
    Replay::from_json(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn the_newest_version_is_written_byte_for_byte_and_each_plays_as_it_always_did() {
    assert_eq!(sample_game().game.replay().to_json(), VERSION_2.trim_end());
    for sample in [VERSION_1, VERSION_2] {
        let replay = Replay::from_json(sample.as_bytes()).unwrap();
        assert_eq!(
            Table::watching(sample_chart(), &replay).to(END).story(),
            "0 perfect +20, 0 tail perfect, 1 miss, 1 good +60, 2 perfect, 3 perfect, finished"
        );
    }
}

#[test]
fn a_replay_that_a_later_release_judged_is_not_scored_by_this_one() {
    let later = VERSION_2.replace(r#""judging":2"#, r#""judging":9"#);
    assert!(matches!(
        Replay::from_json(later.as_bytes()),
        Err(ReadError::Newer { version: 9, .. })
    ));
}

#[test]
fn the_choices_that_the_sample_does_not_make_keep_their_names_too() {
    let choices = (
        Selection::Earliest,
        StrayPress::BreakCombo,
        StrayPress::Miss,
    );
    assert_eq!(
        serde_json::to_string(&choices).unwrap(),
        r#"["earliest","break_combo","miss"]"#
    );
}

#[test]
fn a_replay_takes_nothing_from_the_player_or_the_settings() {
    let mut again = Table::lanes(taps([1000])).press(0, 1080).replaying();
    again
        .act(Act::Rate(2.0))
        .act(Act::Auto(true))
        .press(0, 1000);
    assert_eq!(again.to(END).story(), "0 good +80, finished");
}

#[test]
fn a_replay_knows_its_chart_by_the_notes() {
    let replay = sample_game().game.replay();
    let mut renamed = sample_chart();
    renamed.info.title = "Another name".into();
    assert!(replay.fits(&renamed));
    for first in [(1001, 0, 999), (1000, 1, 1000), (1000, 0, 999)] {
        let other = chart([first, (3000, 1, 0), (4000, 2, 0)]);
        let error = replay.check_chart(&other).unwrap_err().to_string();
        assert!(
            error.starts_with("the replay is of another chart"),
            "{error}"
        );
    }
}

#[test]
fn appended_notes_keep_their_times_on_an_empty_chart_of_another_tempo() {
    let mut live = Table::lanes(taps([]));
    live.act(append(1000, 0)).press(0, 1010);
    let mut again = Table::watching(Chart::default(), &live.game.replay());
    assert_eq!(again.to(END).story(), live.story());
}

#[test]
fn notes_at_the_same_times_on_other_beats_fit_only_a_replay_that_counts_no_beats() {
    let mut halved = taps([500]);
    halved.tempo = TempoMap::steady(30_000.0, 0.0).unwrap();
    let mut live = Table::lanes(taps([1000]));
    assert!(live.press(0, 1000).game.replay().fits(&halved));
    let looped = live.act(Act::Loop(Some([0.0, 2000.0])));
    assert!(!looped.game.replay().fits(&halved));
}

#[test]
fn a_file_saved_by_another_editor_reads_the_same() {
    let spaced = format!("\u{feff}\r\n{}\r\n", VERSION_2.replace(",\"", " ,\r\n\t\""));
    assert_eq!(
        Replay::from_json(spaced.as_bytes()).unwrap(),
        sample_game().game.replay()
    );
}

#[test]
fn newer_damaged_and_another_chart_are_told_apart() {
    let open = |text: &str| Replay::from_json(text.as_bytes())?.check_chart(&taps([1000]));
    let newer = VERSION_1.replace(r#""version":1"#, r#""version":9"#);
    assert!(matches!(
        open(&newer),
        Err(ReplayError::Unreadable(ReadError::Newer { version: 9, .. }))
    ));
    assert!(matches!(
        open(&VERSION_1[..50]),
        Err(ReplayError::Unreadable(ReadError::Damaged(_)))
    ));
    assert!(matches!(open(VERSION_1), Err(ReplayError::AnotherChart(_))));
}

#[test]
fn whole_numbers_may_be_written_as_floats_but_text_and_fractions_stay() {
    let read = |text: &str| Replay::from_json(text.as_bytes());
    let plain = VERSION_1
        .replace(r#""title":"""#, r#""title":"\"2.0\" \\""#)
        .replacen(r#""at":0"#, r#""at":-4503599627370496"#, 1);
    let floats = plain
        .replace(r#""lane":0"#, r#""lane":-0.0"#)
        .replace(":1015000", ":1015000.0")
        .replace("-4503599627370496", "-4.503599627370496e+15");
    assert_eq!(read(&floats).unwrap(), read(&plain).unwrap());
    let error = refusal(&floats.replace(":3030000", ":3030000.5"));
    assert!(error.starts_with("steps[8].at"), "{error}");
}

#[test]
fn a_bad_or_newer_file_is_refused_with_its_place_and_cause() {
    for (old, new, message) in [
        (
            r#""version":1"#,
            r#""version":3,"ghosts":[]"#,
            "version 3 is newer",
        ),
        (r#""rate":0.5"#, r#""rate":0"#, "steps[0]: rate"),
        (
            r#""late":5000"#,
            r#""late":-9223372036854775808"#,
            "steps[2]: late",
        ),
        (r#""lane":0"#, r#""lane":-1"#, "steps[2].act.press.lane"),
        ("[2500.0,3500.0]", "[3500.0,2500.0]", "the loop's start"),
        (r#""wrap""#, r#""warp""#, "unknown variant `warp`"),
        (r#""window":0.1"#, r#""window":-1"#, "tiers[1]: window"),
    ] {
        let error = refusal(&VERSION_1.replacen(old, new, 1));
        assert!(error.contains(message), "{error}");
    }
    for length in 0..VERSION_1.trim_end().len() {
        assert!(refusal(&VERSION_1[..length]).contains("line 1"));
    }
}

#[test]
fn a_replay_from_before_a_charts_time_zero_was_corrected_plays_as_it_did() {
    let mut plain = Table::lanes(sample_chart());
    plain.press(0, 1045).release(0, 2000).press(1, 2955).to(END);
    let replays = [
        Replay::from_json(VERSION_1.as_bytes()).unwrap(),
        plain.game.replay(),
    ];
    let story =
        |chart: &Chart, replay: &Replay| Table::watching(chart.clone(), replay).to(END).story();
    for (replay, seconds) in replays.iter().flat_map(|it| [(it, 0.02), (it, -0.051179)]) {
        let mut corrected = sample_chart();
        corrected.shift(seconds).unwrap();
        let text = corrected.to_rchart();
        let stored = Chart::from_rchart(text.as_bytes()).unwrap();
        assert_eq!(story(&stored, replay), story(&sample_chart(), replay));

        let moved_by_hand = text.replace("\"source_first_beat\": 0,", "");
        assert!(!replay.fits(&Chart::from_rchart(moved_by_hand.as_bytes()).unwrap()));
    }
}
