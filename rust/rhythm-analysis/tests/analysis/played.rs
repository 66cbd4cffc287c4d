//! Music that keeps no machine's time, how sure the analysis is of it, and mending it with pins.

use rhythm_analysis::Analysis;

use crate::band::{Song, Style, analysis_of};

/// A tempo that swells and ebbs within each few bars, and differs from beat to beat.
fn freely(style: Style, bpm: f64) -> Song {
    let mut random = fastrand::Rng::with_seed(3);
    let tempo = |beat: i32| {
        let stretch = 0.12 * (f64::from(beat) / 2.5).sin() + 0.08 * (random.f64() - 0.5);
        (beat.into(), bpm * stretch.exp())
    };
    Song::new(style, bpm).changing((1..160).map(tempo))
}

/// The share of `times` that have one of `beats` within 40 ms.
fn share_met(times: &[f64], beats: &[f64]) -> f64 {
    let is_met = |time: &&f64| beats.iter().any(|beat| (beat - *time).abs() < 0.04);
    times.iter().filter(is_met).count() as f64 / times.len() as f64
}

fn bar_lines(analysis: &Analysis) -> Vec<f64> {
    let timing = analysis.timing.as_ref().unwrap();
    let times = (0..).map(|bar| timing.beat_to_time(timing.bar_to_beat(bar)));
    times.take_while(|time| *time < analysis.duration).collect()
}

fn every(step: usize, times: &[f64]) -> Vec<f64> {
    times.iter().copied().step_by(step).collect()
}

#[track_caller]
fn assert_same_beats(found: &[f64], played: &[f64]) {
    let shares = [share_met(played, found), share_met(found, played)];
    assert!(shares[0] > 0.95 && shares[1] > 0.9, "{shares:?}");
}

#[test]
fn a_tempo_that_breathes_is_followed_with_its_bars() {
    for (style, bpm, bar) in [
        (Style::Piano, 112.0, 4),
        (Style::Waltz, 132.0, 3),
        (Style::Shuffle, 100.0, 4),
    ] {
        let song = freely(style, bpm);
        let analysis = song.analysis();
        assert_same_beats(&analysis.beats(), &song.beats());
        if style != Style::Shuffle {
            assert_same_beats(&bar_lines(&analysis), &every(bar, &song.beats()));
        }
        let changes = analysis.timing.unwrap().timing().changes.len();
        assert!(changes < song.beats().len() * 2 / 3, "{changes} changes");
    }
}

#[test]
fn bare_clicks_are_beats_and_leave_no_doubt() {
    let swelling = (1..90).map(|beat| (beat.into(), 110.0 + 13.0 * (f64::from(beat) / 2.5).sin()));
    for song in [
        Song::new(Style::Metronome, 120.0),
        Song::new(Style::Metronome, 110.0).changing(swelling),
        freely(Style::Metronome, 90.0),
        freely(Style::Drums, 120.0),
    ] {
        let analysis = song.analysis();
        assert_same_beats(&analysis.beats(), &song.beats());
        assert!(analysis.confidence > 0.8, "{}", analysis.confidence);
    }
}

#[test]
fn a_change_of_metre_is_one_change_on_a_bar_line() {
    let [march, waltz] = [Style::Rock, Style::Waltz].map(|style| Song::new(style, 120.0));
    let sixteen_bars = &march.samples()[..32 * march.rate as usize];
    let analysis = analysis_of(&[sixteen_bars, &waltz.samples()].concat(), march.rate);
    let timing = analysis.timing.unwrap();
    let changes = timing.timing().changes.iter();
    let found: Vec<_> = changes
        .map(|it| (it.beat, it.bpm, it.beats_per_bar))
        .collect();
    assert_eq!(found, [(0.0, 120.0, None), (64.0, 120.0, Some(3))]);
}

#[test]
fn only_the_stretch_that_hides_its_beat_is_doubtful() {
    let song = freely(Style::Rock, 120.0);
    let (mut samples, rate) = (song.samples(), song.rate as usize);
    let (mut random, mut level) = (fastrand::Rng::with_seed(2), 0.0);
    for sample in &mut samples[15 * rate..25 * rate] {
        level = if random.usize(..rate) < 6 {
            0.3
        } else {
            level * 0.998
        };
        *sample = level * (random.f32() - 0.5);
    }
    let stretches = analysis_of(&samples, song.rate).stretches;
    let is_doubtful = |time: f64| {
        stretches
            .iter()
            .find(|it| it.end > time)
            .unwrap()
            .is_doubtful()
    };
    assert_eq!(
        [3.0, 9.0, 20.0, 31.0, 37.0].map(is_doubtful),
        [false, false, true, false, false]
    );
}

#[test]
fn rough_taps_recount_a_machines_tempo_and_keep_it_exact() {
    let analysis = Song::new(Style::Rock, 120.0).analysis();
    for (taps, bpm, a_beat) in [
        ([10.63, 11.08, 11.62, 12.07], 120.0, 30.1),
        ([10.87, 11.82, 12.88, 13.84], 60.0, 30.85),
    ] {
        let timing = analysis.refitted(&taps, &[]).unwrap().timing.unwrap();
        assert_eq!(
            (timing.timing().changes.len(), timing.bpm_at(0.0)),
            (1, bpm)
        );
        assert!(timing.time_from_nearest_beat(a_beat).abs() < 0.005);
    }
    let moved = analysis.refitted(&[], &[10.85]).unwrap();
    assert_eq!(share_met(&[8.85, 10.85, 12.85], &bar_lines(&moved)), 1.0);
}

#[test]
fn four_taps_set_the_tempo_of_a_whole_played_piece() {
    let song = freely(Style::Piano, 112.0);
    let stored = Analysis::from_json(song.analysis().to_json().as_bytes()).unwrap();
    let wanted = every(2, &song.beats());
    let late_taps: Vec<f64> = wanted[10..14].iter().map(|time| time + 0.045).collect();
    assert_same_beats(&stored.refitted(&late_taps, &[]).unwrap().beats(), &wanted);
}

#[test]
fn any_pins_are_kept_or_refused_with_the_cause() {
    let analysis = freely(Style::Piano, 112.0).analysis();
    let mut random = fastrand::Rng::with_seed(4);
    for count in 1..25 {
        let pin = |at: i32| (f64::from(at) + 0.8 * random.f64()) * 40.0 / f64::from(count);
        let pins: Vec<f64> = (0..count).map(pin).collect();
        let timing = analysis.refitted(&pins, &[]).unwrap().timing.unwrap();
        for pin in &pins {
            assert!(
                timing.time_from_nearest_beat(*pin).abs() < 0.12,
                "{pin} of {pins:?}"
            );
        }
    }
    assert!(analysis.refitted(&[0.0, 0.01, 40.0], &[40.0]).is_ok());
    for pins in [vec![f64::NAN], vec![-1.0], vec![41.0], vec![1.0; 2001]] {
        let refusal = analysis.refitted(&pins, &[]).unwrap_err();
        assert!(refusal.0.contains("must be"), "{refusal}");
    }
}
