//! The keys style, on tunes over drums, through the real analyser.

use rhythm_analysis::{Analysis, Difficulty, generate};
use rhythm_core::chart::Chart;
use rhythm_core::tempo::{TempoChange, TempoMap};

use crate::song::Song;
use crate::{keys, rows, share};

/// A bar of a tune: its beats and pitches. Most are off the beat.
const RIFF: [(f64, u32); 6] = [
    (0.0, 72),
    (0.75, 75),
    (1.5, 79),
    (2.5, 77),
    (2.75, 75),
    (3.5, 70),
];

fn master(song: &Song) -> Chart {
    song.chart_by(&keys(Difficulty::Master, 4))
}

fn beats(chart: &Chart) -> Vec<f64> {
    rows(chart).iter().map(|row| row[0].beat).collect()
}

/// Sixteen bars of drums, with the riff over all but the third four.
fn riff_over_drums() -> Song {
    let mut song = Song::new(120.0, 33.0);
    song.drums(0..64, 0.4);
    for bar in (0..8).chain(12..16) {
        for (beat, pitch) in RIFF {
            song.pluck(f64::from(4 * bar) + beat, pitch);
        }
    }
    song
}

#[test]
fn the_tune_is_played_over_the_drums_and_its_rest_is_kept() {
    let beats = beats(&master(&riff_over_drums()));
    let in_bar = |bar: u32| -> Vec<f64> {
        let from_bar_line = beats.iter().map(|beat| beat - f64::from(4 * bar));
        from_bar_line.filter(|it| (0.0..4.0).contains(it)).collect()
    };
    for bar in (0..8).chain(12..16) {
        let played = in_bar(bar);
        let has_riff = RIFF.iter().all(|(beat, _)| played.contains(beat));
        assert!(has_riff && played.len() <= 9, "bar {bar}: {played:?}");
    }
    for bar in 8..12 {
        assert!(in_bar(bar).len() <= 4, "bar {bar}: {:?}", in_bar(bar));
    }
}

#[test]
fn a_riff_that_returns_has_the_pattern_it_had() {
    let chart = master(&riff_over_drums());
    let notes = chart.notes();
    let kept = share(notes.iter().filter(|note| note.beat >= 48.0), |note| {
        let mut earlier = notes.iter().filter(|other| other.beat == note.beat - 32.0);
        earlier.any(|other| other.lane == note.lane)
    });
    assert!(kept > 0.85, "{kept}");
}

#[test]
fn a_quick_scale_is_a_run_of_stairs_in_its_direction() {
    const SCALE: [u32; 8] = [69, 71, 73, 74, 76, 78, 80, 81];
    let mut song = Song::new(170.0, 24.0);
    for bar in 0..16 {
        for step in 0..8 {
            let degree = if bar % 2 == 0 { step } else { 7 - step };
            song.pluck(
                f64::from(4 * bar) + step as f64 / 4.0,
                SCALE[degree] + bar / 2,
            );
        }
    }
    let chart = master(&song);
    let rows = rows(&chart);
    assert!((120..=128).contains(&rows.len()), "{}", rows.len());
    let steps = rows.windows(2).filter(|pair| {
        pair[1][0].beat - pair[0][0].beat == 0.25 && pair[0].len() + pair[1].len() == 2
    });
    let stairs = share(steps, |pair| {
        let next_lane = if pair[0][0].beat % 8.0 < 4.0 { 1 } else { 3 };
        (pair[0][0].lane + next_lane) % 4 == pair[1][0].lane
    });
    assert!(stairs > 0.7, "{stairs}");
}

#[test]
fn a_long_note_is_held_through_the_drums_until_it_ends() {
    let mut song = Song::new(120.0, 34.0);
    song.drums(0..64, 0.4);
    for bar in 0..16 {
        song.organ(f64::from(4 * bar), 2.0, 69 + 2 * (bar % 4));
        for beat in [2.5, 3.0, 3.25, 3.5] {
            song.pluck(f64::from(4 * bar) + beat, 81);
        }
    }
    let chart = master(&song);
    let holds = chart.notes().iter().filter(|note| note.is_hold());
    let holds: Vec<(f64, f64)> = holds.map(|note| (note.beat % 4.0, note.length)).collect();
    assert!(holds.len() >= 12, "{holds:?}");
    assert!(holds.iter().all(|hold| *hold == (0.0, 2.0)), "{holds:?}");
}

#[test]
fn the_vibrato_of_a_slow_tune_adds_no_notes() {
    let mut song = Song::new(90.0, 44.0);
    let tune: Vec<f64> = (0..16).map(|bar| f64::from(4 * bar)).collect();
    for (&beat, pitch) in tune.iter().zip([69, 72, 76, 74].into_iter().cycle()) {
        song.sing(beat, 3.0, pitch, 0.02);
    }
    let chart = master(&song);
    assert_eq!(beats(&chart), tune);
    assert!(chart.notes().iter().any(|note| note.length == 3.0));
}

#[test]
fn a_tune_in_thirds_is_followed_through_a_tempo_that_breathes() {
    // Swing in 3/4, and then 6/8.
    for (beats_per_bar, thirds) in [(3, &[0, 2][..]), (2, &[0, 1, 2])] {
        let mut song = Song::new(100.0, 32.0);
        let breathing = song.tempo.edited(|timing| {
            let change = |beat: f64| TempoChange::new(beat, 100.0 + 15.0 * (beat / 3.0).sin());
            timing.changes = (0..48).map(f64::from).map(change).collect();
            timing.changes[0].beats_per_bar = Some(beats_per_bar);
        });
        song.tempo = breathing.unwrap();
        let mut rng = fastrand::Rng::with_seed(4);
        let tune = (0..48).flat_map(|beat| thirds.iter().map(move |third| 3 * beat + third));
        let tune: Vec<f64> = tune.map(|third| f64::from(third) / 3.0).collect();
        for &beat in &tune {
            song.pluck(beat, rng.u32(67..85));
        }
        let played = beats(&master(&song));
        assert!(played.iter().all(|beat| tune.contains(beat)), "{played:?}");
        assert!(share(&tune, |beat| played.contains(beat)) > 0.9);
    }
}

#[test]
fn an_extreme_tempo_map_or_a_damaged_voice_gives_a_chart_or_a_refusal() {
    let song = riff_over_drums();
    let (analysis, recipe) = (song.analysis(), keys(Difficulty::Master, 4));
    for (bpm, first_beat) in [(0.001, 0.0), (1e9, 0.0), (1e6, 1.0), (120.0, -1e7)] {
        let tempo = TempoMap::steady(bpm, first_beat).unwrap();
        if let Err(refusal) = generate(&analysis, &tempo, &recipe) {
            assert!(bpm > 1e3 && refusal.0.contains("beat must be"), "{refusal}");
        }
    }
    let stored = analysis.to_json();
    assert_eq!(Analysis::from_json(stored.as_bytes()), Ok(analysis));
    let mut file: serde_json::Value = serde_json::from_str(&stored).unwrap();
    for rate in [0.0, -1.0, 1e-300, 1e300] {
        file["analysis"]["lead"]["rate"] = rate.into();
        let damaged = Analysis::from_json(file.to_string().as_bytes()).unwrap();
        assert!(generate(&damaged, &song.tempo, &recipe).is_ok(), "{rate}");
    }
    let silence = generate(&Analysis::default(), &song.tempo, &recipe);
    assert_eq!(silence.unwrap().notes(), []);
}
