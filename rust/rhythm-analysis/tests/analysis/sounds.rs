//! Onsets and the other descriptions of a song, and their independence of how it is delivered.

use rhythm_analysis::{Analyzer, Error, snap};

use crate::band::{Song, Style, analysis_of, pluck};

#[test]
fn every_hit_is_one_onset_at_its_time_at_any_rate_and_volume() {
    let [quiet, loud]: [fn(f64) -> f32; 2] = [|_| 0.05, |_| 1.0];
    for (rate, volume) in [
        (8_000, loud),
        (32_000, loud),
        (44_100, quiet),
        (48_000, loud),
        (96_000, loud),
    ] {
        let song = Song {
            rate,
            volume,
            seconds: 8.0,
            ..Song::new(Style::Drums, 120.0)
        };
        let mut onsets = song.analysis().onsets;
        onsets.retain(|onset| onset.strength > 0.05);
        assert_eq!(onsets.len(), 2 * song.beats().len(), "at {rate} Hz");
        for (index, onset) in onsets.iter().enumerate() {
            let miss = onset.time - (0.35 + 0.25 * index as f64);
            assert!(
                miss.abs() < 0.006,
                "hit {index} is {miss} s off at {rate} Hz"
            );
        }
    }
}

#[test]
fn bands_tell_a_bass_drum_from_a_cymbal() {
    let onsets = Song::new(Style::Drums, 120.0).analysis().onsets;
    let at = |time: f64| {
        onsets
            .iter()
            .find(|onset| (onset.time - time).abs() < 0.01)
            .unwrap()
    };
    let (kick, hat) = (at(2.35), at(2.6));
    assert!(
        kick.bands[0] > 0.7 && hat.bands[0] < 0.2 && hat.bands[3] > 0.3,
        "{kick:?} {hat:?}"
    );
}

#[test]
fn notes_have_their_pitch_and_length() {
    let notes = [(48, 0.1), (60, 1.0), (67, 0.1), (79, 0.6)];
    let mut samples = vec![0.0; 10 * 22_050];
    for (index, (note, fade)) in notes.into_iter().enumerate() {
        let sound = pluck(note, fade, 22_050.0);
        samples[5_000 + index * 50_000..][..sound.len()].copy_from_slice(&sound);
    }
    let mut onsets = analysis_of(&samples, 22_050).onsets;
    onsets.retain(|onset| onset.strength > 0.2);
    assert_eq!(onsets.len(), notes.len());
    for (onset, (note, fade)) in onsets.iter().zip(notes) {
        assert_eq!(onset.pitch, note as f32);
        assert!(
            (f64::from(onset.sustain) - 1.15 * fade).abs() < 0.12,
            "{onset:?}"
        );
    }
}

#[test]
fn onsets_snap_to_halves_in_straight_time_and_to_thirds_in_swing() {
    for swing in [0.5, 2.0 / 3.0] {
        let song = Song {
            swing,
            looseness: 0.006,
            ..Song::new(Style::Drums, 140.0)
        };
        let snapped = snap(&song.analysis().onsets, &song.timing);
        assert_eq!(snapped.len(), 2 * song.beats().len());
        for (index, line) in snapped.iter().enumerate() {
            let played = (index / 2) as f64 + swing * (index % 2) as f64;
            assert!(
                (line.beat - played).abs() < 1e-9,
                "{} for {played}",
                line.beat
            );
        }
    }
}

#[test]
fn a_repeated_bar_is_recognised() {
    let song = Song::new(Style::Rock, 131.0);
    let texture = song.analysis().texture;
    let time = |bar: i64| song.timing.beat_to_time(song.timing.bar_to_beat(bar));
    let bar = |bar: i64| texture.fingerprint(time(bar), time(bar + 1));
    assert!(bar(2).similarity(&bar(8)) > 0.9);
    assert!(bar(2).similarity(&bar(3)) < 0.8);
}

#[test]
fn loudness_and_waveform_follow_the_samples() {
    let level = |at: usize| if at < 44_100 { 0.2 } else { 0.8 };
    let samples: Vec<f32> = (0..88_200)
        .map(|at| level(at) * (at as f32 * 0.1).sin())
        .collect();
    let analysis = analysis_of(&samples, 44_100);
    assert_eq!(analysis.duration, 2.0);
    let loudness = |time: f64| analysis.loudness.mean(time, time);
    assert!((loudness(0.5) - 0.25).abs() < 0.02 && loudness(1.5) > 0.98);
    let peak = |time: f64| analysis.waveform.peaks[(time * analysis.waveform.rate) as usize];
    assert_eq!([peak(0.995), peak(1.005)], [[-25, 25], [-102, 102]]);
}

#[test]
fn the_size_of_the_blocks_changes_nothing() {
    for (rate, channels) in [(44_100, 2), (48_000, 3)] {
        let mono = Song {
            rate,
            seconds: 8.0,
            ..Song::new(Style::Rock, 140.0)
        }
        .samples();
        let samples: Vec<f32> = mono
            .iter()
            .flat_map(|sample| vec![*sample; channels])
            .collect();
        let [whole, rest @ ..] = [usize::MAX, 1, 7, 4096].map(|size| {
            let mut analyzer = Analyzer::new(rate, channels).unwrap();
            for block in samples.chunks(size) {
                analyzer.push(block).unwrap();
            }
            analyzer.finish()
        });
        assert_eq!(whole.bpm(), Some(140.0));
        assert!(rest.iter().all(|other| *other == whole));
    }
}

#[test]
fn sides_in_opposite_phase_do_not_cancel() {
    let song = Song {
        seconds: 8.0,
        ..Song::new(Style::Rock, 140.0)
    };
    let frames = song.samples().into_iter().map(|sample| [sample, -sample]);
    let frames: Vec<[f32; 2]> = frames.collect();
    let [opposed, in_small_blocks] = [usize::MAX, 7].map(|size| {
        let mut analyzer = Analyzer::new(song.rate, 2).unwrap();
        for block in frames.as_flattened().chunks(size) {
            analyzer.push(block).unwrap();
        }
        analyzer.finish()
    });
    assert!(opposed == in_small_blocks);
    assert_eq!(opposed.bpm(), Some(140.0));
    assert!((opposed.timing.unwrap().beat_to_time(0.0) - 0.35).abs() < 0.005);
}

#[test]
fn impossible_layouts_and_overlong_streams_are_refused() {
    assert!(matches!(Analyzer::new(0, 2), Err(Error::Unsupported(_))));
    assert!(matches!(
        Analyzer::new(44_100, 0),
        Err(Error::Unsupported(_))
    ));
    let mut analyzer = Analyzer::new(1_000, 1).unwrap();
    assert!(matches!(
        analyzer.push(&vec![0.0; 7_200_001]),
        Err(Error::TooLong)
    ));
}
