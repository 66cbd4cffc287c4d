use rhythm_core::format::Format::{self, Fnfc, Funkin};
use rhythm_core::format::{ReadOptions, Song};
use serde_json::json;

use super::pack::pack;
use super::{assert_refused, cues, kinds_of, open_among, played, read, with};

pub const OLDER: &str = include_str!("../samples/stairs-hard.json");
pub const NEWER: &str = include_str!("../samples/stairs-chart.json");
pub const METADATA: &str = r#"{"songName": "Stairs", "offsets": {"instrumental": 100},
    "timeChanges": [{"t": 0, "bpm": 240, "n": 3, "d": 4}],
    "playData": {"difficulties": ["easy", "hard"], "ratings": {"hard": 5},
        "characters": {"player": "cat", "opponent": "robot"}}}"#;

fn open(files: &[(&str, &str)]) -> Song {
    let files: Vec<_> = files
        .iter()
        .map(|(name, text)| (*name, text.as_bytes()))
        .collect();
    open_among(&files, &ReadOptions::default())
}

#[test]
fn the_player_has_the_last_four_lanes_whoever_the_camera_is_on() {
    let chart = &read(Funkin, format!("{OLDER}\0\0\0")).charts[0];
    assert_eq!(
        played(chart),
        [(0, 0, 0), (500, 5, 750), (2000, 6, 2000), (2250, 3, 2250)]
    );
    assert_eq!(kinds_of(chart), ["", "", "hurt", "Alt Animation"]);
    assert_eq!(
        (chart.notes()[3].beat, chart.tempo.beats_per_bar_at(5.0)),
        (5.0, 3)
    );
    assert_eq!(chart.info.data["player_lanes"], json!([4, 5, 6, 7]));

    let fixed = with(
        OLDER,
        "\"bpm\"",
        "\"format\": \"psych_v1\", \"offset\": 10, \"bpm\"",
    );
    assert_eq!(
        played(&read(Funkin, fixed).charts[0])[..2],
        [(-10, 4, -10), (490, 1, 740)]
    );
}

#[test]
fn an_older_song_has_its_events_and_its_audio_where_the_game_keeps_them() {
    let song = open(&[
        ("data/stairs/stairs-hard.json", OLDER),
        (
            "data/stairs/events.json",
            r#"{"song": {"events": [[1000, [["Shake", "", ""]]]]}}"#,
        ),
        ("songs/stairs/Inst.ogg", ""),
        ("songs/stairs/Voices.ogg", ""),
    ]);
    let (chart, info) = (&song.charts[0], &song.charts[0].info);
    assert_eq!(
        cues(chart),
        [(500, "Hey!"), (1000, "Shake"), (2500, "Flash")]
    );
    assert_eq!(
        json!(chart.cues()[0].data),
        json!({"value1": "cat", "value2": "0.6"})
    );
    assert_eq!(
        [&info.difficulty, &info.audio, &info.stems["vocals"]],
        [
            "Hard",
            "../../songs/stairs/Inst.ogg",
            "../../songs/stairs/Voices.ogg"
        ]
    );
    assert_eq!((info.data.get("stem"), song.warnings.len()), (None, 0));
}

#[test]
fn a_newer_song_has_every_difficulty_and_a_voice_for_each_singer() {
    let files = [
        ("stairs-chart.json", NEWER),
        ("stairs-metadata.json", METADATA),
        ("Inst.ogg", ""),
        ("Voices-cat.ogg", ""),
        ("Voices-robot.ogg", ""),
    ];
    let packed = read(Fnfc, pack(&files));
    assert_eq!(
        (packed.packed_attachments.len(), packed.warnings.len()),
        (2, 0)
    );
    let song = open(&files);
    assert_eq!(song.charts, packed.charts);
    let (hard, info) = (&song.charts[1], &song.charts[1].info);
    assert_eq!(played(hard), [(400, 4, 650), (900, 3, 900)]);
    assert_eq!(
        (hard.notes()[1].beat, kinds_of(hard)),
        (4.0, vec!["", "cheer"])
    );
    assert_eq!(
        json!([hard.cues()[0].data, hard.cues()[1].data]),
        json!([{"value": 1}, {"zoom": 1.2}])
    );
    assert_eq!(
        (&*info.difficulty, info.level, &info.data["stem"]),
        ("Hard", 5.0, &json!("vocals"))
    );
    assert_eq!(
        json!(info.stems),
        json!({"vocals": "Voices-cat.ogg", "opponent_vocals": "Voices-robot.ogg"})
    );
}

#[test]
fn a_remix_has_its_own_files_and_plays_without_its_metadata() {
    let song = open(&[
        ("stairs-chart-fast.json", NEWER),
        ("Inst.ogg", ""),
        ("Inst-fast.ogg", ""),
    ]);
    assert_eq!(
        (&*song.charts[0].info.audio, played(&song.charts[0])),
        ("Inst-fast.ogg", vec![(500, 7, 500)])
    );
    assert!(song.warnings[0].starts_with("stairs-metadata-fast.json is missing"));
}

#[test]
fn a_search_passes_over_all_other_json() {
    let found = |name, text: &str| Format::recognize(name, || Some(text.as_bytes()));
    assert_eq!(
        [
            found("a.JSON", OLDER),
            found("a.json", NEWER),
            found("a.fnf", "")
        ],
        [Some(Funkin); 3]
    );
    assert_eq!(
        [
            found("a.json", METADATA),
            found("events.json", OLDER),
            found("a.json", r#"{"notes": []}"#)
        ],
        [None; 3]
    );
    let mut endings = Format::ALL.into_iter().flat_map(Format::extensions);
    assert!(!endings.any(|it| ["json", "ini"].contains(it)));
}

#[test]
fn a_fault_is_named_with_its_place() {
    assert_refused(Funkin, &OLDER[..200], "line 5: the file is cut off");
    assert_refused(
        Funkin,
        with(OLDER, "1.5,", "1.5"),
        "line 2: this is not JSON",
    );
    assert_refused(
        Funkin,
        with(OLDER, "2250", "1e12"),
        "notes[1].sectionNotes[1]: a note is",
    );
    assert_refused(Funkin, METADATA, "no Friday Night Funkin' chart");
    let song = read(
        Funkin,
        with(OLDER, "[0, 0, 0]", "[0, 0, 0], [0, 0, 0], [0, 9, 0]"),
    );
    assert_eq!(
        song.warnings,
        [
            "notes outside the eight lanes left out: 1 (notes[0].sectionNotes[2])",
            "notes merged with another in their lane: 1 (beat 0)"
        ]
    );
}
