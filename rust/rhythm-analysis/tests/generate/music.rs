//! Charts of synthesised songs, through the real analyser.

use std::collections::HashSet;

use rhythm_analysis::Difficulty;

use crate::song::Song;
use crate::{chart, rows, share};

#[test]
fn four_minutes_of_drums_at_a_fractional_tempo_stay_on_the_grid() {
    let mut song = Song::new(127.6, 240.0);
    song.drums(0..509, 1.0);
    let analysis = song.analysis();
    let last_beat = song.tempo.beat_to_time(508.0);
    let beats = analysis.beats();
    assert!(beats.iter().any(|time| (time - last_beat).abs() <= 0.010));

    for difficulty in Difficulty::ALL {
        let chart = chart(&analysis, difficulty, 4);
        for note in chart.notes() {
            let time = chart.time_of(note);
            let drum = (2.0 * song.tempo.time_to_beat(time)).round() / 2.0;
            assert!((song.tempo.beat_to_time(drum) - time).abs() <= 0.010);
            assert_eq!((2.0 * note.beat).fract(), 0.0);
            assert!(!note.is_hold(), "{note:?}");
        }
        let beats = chart.notes().iter().map(|note| chart.time_of(note));
        let beats = beats.map(|time| song.tempo.time_to_beat(time));
        let beats: Vec<f64> = [0.0].into_iter().chain(beats).chain([508.5]).collect();
        assert!(beats.windows(2).all(|pair| pair[1] - pair[0] < 7.9));
    }
    let easy = chart(&analysis, Difficulty::Easy, 8);
    assert!(easy.notes().iter().all(|note| note.beat.fract() == 0.0));
    let lanes: HashSet<usize> = easy.notes().iter().map(|note| note.lane).collect();
    assert_eq!(lanes.len(), 8);
}

#[test]
fn loud_passages_are_busier_and_a_break_is_empty() {
    let mut song = Song::new(120.0, 50.0);
    song.drums(0..32, 0.2);
    song.drums(48..80, 1.0);
    for difficulty in Difficulty::ALL {
        let chart = song.chart(difficulty, 4);
        let [soft, silent, loud] = [0.0..32.0, 32.0..48.0, 48.0..80.0]
            .map(|beats| share(chart.notes(), |note| beats.contains(&note.beat)));
        assert!(soft > 0.0 && loud > 1.2 * soft, "{difficulty:?}");
        assert_eq!(silent, 0.0);
    }
}

#[test]
fn a_sustained_tone_is_held_for_as_long_as_it_sounds() {
    let mut song = Song::new(120.0, 34.0);
    for bar in 0..16 {
        song.organ(f64::from(4 * bar), 2.0, 60 + 2 * (bar % 4));
        for beat in [2.5, 3.0, 3.5] {
            song.pluck(f64::from(4 * bar) + beat, 76);
        }
    }
    let chart = song.chart(Difficulty::Expert, 4);
    let holds = chart.notes().iter().filter(|note| note.is_hold());
    let holds: Vec<(f64, f64)> = holds.map(|note| (note.beat % 4.0, note.length)).collect();
    assert!(holds.len() >= 10, "{holds:?}");
    assert!(holds.iter().all(|hold| *hold == (0.0, 2.0)), "{holds:?}");
}

#[test]
fn low_notes_go_left_and_high_notes_right() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pitches: Vec<u32> = (0..96).map(|_| rng.u32(55..85)).collect();
    let mut song = Song::new(100.0, 60.0);
    for (beat, &pitch) in pitches.iter().enumerate() {
        song.pluck(beat as f64, pitch);
    }
    let chart = song.chart(Difficulty::Basic, 8);
    let singles = rows(&chart).into_iter().filter(|row| row.len() == 1);
    let notes: Vec<(i32, i32)> = singles
        .map(|row| (pitches[row[0].beat as usize] as i32, row[0].lane as i32))
        .collect();
    let leaps = notes.windows(2).filter(|n| (n[1].0 - n[0].0).abs() >= 4);
    let followed = share(leaps, |n| (n[1].0 - n[0].0) * (n[1].1 - n[0].1) > 0);
    assert!(followed > 0.8, "{followed}");
}

#[test]
fn hands_alternate_in_a_quick_run_and_no_finger_plays_twice() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut song = Song::new(100.0, 40.0);
    for quarter in 0..256 {
        song.pluck(f64::from(quarter) / 4.0, rng.u32(55..85));
    }
    let chart = song.chart(Difficulty::Master, 4);
    let rows = rows(&chart);
    let quick = || {
        rows.windows(2)
            .filter(|r| r[1][0].beat - r[0][0].beat == 0.25)
    };
    let singles = quick().filter(|r| r[0].len() + r[1].len() == 2);
    let alternating = share(singles, |r| r[0][0].lane / 2 != r[1][0].lane / 2);
    assert!(alternating > 0.9, "{alternating}");
    let repeats = share(quick(), |r| {
        r[0].iter().any(|a| r[1].iter().any(|b| a.lane == b.lane))
    });
    assert_eq!(repeats, 0.0);
}

#[test]
fn a_phrase_that_returns_has_the_pattern_it_had() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut phrase = || -> Vec<Option<u32>> {
        (0..32)
            .map(|_| (rng.f32() < 0.8).then(|| rng.u32(55..85)))
            .collect()
    };
    let (verse, chorus) = (phrase(), phrase());
    let mut song = Song::new(110.0, 38.0);
    let halves = [&verse, &chorus, &verse, &chorus].into_iter().flatten();
    for (half, pitch) in halves.enumerate() {
        if let Some(pitch) = pitch {
            song.pluck(half as f64 / 2.0, *pitch);
        }
    }
    for difficulty in [Difficulty::Advanced, Difficulty::Master] {
        let chart = song.chart(difficulty, 4);
        let notes = chart.notes();
        let kept = share(notes.iter().filter(|note| note.beat >= 32.0), |note| {
            let mut earlier = notes.iter().filter(|other| other.beat == note.beat - 32.0);
            earlier.any(|other| other.lane == note.lane)
        });
        assert!(kept > 0.9, "{difficulty:?}: {kept}");
    }
}
