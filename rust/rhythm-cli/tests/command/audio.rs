//! What the commands make of each audio file of the tests. The game is held to the same answers.

use std::fs;

use serde_json::{Map, Value, json};

use crate::{folder, rhythm};

pub fn sound(name: &str) -> Vec<u8> {
    let tests = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../rhythm-analysis/tests/analysis"
    );
    fs::read(format!("{tests}/files/{name}")).unwrap()
}

fn chart(audio: &str, note_time: f64) -> Vec<u8> {
    let (tempo, note) = (
        json!({"beat": 0, "bpm": 60}),
        json!({"beat": note_time, "lane": 0}),
    );
    let chart =
        json!({"version": 1, "lanes": 1, "audio": audio, "tempo": [tempo], "notes": [note]});
    chart.to_string().into_bytes()
}

#[test]
fn check_calls_ok_just_what_a_game_plays_and_knows_where_it_ends() {
    let answers = include_str!("../../../rhythm-analysis/tests/analysis/answers.json");
    for (name, answer) in serde_json::from_str::<Map<String, Value>>(answers).unwrap() {
        let end = answer["seconds"].as_f64().unwrap_or(0.1);
        let songs = folder(&[
            (&name, &sound(&name)),
            ("before.rchart", &chart(&name, end - 0.002)),
            ("past.rchart", &chart(&name, end + 0.002)),
        ]);
        let said = rhythm(&songs, "check .").out;
        let verdicts = match answer["refusal"].as_str() {
            Some(cause) => [cause; 2],
            None => [": ok", "past the end"],
        };
        let fits = said
            .lines()
            .zip(verdicts)
            .filter(|(line, it)| line.contains(it));
        assert_eq!(fits.count(), 2, "{name}: {said}");
    }
}

#[test]
fn check_warns_of_a_projects_audio_that_an_export_would_lack() {
    for (name, is_importable) in [
        ("vorbis.ogg", true),
        ("joined.mp3", true),
        ("surround.flac", false),
        ("really-mp3.ogg", false),
        ("chained.ogg", false),
        ("piped.wav", false),
    ] {
        let songs = folder(&[(name, &sound(name)), ("a.rchart", &chart(name, 0.0))]);
        assert_eq!(rhythm(&songs, "check a.rchart").err, "");
        fs::write(songs.path().join("project.godot"), "").unwrap();
        let said = rhythm(&songs, "check a.rchart").err;
        assert_eq!(said.contains("an exported game"), !is_importable, "{name}");
    }
}
