//! An analysis that was saved gives the charts that it gave before.

use rhythm_analysis::{Analysis, Difficulty};

use crate::limits::random_song;
use crate::{chart, chart_by, keys};

const VERSION_1: &str = include_str!("version_1.ranalysis");
const VERSION_2: &str = include_str!("version_2.ranalysis");

#[test]
fn a_saved_analysis_is_read_back_exactly() {
    let song = random_song(5);
    assert_eq!(Analysis::from_json(song.to_json().as_bytes()), Ok(song));
}

#[test]
fn a_file_of_version_1_still_gives_a_chart() {
    let song = Analysis::from_json(VERSION_1.as_bytes()).unwrap();
    assert_eq!(song.bpm(), Some(120.0));
    let chart = chart(&song, Difficulty::Master, 1);
    let beats: Vec<f64> = chart.notes().iter().map(|note| note.beat).collect();
    assert_eq!(beats, [0.0, 1.0]);
    assert_eq!(
        chart_by(&song, &keys(Difficulty::Master, 1)).notes(),
        chart.notes()
    );
}

#[test]
fn only_a_file_of_version_2_can_be_fitted_again() {
    let [old, new] = [VERSION_1, VERSION_2].map(|it| Analysis::from_json(it.as_bytes()).unwrap());
    assert!(new.stretches[0].is_doubtful());
    assert_eq!(
        new.refitted(&[0.25, 0.5, 0.75], &[]).unwrap().bpm(),
        Some(240.0)
    );
    let refusal = old.refitted(&[0.25], &[]).unwrap_err();
    assert!(refusal.0.contains("an older version"), "{refusal}");
}

#[test]
fn a_newer_or_damaged_file_is_refused() {
    for (old, new, cause) in [
        ("\"version\": 1", "\"version\": 3", "version 3 is newer"),
        (
            "\"duration\": 1.5",
            "\"duration\": 1e99",
            "duration must be",
        ),
        ("\"time\": 0.25", "\"time\": 1.25", "in order"),
        ("\"bpm\": 120", "\"bpm\": 0", "bpm must be"),
    ] {
        let refusal = Analysis::from_json(VERSION_1.replace(old, new).as_bytes()).unwrap_err();
        assert!(refusal.0.contains(cause), "{refusal}");
    }
}
