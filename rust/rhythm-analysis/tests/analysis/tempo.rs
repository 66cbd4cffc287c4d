//! Tempo, beats and bars of made-up songs.

use rhythm_analysis::{Analysis, ReadingKind};
use rhythm_core::tempo::{Pause, TempoMap};

use crate::band::{Song, Style, analysis_of};

/// Checks that every beat played is on a beat of the map, one after another.
#[track_caller]
fn assert_follows(song: &Song, analysis: &Analysis, tolerance: f64) -> TempoMap {
    let name = format!("{:?} at {}", song.style, song.timing.bpm_at(0.0));
    let timing = (analysis.timing.clone()).unwrap_or_else(|| panic!("{name}: no beat"));
    let first = timing.time_to_beat(song.beats()[0]).round();
    for (index, time) in song.beats().into_iter().enumerate() {
        let miss = timing.beat_to_time(first + index as f64) - time;
        assert!(
            miss.abs() < tolerance,
            "{name}: beat {index} is {miss} s off in {:?}",
            timing.timing()
        );
    }
    timing
}

#[track_caller]
fn assert_steady(song: &Song, tolerance: f64) -> TempoMap {
    let timing = assert_follows(song, &song.analysis(), tolerance);
    assert_eq!(tempos(&timing).len(), 1, "{:?}", timing.timing());
    timing
}

fn tempos(timing: &TempoMap) -> Vec<f64> {
    timing
        .timing()
        .changes
        .iter()
        .map(|change| change.bpm)
        .collect()
}

#[test]
fn four_minutes_of_drums_at_a_fractional_tempo_end_on_the_beat() {
    let song = Song {
        seconds: 240.0,
        ..Song::new(Style::Drums, 127.6)
    };
    let timing = assert_steady(&song, 0.004);
    assert!((timing.bpm_at(0.0) - 127.6).abs() < 0.002);
    assert!((timing.beat_to_time(0.0) - 0.35).abs() < 0.004);
}

#[test]
fn a_tempo_is_whole_only_if_the_song_is() {
    for (bpm, slack) in [
        (128.0, 0.0),
        (128.04, 0.008),
        (99.97, 0.008),
        (174.5, 0.008),
    ] {
        let found = assert_steady(&Song::new(Style::Rock, bpm), 0.005).bpm_at(0.0);
        assert!((found - bpm).abs() <= slack, "{found} for {bpm}");
    }
}

#[test]
fn a_backbeat_sets_the_tempo_from_slow_to_very_fast() {
    for bpm in [78.3, 86.0, 104.0, 151.7, 190.0, 207.0, 220.0] {
        let timing = assert_steady(&Song::new(Style::Rock, bpm), 0.005);
        assert!(
            (timing.beat_to_time(0.0) - 0.35).abs() < 0.005,
            "the bar at {bpm}"
        );
        assert_eq!(timing.beats_per_bar_at(0.0), 4);
    }
}

#[test]
fn a_metronome_is_taken_at_its_word() {
    for bpm in [60.0, 90.0, 120.0, 200.0] {
        assert_steady(&Song::new(Style::Metronome, bpm), 0.005);
    }
}

#[test]
fn loud_off_beats_are_not_the_beat() {
    for bpm in [112.0, 126.0, 145.3, 178.0] {
        assert_steady(&Song::new(Style::OffBeat, bpm), 0.008);
        assert_steady(&Song::new(Style::Trance, bpm), 0.008);
    }
}

#[test]
fn a_song_needs_no_drums() {
    for bpm in [108.0, 141.2] {
        assert_steady(&Song::new(Style::Piano, bpm), 0.008);
    }
}

#[test]
fn swing_of_any_depth_keeps_its_beat() {
    for (style, bpm, swing) in [
        (Style::Rock, 96.0, 2.0 / 3.0),
        (Style::Rock, 132.5, 0.6),
        (Style::Rock, 180.0, 2.0 / 3.0),
        (Style::Shuffle, 84.0, 2.0 / 3.0),
        (Style::Shuffle, 126.0, 2.0 / 3.0),
        (Style::OffBeat, 120.0, 2.0 / 3.0),
        (Style::Piano, 140.0, 0.64),
    ] {
        assert_steady(
            &Song {
                swing,
                ..Song::new(style, bpm)
            },
            0.008,
        );
    }
}

#[test]
fn a_waltz_has_bars_of_three() {
    for bpm in [90.0, 138.4, 186.0] {
        let timing = assert_steady(&Song::new(Style::Waltz, bpm), 0.008);
        assert_eq!(timing.beats_per_bar_at(0.0), 3);
        assert!((timing.beat_to_time(0.0) - 0.35).abs() < 0.008);
    }
}

#[test]
fn a_song_cut_in_mid_bar_counts_from_its_first_whole_bar() {
    let song = Song::new(Style::Rock, 120.0);
    for cut in [0.7, 1.2, 1.7] {
        let samples = &song.samples()[(cut * f64::from(song.rate)) as usize..];
        let first = analysis_of(samples, song.rate)
            .timing
            .unwrap()
            .beat_to_time(0.0);
        assert!(
            (first + cut - 2.35).abs() < 0.005,
            "{first} after a cut of {cut}"
        );
    }
}

#[test]
fn a_quiet_intro_and_a_long_break_leave_one_tempo() {
    let volume = |time| match time {
        ..20.0 => 0.02,
        35.0..60.0 => 0.0,
        _ => 1.0,
    };
    assert_steady(
        &Song {
            volume,
            seconds: 80.0,
            ..Song::new(Style::Rock, 133.33)
        },
        0.005,
    );
}

#[test]
fn a_loose_drummer_gets_one_tempo_and_no_wobble() {
    for (bpm, looseness) in [(117.3, 0.01), (150.0, 0.015), (104.6, 0.02)] {
        assert_steady(
            &Song {
                looseness,
                seconds: 60.0,
                ..Song::new(Style::Rock, bpm)
            },
            0.015,
        );
    }
}

#[test]
fn each_step_in_tempo_is_one_change() {
    for [first, second, third] in [
        [120.0, 150.0, 132.0],
        [170.0, 113.0, 170.0],
        [128.0, 131.0, 126.0],
    ] {
        let song = Song {
            seconds: 70.0,
            ..Song::new(Style::Rock, first)
        };
        let song = song.changing([(48.0, second), (96.0, third)]);
        let found = tempos(&assert_follows(&song, &song.analysis(), 0.01));
        assert_eq!(found.len(), 3, "{found:?}");
        for (found, played) in found.iter().zip([first, second, third]) {
            assert!((found - played).abs() < 0.1, "{found} for {played}");
        }
    }
}

#[test]
fn a_drift_is_followed_with_few_changes() {
    let wandering = |beat: f64| 124.0 + 4.0 * (beat / 20.0).sin();
    let hurrying = |beat: f64| 110.0 + beat / 4.0;
    for (style, looseness, tempo, tolerance) in [
        (Style::Rock, 0.0, wandering as fn(f64) -> f64, 0.012),
        (Style::OffBeat, 0.0, wandering, 0.015),
        (Style::Rock, 0.0, hurrying, 0.015),
        (Style::Rock, 0.012, wandering, 0.025),
    ] {
        let song = Song {
            seconds: 60.0,
            looseness,
            ..Song::new(style, tempo(0.0))
        };
        let song = song.changing((1..160).map(|beat| (beat.into(), tempo(beat.into()))));
        let changes = tempos(&assert_follows(&song, &song.analysis(), tolerance)).len();
        assert!(changes <= song.beats().len() / 5, "{changes} changes");
    }
}

#[test]
fn the_beat_is_found_again_after_a_pause_out_of_time() {
    let mut song = Song {
        seconds: 60.0,
        ..Song::new(Style::Rock, 120.0)
    };
    let pause = Pause {
        beat: 63.75,
        seconds: 2.27,
    };
    song.timing = song
        .timing
        .edited(|timing| timing.stops.push(pause))
        .unwrap();
    let found = song.analysis().beats();
    for time in song.beats() {
        assert!(
            found.iter().any(|beat| (beat - time).abs() < 0.008),
            "no beat at {time}"
        );
    }
}

#[test]
fn the_other_readings_are_half_double_and_shifted() {
    let analysis = Song::new(Style::Rock, 120.0).analysis();
    assert!(analysis.confidence > 0.8);
    assert!(
        analysis
            .alternatives
            .is_sorted_by(|a, b| a.likelihood >= b.likelihood)
    );
    for (kind, bpm, a_beat) in [
        (ReadingKind::Half, 60.0, 2.35),
        (ReadingKind::Double, 240.0, 2.6),
        (ReadingKind::Shifted, 120.0, 2.6),
    ] {
        let reading = analysis
            .alternatives
            .iter()
            .find(|other| other.kind == kind)
            .unwrap();
        assert_eq!(tempos(&reading.timing), [bpm]);
        let beat = reading.timing.time_to_beat(a_beat);
        assert!((beat - beat.round()).abs() < 0.02, "{kind:?} has {beat}");
    }
}

#[test]
fn what_has_no_beat_is_given_none() {
    let rate = 22_050;
    let mut random = fastrand::Rng::with_seed(1);
    let mut cases = vec![
        ("nothing".to_owned(), vec![]),
        ("one sample".into(), vec![1.0]),
        ("silence".into(), vec![0.0; 20 * rate]),
        (
            "not numbers".into(),
            [f32::NAN, f32::INFINITY, f32::MAX].repeat(2 * rate),
        ),
        (
            "a second".into(),
            Song::new(Style::Rock, 180.0).samples()[..rate].to_vec(),
        ),
    ];
    for hertz in [50.0, 440.0, 1000.0] {
        let wave =
            |at: usize| (at as f64 * hertz * std::f64::consts::TAU / rate as f64).sin() as f32;
        cases.push((
            format!("a tone of {hertz} Hz"),
            (0..20 * rate).map(wave).collect(),
        ));
    }
    for seconds in [4, 6, 10, 20, 60] {
        let noise: Vec<f32> = (0..seconds * rate).map(|_| random.f32() - 0.5).collect();
        let rumble = noise.iter().scan(0.0, |level, step| {
            *level = 0.99 * *level + 0.1 * step;
            Some(*level)
        });
        cases.push((format!("{seconds} s of rumble"), rumble.collect()));
        for per_second in [1, 3, 8] {
            let mut level = 0.0;
            let knocks = noise.iter().map(|sample| {
                level = if random.usize(..rate) < per_second {
                    1.0
                } else {
                    level * 0.998
                };
                sample * level
            });
            cases.push((
                format!("{seconds} s of {per_second} knocks a second"),
                knocks.collect(),
            ));
        }
        cases.push((format!("{seconds} s of noise"), noise));
    }
    for (name, samples) in cases {
        let analysis = analysis_of(&samples, rate as u32);
        assert_eq!(analysis.bpm(), None, "{name}");
        assert!(analysis.confidence == 0.0 && analysis.alternatives.is_empty());
    }
}
