//! `rhythm generate`.

use std::fs;

use rhythm_core::chart::Chart;
use tempfile::TempDir;

use crate::{folder, rhythm, wav};

/// Twelve seconds of ticks at 120 BPM, the first at 0.25 s.
const MP3: &[u8] = include_bytes!("../../../../tests/engine/samples/ticks.mp3");
const FLAC: &[u8] = include_bytes!("../../../../tests/engine/samples/ticks.flac");

fn read(folder: &TempDir, path: &str) -> Chart {
    Chart::from_rchart(&fs::read(folder.path().join(path)).unwrap()).unwrap()
}

#[test]
fn a_chart_passes_the_check_and_is_replaced_only_when_asked() {
    let folder = folder(&[("song.mp3", MP3)]);
    let command = "generate song.mp3 --difficulty Master --lanes 8 -o out.rchart";
    assert_eq!(rhythm(&folder, command).out, "out.rchart\n");
    let chart = read(&folder, "out.rchart");
    assert_eq!((chart.lanes(), &*chart.info.difficulty), (8, "Master"));
    assert_eq!(
        (&*chart.info.title, &*chart.info.audio),
        ("song", "song.mp3")
    );
    assert_eq!(rhythm(&folder, "check out.rchart").status, Some(0));

    let again = rhythm(&folder, &format!("{command} --seed -1"));
    assert_eq!(again.status, Some(1));
    assert!(again.err.contains("out.rchart already exists; --force"));
    assert_eq!(read(&folder, "out.rchart"), chart);
    rhythm(&folder, &format!("{command} --seed -1 --force"));
    assert_ne!(read(&folder, "out.rchart"), chart);
    rhythm(&folder, &format!("{command} --force"));
    assert_eq!(read(&folder, "out.rchart"), chart);
}

#[test]
fn the_style_is_ring_unless_keys_is_asked_for() {
    let folder = folder(&[("song.mp3", MP3)]);
    let chart = |style: &str| {
        let command = format!("generate song.mp3 -d master -o out.rchart --force{style}");
        assert_eq!(rhythm(&folder, &command).status, Some(0));
        read(&folder, "out.rchart")
    };
    assert_eq!(chart(" --style ring"), chart(""));
    assert_ne!(chart(" --style Keys"), chart(""));
    let wrong = rhythm(&folder, "generate song.mp3 --style drums");
    assert!(wrong.err.contains("ring, keys"), "{}", wrong.err);
}

#[test]
fn a_bad_song_among_several_is_named_and_the_rest_are_charted() {
    let quiet = wav(20);
    let folder = folder(&[
        ("a/one.mp3", MP3),
        ("empty.ogg", b""),
        ("quiet.wav", &quiet),
    ]);
    let outcome = rhythm(
        &folder,
        "generate empty.ogg quiet.wav a/one.mp3 -d expert,easy",
    );
    assert_eq!(outcome.status, Some(1));
    assert_eq!(outcome.out, "a/one-easy.rchart\na/one-expert.rchart\n");
    assert!(outcome.err.contains("empty.ogg: the file is empty"));
    assert!(outcome.err.contains("quiet.wav: no steady beat"));
}

#[test]
fn no_chart_is_written_over_another_of_the_same_run_or_over_a_song() {
    let folder = folder(&[("a/song.mp3", MP3), ("b/Song.mp3", MP3)]);
    for (arguments, cause) in [
        ("a/song.mp3 b/Song.mp3 -o out", "taken by another song"),
        ("a/song.mp3 -d all -o one.rchart", "holds one chart"),
        ("a/song.mp3 -o a/song.mp3", "neither a folder nor"),
    ] {
        let outcome = rhythm(&folder, &format!("generate --force {arguments}"));
        assert_eq!(outcome.status, Some(1));
        assert!(outcome.err.contains(cause), "{}", outcome.err);
    }
}

#[test]
fn the_chart_names_audio_that_the_game_can_reach() {
    let folder = folder(&[
        ("game/project.godot", b""),
        ("game/music/song.mp3", MP3),
        ("game/music/misnamed.ogg", MP3),
        ("mods/song.mp3", b"another song"),
    ]);
    for (song, output, audio) in [
        ("song.mp3", "game/charts/a.rchart", "../music/song.mp3"),
        ("song.mp3", "mods/a.rchart", "song-2.mp3"),
        ("misnamed.ogg", "game/music/b.rchart", "misnamed.mp3"),
    ] {
        rhythm(&folder, &format!("generate game/music/{song} -o {output}"));
        assert_eq!(read(&folder, output).info.audio, audio);
        assert_eq!(rhythm(&folder, &format!("check {output}")).status, Some(0));
    }
}

#[test]
fn a_flac_is_charted_under_its_tags_on_a_wav_that_its_charts_share() {
    let folder = folder(&[("song.flac", FLAC)]);
    for difficulty in ["easy", "expert"] {
        let command = format!("generate song.flac -d {difficulty} -o v1.0/");
        assert_eq!(rhythm(&folder, &command).err, "");
    }
    assert_eq!(rhythm(&folder, "check v1.0").status, Some(0));
    let info = read(&folder, "v1.0/song-expert.rchart").info;
    assert_eq!(info.audio, "song.wav");
    assert_eq!([info.title, info.artist], ["[b]Tick[/b] Tock", "Rhythm"]);
}

#[test]
fn only_a_wav_with_a_header_that_godot_refuses_is_written_again() {
    let mut plain = wav(2);
    plain[8044..8244]
        .iter_mut()
        .step_by(3)
        .for_each(|it| *it = 255);
    let mut extensible = plain.clone();
    let pcm = b"\x16\0\x08\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";
    extensible.splice(36..36, *pcm);
    extensible[4] += 24;
    extensible[16..22].copy_from_slice(b"\x28\0\0\0\xFE\xFF");
    let folder = folder(&[("a.wav", &plain), ("b.wav", &extensible)]);
    let outcome = rhythm(&folder, "generate a.wav b.wav --bpm 60 --first-beat 0");
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    assert!(outcome.out.contains("\nb-2.wav\n"), "{}", outcome.out);
    let audio = |chart| read(&folder, chart).info.audio;
    assert_eq!(audio("a-advanced.rchart"), "a.wav");
    assert_eq!(audio("b-advanced.rchart"), "b-2.wav");
    assert_eq!(rhythm(&folder, "check .").status, Some(0));
}

#[test]
fn the_detected_tempo_can_be_overruled() {
    let folder = folder(&[("song.mp3", MP3)]);
    let tempo = |options: &str, output: &str| {
        rhythm(&folder, &format!("generate song.mp3 {options} -o {output}"));
        read(&folder, output).tempo
    };
    let half = tempo("--reading half", "half.rchart");
    assert!((half.bpm_at(0.0) - 60.0).abs() < 0.1);
    let typed = tempo("--bpm 240 --first-beat -0.25", "typed.rchart");
    assert_eq!((typed.bpm_at(0.0), typed.beat_to_time(0.0)), (240.0, -0.25));
    assert_eq!(tempo("--tempo-from typed.rchart", "taken.rchart"), typed);

    let off_grid = rhythm(&folder, "generate song.mp3 --bpm 30 --first-beat 0");
    assert!(off_grid.err.contains("no sound falls"), "{}", off_grid.err);
}
