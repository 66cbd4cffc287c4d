//! Chooses between a tempo, its half and its double.

use super::accents::{self, Accents};
use super::grid::Grid;
use super::{pairing, phase};
use crate::stats;

/// The middle of the tempos that people give to game music, and their spread in octaves.
const USUAL_BPM: f64 = 145.0;
const SPREAD: f64 = 0.5;
/// In log odds, as is every score here.
const BACKBEAT_WEIGHT: f32 = 3.0;
const BARE_BEATS_COST: f32 = 0.8;
const TOO_FINE_COST: f32 = 1.0;
const RULED_OUT: f32 = 4.0;

/// How usual a tempo is, whatever the music.
pub fn preference(period: f64) -> f32 {
    (-0.5 * ((60.0 / period / USUAL_BPM).log2() / SPREAD).powi(2)) as f32
}

/// `grid` at its likeliest tempo and on the beat. A reading like `neighbour` is preferred.
pub fn settle(grid: &Grid, accents: &Accents, neighbour: Option<&Grid>) -> Grid {
    let placed = phase::on_the_beat(grid, accents, None);
    let mut levels = vec![doubled(&placed), placed.clone(), halved(&placed, accents)];
    if is_dotted(&placed, accents) {
        levels.push(phase::on_the_beat(
            &placed.recounted(0.0, 2.0 / 3.0, &placed.span()),
            accents,
            None,
        ));
    }
    let score = |level: &Grid| {
        let leap = neighbour.map_or(0.0, |other| (level.period() / other.period()).log2().abs());
        plausibility(level, accents) - leap as f32
    };
    let level = stats::best(levels, score).unwrap_or(placed);
    phase::on_the_beat(&level, accents, neighbour)
}

/// Whether each beat is three pairs of notes. That is more often a dotted rhythm over sixteenths.
fn is_dotted(grid: &Grid, accents: &Accents) -> bool {
    let [beat, a, third, b, two_thirds, c] =
        [0, 1, 2, 3, 4, 5].map(|sixths| activity(grid, accents, f64::from(sixths) / 6.0));
    third.min(two_thirds) > b && a.min(b).min(c) > 0.1 * beat
}

/// The mean strength of the onsets at `share` of each beat.
fn activity(grid: &Grid, accents: &Accents, share: f64) -> f32 {
    let times = (0..grid.times().len()).map(|beat| grid.time_at(beat as f64 + share));
    stats::mean(times.map(|time| accents.strength(time)))
}

pub fn doubled(grid: &Grid) -> Grid {
    grid.recounted(0.0, 0.5, &grid.span())
}

/// Every second beat, counted from the first of a bar.
fn halved(grid: &Grid, accents: &Accents) -> Grid {
    let first = pairing::first_of_bar(grid, accents);
    grid.recounted(first as f64, 2.0, &grid.span())
}

/// How likely a person is to count `grid`'s beats, and not twice or half as many.
pub fn plausibility(grid: &Grid, accents: &Accents) -> f32 {
    let strengths: Vec<f32> = grid
        .times()
        .iter()
        .map(|time| accents.strength(*time))
        .collect();
    let on_beats = stats::mean(strengths.iter().copied()).max(1e-3);
    let activity = |share: f64| activity(grid, accents, share) / on_beats;
    let off_beats = activity(0.5).max(activity(2.0 / 3.0));
    // Notes as fine as eighths of a beat are rare.
    let too_fine = ramp(
        stats::mean([0.125, 0.375, 0.625, 0.875].map(activity)),
        0.05,
        0.25,
    );
    // If every second beat is empty, it is not a beat.
    let gaps = ramp(
        stats::mean(relative_turns(&strengths).into_iter().map(f32::abs)),
        0.6,
        0.9,
    );
    let finer = doubled(grid);
    let unpaired = sameness(&finer, accents).max(pairing::defies_pairing(&finer, accents).into());

    preference(grid.period())
        + BACKBEAT_WEIGHT * backbeat(grid, accents) * ramp(off_beats, 0.0, 0.3)
        - BARE_BEATS_COST * (1.0 - ramp(off_beats, 0.0, 0.6))
        - TOO_FINE_COST * too_fine
        - RULED_OUT * gaps.max(unpaired)
}

/// From 0 to 1: how clearly a bass drum and a snare take turns on the beats.
fn backbeat(grid: &Grid, accents: &Accents) -> f32 {
    let [bass, _, middle, treble] = turns_by_band(grid, accents);
    let snare: Vec<f32> = middle
        .iter()
        .zip(treble)
        .map(|(a, b)| (a + b) / 2.0)
        .collect();
    let against = snare
        .iter()
        .zip(bass)
        .map(|(snare, bass)| -snare.signum() * bass);
    stats::mean(against)
        .max(0.0)
        .min(stats::mean(snare.iter().map(|turn| turn.abs())))
}

/// 1 if odd and even beats sound the same, as a metronome's do, so that nothing pairs them.
fn sameness(grid: &Grid, accents: &Accents) -> f32 {
    let turns = turns_by_band(grid, accents).into_iter().flatten();
    1.0 - ramp(stats::mean(turns.map(f32::abs)), 0.04, 0.08)
}

fn turns_by_band(grid: &Grid, accents: &Accents) -> [Vec<f32>; crate::BANDS] {
    let punches: Vec<_> = grid
        .times()
        .iter()
        .map(|time| accents.punch(*time))
        .collect();
    std::array::from_fn(|band| {
        relative_turns(&punches.iter().map(|punch| punch[band]).collect::<Vec<_>>())
    })
}

fn relative_turns(values: &[f32]) -> Vec<f32> {
    let mean = stats::mean(values.iter().copied()).max(1e-9);
    accents::turns(values)
        .into_iter()
        .map(|turn| turn / mean)
        .collect()
}

/// 0 up to `low`, rising to 1 at `high`.
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
