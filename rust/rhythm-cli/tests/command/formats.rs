//! `rhythm notes`, `convert` and `check`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{folder, rhythm, wav};

const OSU: &str = include_str!("../../../rhythm-core/tests/core/samples/stairs.osu");
const SSC: &str = include_str!("../../../rhythm-core/tests/core/samples/stairs.ssc");

fn charts(folder: &TempDir, path: &str) -> Vec<Value> {
    let out = rhythm(folder, &format!("notes {path}")).out;
    let files = out
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    files
        .flat_map(|file| file["charts"].as_array().unwrap().clone())
        .collect()
}

#[test]
fn one_bad_file_does_not_stop_a_folder_and_the_status_tells() {
    let taiko = OSU.replace("Mode: 3", "Mode: 1");
    let songs = folder(&[
        ("a.osu", taiko.as_bytes()),
        ("b/c.SSC", SSC.as_bytes()),
        ("d.txt", b""),
    ]);
    for command in ["notes .", "convert . -o out", "check ."] {
        let outcome = rhythm(&songs, command);
        assert_eq!(outcome.status, Some(1));
        assert!(
            outcome
                .err
                .contains("error: ./a.osu: line 6: the map is for taiko")
        );
        assert!(
            outcome
                .err
                .contains("warning: ./b/c.SSC: mines left out: 1 (line 22)")
        );
        assert!(outcome.out.contains("b/c"), "{command}: {}", outcome.out);
    }
    let notes = json!([[0.25, 4, null], [2.25, 0, null]]);
    assert_eq!(
        charts(&songs, "b")[1],
        json!({"name": "Hard (pump-single)", "lanes": 5, "notes": notes})
    );
    assert_eq!(rhythm(&songs, "notes b").status, Some(0));
    assert_eq!(
        rhythm(&folder(&[]), "notes .").err,
        "error: .: the folder has no chart\n"
    );
}

#[test]
fn a_conversion_keeps_the_notes_and_brings_the_audio() {
    let ssc = SSC.replace("Stairs.ogg", "Stairs.wav");
    let songs = folder(&[("a.ssc", ssc.as_bytes()), ("STAIRS.WAV", &wav(5))]);
    for format in ["rchart", "osu", "ssc"] {
        assert_eq!(
            rhythm(
                &songs,
                &format!("convert a.ssc -o {format} --to {format} --keep-times")
            )
            .status,
            Some(0)
        );
        let mut converted = charts(&songs, format);
        converted.sort_by_key(|chart| chart["lanes"].as_u64());
        assert_eq!(converted, charts(&songs, "a.ssc"));
        assert_eq!(rhythm(&songs, &format!("check {format}")).status, Some(0));
    }
}

#[test]
fn a_conversion_replaces_nothing_unasked() {
    let osu = OSU.replace("Stairs.ogg", "s.wav");
    let songs = folder(&[
        ("a.osu", osu.as_bytes()),
        ("b/a.osu", OSU.as_bytes()),
        ("s.wav", &wav(5)),
        ("out/s.wav", b"mine"),
    ]);
    let written = rhythm(&songs, "convert a.osu b/a.osu -o out").out;
    assert_eq!(written, "out/s-2.wav\nout/a.rchart\nout/a-2.rchart\n");
    assert_eq!(rhythm(&songs, "convert a.osu -o out").status, Some(0));

    let chart = songs.path().join("out/a.rchart");
    fs::write(&chart, "edited").unwrap();
    assert!(
        rhythm(&songs, "convert a.osu -o out")
            .err
            .contains("--force")
    );
    assert_eq!(fs::read(&chart).unwrap(), b"edited");
    rhythm(&songs, "convert a.osu -o out --force");
    assert!(fs::read_to_string(&chart).unwrap().contains("s-2.wav"));
    assert_eq!(fs::read(songs.path().join("out/s.wav")).unwrap(), b"mine");
}

#[test]
fn check_lists_each_problem_with_its_place() {
    let osu = OSU.replace("Stairs.ogg", "s.wav") + "64,192,250,1,0\n320,192,1750,1,0\n";
    let songs = folder(&[
        ("a.osu", osu.as_bytes()),
        ("s.wav", &wav(4)),
        ("b.osu", OSU.as_bytes()),
    ]);
    let outcome = rhythm(&songs, "check a.osu b.osu");
    assert_eq!(
        outcome.out.lines().collect::<Vec<_>>(),
        [
            "a.osu: Hard: beat 0 (0.250 s), lane 0: a note is on top of another",
            "a.osu: Hard: beat 3 (1.750 s), lane 2: a note is inside a hold",
            "a.osu: Hard: beat 8.333 (4.300 s), lane 0: a note is past the end of the audio",
            "a.osu: Hard: beat 10 (4.650 s), lane 1: a note is past the end of the audio",
            "b.osu: the audio is missing: \"Stairs.ogg\" is not in the chart's folder",
        ]
    );
    assert_eq!(outcome.status, Some(1));
}

#[test]
fn only_a_chart_in_a_godot_project_reaches_above_its_folder() {
    let chart = json!({"version": 1, "lanes": 1, "audio": "../s.wav", "tempo": [{"beat": 0, "bpm": 60}], "notes": []});
    let songs = folder(&[
        ("a/a.rchart", chart.to_string().as_bytes()),
        ("s.wav", &wav(1)),
    ]);
    assert_eq!(rhythm(&songs, "check a").status, Some(1));
    assert_eq!(rhythm(&songs, "convert a -o out").out, "out/a.rchart\n");
    fs::write(songs.path().join("project.godot"), "").unwrap();
    assert_eq!(rhythm(&songs, "check a").out, "a/a.rchart: ok\n");
}

#[test]
fn check_passes_only_the_audio_that_the_game_would_play() {
    let silence = wav(1);
    for (audio, file, verdict) in [
        ("./in\\s.wav", "in/s.wav", "ok"),
        ("in/../s.wav", "s.wav", "ok"),
        ("/s.wav", "s.wav", "the audio is missing"),
        ("s.ogg", "s.ogg", "ok"),
        #[cfg(target_os = "linux")]
        ("S.wav", "s.wav", "the audio is missing"),
        #[cfg(unix)]
        ("Re: s.wav", "Re: s.wav", "ok"),
    ] {
        let chart = json!({"version": 1, "lanes": 1, "audio": audio, "tempo": [{"beat": 0, "bpm": 60}], "notes": []});
        let songs = folder(&[("a.rchart", chart.to_string().as_bytes()), (file, &silence)]);
        let said = rhythm(&songs, "check a.rchart").out;
        assert!(said.contains(verdict), "{audio}: {said}");
    }
}

#[test]
fn no_text_of_a_chart_reaches_the_terminal_as_a_command() {
    const TEXT: &str = "\u{1b}[2J\u{9b}0m\u{7f}\u{202e}\r";
    let note = json!({"beat": 0, "lane": 0});
    let mut chart = json!({"version": 1, "lanes": 1, "difficulty": TEXT, "audio": format!("{TEXT}.wav"),
        "tempo": [{"beat": 0, "bpm": 60}], "notes": [note, note]});
    let valid = chart.to_string();
    chart[TEXT] = 1.into();
    let songs = folder(&[
        ("in/a.rchart", valid.as_bytes()),
        ("in/b.rchart", chart.to_string().as_bytes()),
        #[cfg(unix)]
        (&format!("in/{TEXT}.ssc"), SSC.as_bytes()),
    ]);
    for command in [
        "check in",
        "notes in",
        "convert in -o out",
        "notes in/b.rchart",
    ] {
        let outcome = rhythm(&songs, command);
        let said = outcome.out + &outcome.err;
        assert!(said.contains("u001b[2J"), "{command}: {said}");
        let is_plain = |it: char| it == '\n' || it == ' ' || it.is_ascii_graphic();
        assert!(said.chars().all(is_plain), "{command}: {said:?}");
    }
}

#[test]
fn a_folder_is_a_library_whose_songs_share_audio_and_may_begin_with_a_dot() {
    let ssc = SSC.replace("Stairs.ogg", "../sounds/s.wav");
    let songs = folder(&[
        ("pack/.59/a.ssc", ssc.as_bytes()),
        ("pack/.59/._a.ssc", b"from a Mac"),
        ("pack/__MACOSX/a.ssc", b"from a Mac"),
        ("pack/sounds/s.wav", &wav(5)),
    ]);
    assert_eq!(rhythm(&songs, "check pack").out, "pack/.59/a.ssc: ok\n");
    assert!(
        rhythm(&songs, "convert pack -o out")
            .out
            .starts_with("out/.59/s.wav\n")
    );
    let alone = rhythm(&songs, "convert pack/.59 -o alone");
    assert!(alone.err.contains("the audio is left out") && !alone.out.contains("s.wav"));
}

#[test]
fn a_mod_folder_is_converted_with_its_voices_and_its_other_json_is_passed_over() {
    let chart = include_bytes!("../../../rhythm-core/tests/core/samples/stairs-hard.json");
    let songs = folder(&[
        ("mod/pack.json", b"{}"),
        ("mod/data/stairs/stairs-hard.json", chart),
        ("mod/songs/stairs/Inst.wav", &wav(4)),
        ("mod/songs/stairs/Voices.wav", &wav(3)),
    ]);
    let outcome = rhythm(&songs, "convert mod -o out");
    assert_eq!((outcome.status, &*outcome.err), (Some(0), ""));
    assert!(songs.path().join("out/data/stairs/Voices.wav").exists());
    assert_eq!(rhythm(&songs, "check out").status, Some(0));
    assert_eq!(charts(&songs, "out"), charts(&songs, "mod"));
}
