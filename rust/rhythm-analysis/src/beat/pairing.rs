//! Whether beats go in pairs, and which begins one: what halving a tempo depends on.

use super::accents::{self, Accents};
use super::grid::Grid;
use crate::stats;

/// Bars of three must repeat this much better than bars of four, which are far more common.
const TRIPLE_HANDICAP: f32 = 0.03;
const BAR: usize = 4;
/// The weight of each of nine kinds of change.
const CHANGE_WEIGHT: f32 = 0.25;
const BASS_DRUM_WEIGHT: f32 = 0.7;
const SNARE_WEIGHT: f32 = 0.3;
/// Songs mostly begin on a first beat, which settles it when the music does not.
const OPENING_WEIGHT: f32 = 0.15;

/// Whether odd numbers of threes come round again, so that the beats cannot be counted in twos.
pub fn defies_pairing(grid: &Grid, accents: &Accents) -> bool {
    lead_of(grid, accents, [3, 9, 15]) > TRIPLE_HANDICAP
}

/// How much better the beats' sounds repeat after `lags` beats than after bars of four.
fn lead_of(grid: &Grid, accents: &Accents, lags: [usize; 3]) -> f32 {
    let punches: Vec<_> = grid
        .times()
        .iter()
        .map(|time| accents.punch(*time))
        .collect();
    let series: Vec<Vec<f32>> = (0..crate::BANDS)
        .map(|band| punches.iter().map(|punch| punch[band]).collect())
        .chain(accents::changes(&accents.tones_in_beats(grid), 1))
        .collect();
    let repetition = |lags: [usize; 3]| {
        let pairs = series
            .iter()
            .flat_map(|values| lags.map(|lag| correlation(values, lag)));
        stats::mean(pairs)
    };
    repetition(lags) - repetition([4, 8, 16])
}

/// The place in `grid`, below four, of a beat that begins a bar of four: where the harmony
/// changes and the bass drum plays, and the snare does not.
pub fn first_of_bar(grid: &Grid, accents: &Accents) -> usize {
    let mut scores = [0.0; BAR];
    let mut vote = |values: Vec<f32>, least: f32, weight: f32| {
        let total = values.iter().sum::<f32>() + least * values.len() as f32 + f32::MIN_POSITIVE;
        for (beat, value) in values.iter().enumerate() {
            scores[beat % BAR] += weight * value / total;
        }
    };
    let tones = accents.tones_in_beats(grid);
    for reach in [2, BAR, 2 * BAR] {
        for changes in accents::changes(&tones, reach) {
            let peaks = (0..changes.len()).map(|beat| {
                let near = &changes[beat.saturating_sub(1)..changes.len().min(beat + 2)];
                changes[beat] * f32::from(near.iter().all(|other| *other <= changes[beat]))
            });
            vote(peaks.collect(), accents::LEAST_CHANGE, CHANGE_WEIGHT);
        }
    }
    let punches = || grid.times().iter().map(|time| accents.punch(*time));
    vote(
        punches().map(|[bass, ..]| bass).collect(),
        0.0,
        BASS_DRUM_WEIGHT,
    );
    vote(
        punches().map(|[.., treble]| treble).collect(),
        0.0,
        -SNARE_WEIGHT,
    );
    if let Some(opening) = grid
        .times()
        .iter()
        .position(|time| accents.strength(*time) > 0.1)
    {
        scores[opening % BAR] += OPENING_WEIGHT;
    }
    stats::best(0..BAR, |beat| scores[*beat]).unwrap_or(0)
}

/// Near 0 for values that hardly vary, whose pattern would be noise.
fn correlation(values: &[f32], lag: usize) -> f32 {
    let mean = stats::mean(values.iter().copied());
    let covariance = |lag: usize| {
        let pairs = values.iter().zip(values.iter().skip(lag));
        stats::mean(pairs.map(|(a, b)| (a - mean) * (b - mean)))
    };
    covariance(lag) / (covariance(0) + 0.05 * mean * mean + f32::MIN_POSITIVE)
}
