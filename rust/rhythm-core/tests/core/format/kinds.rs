use rhythm_core::chart::{Chart, Note};
use rhythm_core::check::problems;
use rhythm_core::format::Format::{Osu, Sm, Ssc};
use rhythm_core::format::{Format, ReadOptions, Song, write_osu, write_ssc};

use super::{played, read};

pub const KEYS: &str = include_str!("../samples/keys.ssc");

pub fn with_kinds(format: Format, text: &str) -> Song {
    let options = ReadOptions {
        kinds: true,
        ..ReadOptions::default()
    };
    format.read(text.as_bytes(), &options).unwrap()
}

fn kinds(chart: &Chart) -> Vec<&str> {
    chart.notes().iter().map(Note::kind).collect()
}

#[test]
fn mines_and_fakes_are_kept_only_when_asked_for() {
    let (plain, song) = (read(Ssc, KEYS).charts.remove(0), with_kinds(Ssc, KEYS));
    assert_eq!(kinds(&plain), ["", "roll", "lift", ""]);
    assert_eq!(plain.notes()[1].datum("hits"), None);
    let chart = &song.charts[0];
    assert_eq!(
        kinds(chart),
        ["", "mine", "roll", "fake", "lift", "", "fake", "mine"]
    );
    assert_eq!(chart.notes()[2].datum("hits"), Some(&4.into()));
    assert_eq!(
        (song.warnings.len(), problems(chart, None, None)),
        (0, vec![])
    );
}

#[test]
fn a_mine_neither_replaces_a_note_nor_refuses_a_file() {
    let song = with_kinds(
        Sm,
        "#BPMS:0=60;#STOPS:1=999999;#NOTES:dance-single::Easy:1::\n1000\n0000\nM000\n0000\n&\nM000;",
    );
    assert_eq!(kinds(&song.charts[0]), [""]);
    assert!(
        song.warnings
            .concat()
            .contains("no usable time: 1 (line 4)")
    );
}

#[test]
fn stepmania_holds_its_kinds_and_osu_makes_no_tap_of_a_mine() {
    let charts = with_kinds(Ssc, KEYS).charts;
    let written = write_ssc(&charts).unwrap();
    assert_eq!(written.warnings, [""; 0]);
    assert_eq!(with_kinds(Ssc, &written.text).charts, charts);

    let written = write_osu(&charts[0]).unwrap();
    assert_eq!(
        played(&read(Osu, written.text).charts[0]),
        played(&read(Ssc, KEYS).charts[0])
    );
    assert!(written.warnings[0].starts_with("mines and fakes left out: 4"));
}

#[test]
fn both_writers_warn_of_shapes_stems_and_sounds_that_they_cannot_hold() {
    let chart = Chart::from_rchart(
        br#"{"version":2,"lanes":4,"tempo":[{"beat":0,"bpm":60}],"data":{"stage":2},
        "stems":{"voice":"v.ogg"},"sounds":{"odd":"a,b.wav","spare":"c.wav"},"notes":[
        {"beat":0,"lane":0,"width":2,"sound":"odd"},{"beat":3,"lane":0,"kind":"gold"},
        {"beat":1,"lane":0,"length":1,"path":[{"beat":1,"lane":2}]}]}"#,
    )
    .unwrap();
    for written in [write_osu(&chart), write_ssc(&[chart])] {
        let mut warnings = written.unwrap().warnings;
        warnings.sort();
        assert_eq!(
            warnings,
            [
                "notes that lost their kind or data: 1 (beat 3)",
                "slides that now stay in their first lane: 1 (beat 1)",
                "sounds left out because no note or cue plays them: 1 (spare)",
                "sounds left out for having no file, or punctuation in its name: 1 (beat 0)",
                "stems left out: 1 (voice)",
                "values of the chart's data and metadata left out: 1 (stage)",
                "wide notes narrowed to their first lane: 1 (beat 0)",
            ]
        );
    }
}
