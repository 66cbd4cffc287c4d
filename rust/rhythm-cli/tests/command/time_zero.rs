//! `rhythm convert` moves charts between the times of osu!, StepMania and Rhythm.

use serde_json::Value;
use tempfile::TempDir;

use crate::audio::sound;
use crate::{folder, rhythm};

/// Each file has its burst at 0.25 s, and StepMania plays this much more before it.
const LEAD_INS: [(&str, f64); 5] = [
    ("constant.mp3", 2257.0 / 44_100.0),
    ("constant-22050.mp3", 1681.0 / 22_050.0),
    ("tagged.mp3", 1105.0 / 44_100.0),
    ("really-mp3.ogg", 1105.0 / 44_100.0),
    ("vorbis.ogg", 0.0),
];

fn simfile(audio: &str, time: f64) -> Vec<u8> {
    let notes = "#NOTES:dance-single::Easy:1::\n1000\n0000\n0000\n0000\n;";
    format!(
        "#MUSIC:{audio};\n#OFFSET:{:.6};\n#BPMS:0=120;\n{notes}",
        -time
    )
    .into_bytes()
}

#[track_caller]
fn assert_note_at(songs: &TempDir, path: &str, wanted: f64) {
    let printed: Value =
        serde_json::from_str(&rhythm(songs, &format!("notes {path}")).out).unwrap();
    let time = printed["charts"][0]["notes"][0][0].as_f64().unwrap();
    assert!((time - wanted).abs() < 1e-5, "{path}: {time}, not {wanted}");
}

#[test]
fn a_note_stays_on_its_sound_from_any_format_to_any_other() {
    for (audio, lead_in) in LEAD_INS {
        let songs = folder(&[
            ("a.sm", &simfile(audio, 0.25 + lead_in)),
            (audio, &sound(audio)),
        ]);
        assert_note_at(&songs, "a.sm", 0.25 + lead_in);
        let times = [("rchart", 0.25), ("osu", 0.23), ("ssc", 0.25 + lead_in)];
        for (first, _) in times {
            rhythm(&songs, &format!("convert a.sm -o {first} --to {first}"));
            for (second, time) in times {
                let out = format!("{first}-{second}");
                rhythm(&songs, &format!("convert {first} -o {out} --to {second}"));
                assert_note_at(&songs, &out, time);
            }
        }
    }
}

#[test]
fn the_files_times_are_kept_on_request_and_with_a_warning_when_the_audio_is_missing() {
    let songs = folder(&[
        ("a/a.sm", &simfile("s.mp3", 0.3)),
        ("a/s.mp3", &sound("constant.mp3")),
        ("b/b.sm", &simfile("s.mp3", 0.3)),
    ]);
    assert_eq!(
        rhythm(&songs, "convert a -o kept --to osu --keep-times").err,
        ""
    );
    assert_note_at(&songs, "kept", 0.3);
    let said = rhythm(&songs, "convert b -o alone --to osu").err;
    assert!(said.contains("time zero is not corrected"), "{said}");
    assert_note_at(&songs, "alone", 0.3);
}

#[test]
fn check_finds_the_end_of_the_audio_where_the_game_does() {
    for (time, verdict) in [(0.645, ": ok"), (0.655, "past the end")] {
        let songs = folder(&[
            ("a.sm", &simfile("s.mp3", time)),
            ("s.mp3", &sound("constant.mp3")),
        ]);
        let said = rhythm(&songs, "check a.sm").out;
        assert!(said.contains(verdict), "{said}");
    }
}

#[test]
fn a_copy_of_the_audio_gets_the_ending_that_godot_imports_it_by() {
    let songs = folder(&[
        ("a.sm", &simfile("s.ogg", 0.3)),
        ("s.ogg", &sound("tagged.mp3")),
    ]);
    assert_eq!(
        rhythm(&songs, "convert a.sm -o out").out,
        "out/s.mp3\nout/a.rchart\n"
    );
}
