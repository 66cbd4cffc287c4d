//! Kinds, covers and sounds on the command line.

use std::fs;

use crate::{folder, rhythm, wav};

const KEYS: &[u8] = include_bytes!("../../../rhythm-core/tests/core/samples/keys.ssc");
const RULES: &[u8] = include_bytes!("../../../rhythm-core/tests/core/samples/rules-1.json");
const CHART: &[u8] = br#"{"version":2,"lanes":4,"tempo":[{"beat":0,"bpm":60}],"cover":"art/c.png",
    "stems":{"v":"a/x.wav"},"sounds":{"k":"b/x.wav"},"cues":[{"beat":1,"name":"c","sound":"kk"}],
    "notes":[{"beat":2,"lane":3,"kind":"mien"}]}"#;

#[test]
fn mines_are_listed_only_with_the_flag() {
    let folder = folder(&[("a.ssc", KEYS)]);
    assert!(!rhythm(&folder, "notes a.ssc").out.contains("kinds"));
    let out = rhythm(&folder, "notes --kinds a.ssc").out;
    assert!(out.contains(r#""kinds":["","mine","roll","fake""#), "{out}");
}

#[test]
fn check_holds_a_chart_to_a_file_of_rules() {
    let folder = folder(&[("a.rchart", CHART), ("r.json", RULES), ("a/x.wav", &wav(1))]);
    let outcome = rhythm(&folder, "check a.rchart --rules r.json");
    assert_eq!(
        outcome.out.lines().collect::<Vec<_>>(),
        [
            r#"a.rchart: beat 1 (1.000 s), a cue: the sound "kk" is not in the chart's sounds"#,
            r#"a.rchart: beat 2 (2.000 s), lane 3: the kind "mien" is not in the rules, so it plays as a plain note; the nearest is "mine""#,
            r#"a.rchart: a sound cannot be used: "b/x.wav" is not in the chart's folder"#,
        ]
    );
    assert!(outcome.err.contains("a cover cannot be used") && outcome.status == Some(1));
    assert!(
        !rhythm(&folder, "check a.rchart --rules ring")
            .out
            .contains("mien")
    );
    assert!(
        rhythm(&folder, "check a.rchart --rules rign")
            .err
            .contains("no preset (lanes, ring")
    );
}

#[test]
fn a_converted_chart_takes_its_cover_stems_and_sounds_along() {
    let files = [
        ("a.rchart", CHART),
        ("art/c.png", b"c"),
        ("a/x.wav", b"v"),
        ("b/x.wav", b"k"),
    ];
    let folder = folder(&files);
    assert_eq!(rhythm(&folder, "convert a.rchart -o out").status, Some(0));
    let read = |name: &str| fs::read(folder.path().join("out").join(name)).unwrap();
    let chart = rhythm_core::chart::Chart::from_rchart(&read("a.rchart")).unwrap();
    let contents: Vec<_> = chart
        .info
        .attachments()
        .map(|(_, name)| read(name))
        .collect();
    assert_eq!(contents, [b"c", b"v", b"k"]);
}
