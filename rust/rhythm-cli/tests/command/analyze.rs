//! `rhythm analyze`.

use std::fs;
use std::path::Path;

use rhythm_core::synth::{Drum, drum};
use serde_json::Value;
use tempfile::TempDir;

const RATE: usize = 22_050;
const BEAT: usize = RATE / 2;
const FIRST_BEAT: usize = 4_410;

/// A folder with ten seconds of drums at 120 BPM, and of silence.
fn songs() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut samples = vec![0.0; 10 * RATE];
    write_wav(&folder.path().join("silence.wav"), &samples);
    for (beat, kind) in [Drum::Kick, Drum::Snare].repeat(8).into_iter().enumerate() {
        let sound = drum(kind, RATE as f64);
        samples[FIRST_BEAT + beat * BEAT..][..sound.len()].copy_from_slice(&sound);
    }
    write_wav(&folder.path().join("drums.wav"), &samples);
    folder
}

fn write_wav(path: &Path, samples: &[f32]) {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE as u32,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut wav = hound::WavWriter::create(path, format).unwrap();
    for sample in samples {
        wav.write_sample(*sample).unwrap();
    }
}

/// The exit status, the output and the errors.
fn analyze(folder: &TempDir, args: &str) -> (i32, String, String) {
    let outcome = crate::rhythm(folder, &format!("analyze {args}"));
    (outcome.status.unwrap(), outcome.out, outcome.err)
}

#[test]
fn json_has_the_tempo_beats_and_onsets_whatever_the_file_is_called() {
    let folder = songs();
    fs::rename(
        folder.path().join("drums.wav"),
        folder.path().join("drums.mp3"),
    )
    .unwrap();
    let (status, out, errors) = analyze(&folder, "drums.mp3 --json");
    assert_eq!((status, errors.as_str()), (0, ""));
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(report["bpm"], 120.0);
    assert!((report["first_beat"].as_f64().unwrap() - 0.2).abs() < 0.005);
    let [beats, onsets] = ["beats", "onsets"].map(|field| report[field].as_array().unwrap());
    assert_eq!((beats.len(), &beats[..16]), (20, &onsets[..]));
}

#[test]
fn several_files_are_reported_in_order_and_a_bad_one_stops_none() {
    let folder = songs();
    fs::write(folder.path().join("empty.ogg"), "").unwrap();
    let (status, out, errors) = analyze(&folder, "drums.wav empty.ogg absent.ogg silence.wav");
    assert_eq!(status, 1);
    assert!(
        out.starts_with("drums.wav\n  tempo       120 BPM, steady\n"),
        "{out}"
    );
    assert!(out.ends_with("\nsilence.wav: no steady beat\n"), "{out}");
    for expected in [
        "empty.ogg: the file is empty",
        "absent.ogg: ",
        "2 of 4 files failed",
    ] {
        assert!(errors.contains(expected), "{errors}");
    }
}

#[test]
fn silence_has_no_tempo_in_json() {
    let (status, out, _) = analyze(&songs(), "silence.wav --json");
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, &report["bpm"]), (0, &Value::Null));
    assert_eq!(report["message"], "no steady beat");
}

#[test]
fn a_click_track_clicks_on_the_beats() {
    let folder = songs();
    assert_eq!(analyze(&folder, "drums.wav --click out").0, 0);
    let mut wav = hound::WavReader::open(folder.path().join("out/drums-click.wav")).unwrap();
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    assert_eq!(samples.len(), 10 * RATE);
    // The drums have stopped by the last beat, so its click is alone.
    let last_beat = FIRST_BEAT + 19 * BEAT;
    let click = samples[last_beat - 2_000..]
        .iter()
        .position(|sample| *sample != 0)
        .unwrap();
    assert!(click.abs_diff(2_000) < RATE / 200, "{click}");
}

#[test]
fn a_click_track_replaces_a_file_only_if_asked_and_never_the_song() {
    let folder = songs();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let (song, other) = (read("drums.wav"), read("silence.wav"));
    for (args, cause) in [
        ("drums.wav --click silence.wav", "--force replaces it"),
        (
            "drums.wav --click ./drums.wav --force",
            "is a song to analyse",
        ),
        (
            "drums.wav silence.wav --click both.wav",
            "a folder for several",
        ),
        ("drums.wav ./drums.wav --click out", "both be written"),
        ("silence.wav --click out", "no steady beat"),
    ] {
        let (status, _, errors) = analyze(&folder, args);
        assert!(status == 1 && errors.contains(cause), "{args}: {errors}");
    }
    assert!(read("drums.wav") == song && read("silence.wav") == other);
    assert_eq!(
        analyze(&folder, "drums.wav --click silence.wav --force").0,
        0
    );
    assert!(read("silence.wav") != other);
}
