//! From a run of beats to a tempo map with as few changes as will do.

use rhythm_core::tempo::{TempoChange, TempoMap, Timing};

use super::grid::Grid;
use super::metre::Metre;
use super::steady::SAME_FIT;

/// How far, in seconds, a beat of the map may be from the one that was found.
pub const EXACT: f64 = 0.008;
/// The same where people play, whose notes of one chord are that far apart themselves.
pub const PLAYED: f64 = 0.025;
/// A first beat measured this little before the audio begins is on its first sample.
const EARLIEST_BEAT: f64 = -0.02;
const SWEEPS: usize = 4;

/// The map of `grid`, whose beats it keeps to within `tolerance` seconds.
pub fn tempo_map(grid: &Grid, metres: &[Metre], tolerance: f64) -> Option<TempoMap> {
    let (first_of_bar, bar) = (metres[0].first as f64, f64::from(metres[0].beats));
    let bars_before = ((first_of_bar - grid.beat_at(EARLIEST_BEAT)) / bar).floor();
    let zero = first_of_bar - bars_before * bar;
    if metres.get(1).is_some_and(|next| next.first as f64 <= zero) {
        return tempo_map(grid, &metres[1..], tolerance);
    }

    let corners = grid.corners(tolerance);
    let beats = corners.iter().map(|at| *at as f64 - zero);
    let mut knots: Vec<(f64, f64)> = beats.zip(balanced(grid.times(), &corners)).collect();
    merge_steps_inside_beats(&mut knots);
    // The first tempo is stated on beat 0, and holds before it too.
    while knots.len() > 2 && knots[1].0 <= 0.0 {
        knots.remove(0);
    }
    let first_beat = rounded(knots[0].1 - knots[0].0 * period(knots[0], knots[1]), 5);
    if knots[1].0 > 0.0 {
        knots[0] = (0.0, first_beat);
    }

    let mut time = knots[0].1;
    let mut changes = Vec::new();
    for pair in knots.windows(2) {
        let beats = pair[1].0 - pair[0].0;
        // Aiming from where the map has really got to keeps roundings from adding up.
        let exact = 60.0 * beats / (pair[1].1 - time);
        let whole_miss = (time + 60.0 * beats / exact.round() - pair[1].1).abs();
        let is_whole = knots.len() > 2 && beats >= 16.0 && whole_miss < 2.0 * SAME_FIT;
        let decimals = if beats > 1000.0 { 4 } else { 3 };
        let bpm = rounded(exact, if is_whole { 0 } else { decimals });
        changes.push(TempoChange::new(pair[0].0, bpm));
        time += 60.0 * beats / bpm;
    }
    changes.dedup_by(|later, earlier| later.bpm == earlier.bpm);
    changes[0].beats_per_bar = Some(metres[0].beats).filter(|beats| *beats != 4);
    for metre in &metres[1..] {
        begin_metre(&mut changes, metre.first as f64 - zero, metre.beats);
    }
    let timing = Timing {
        first_beat,
        changes,
        ..Timing::default()
    };
    timing.try_into().ok()
}

fn begin_metre(changes: &mut Vec<TempoChange>, beat: f64, beats_per_bar: u32) {
    let mut at = changes.partition_point(|it| it.beat <= beat).max(1) - 1;
    if changes[at].beat < beat {
        changes.insert(at + 1, TempoChange::new(beat, changes[at].bpm));
        at += 1;
    }
    changes[at].beats_per_bar = Some(beats_per_bar);
}

/// Times for the corners that put the lines through the middle of the beats between them, where
/// chords of a curve would all miss on one side: least squares, by Gauss-Seidel sweeps.
fn balanced(times: &[f64], corners: &[usize]) -> Vec<f64> {
    let mut fitted: Vec<f64> = corners.iter().map(|at| times[*at]).collect();
    for this in (0..SWEEPS).flat_map(|_| 0..corners.len()) {
        let (mut pull, mut weight) = (times[corners[this]] - fitted[this], 1.0);
        for other in [this.wrapping_sub(1), this + 1] {
            let Some(&end) = corners.get(other) else {
                continue;
            };
            let between = end.min(corners[this]) + 1..end.max(corners[this]);
            for (beat, time) in between.clone().zip(&times[between]) {
                let nearness = beat.abs_diff(end) as f64 / corners[this].abs_diff(end) as f64;
                let on_line = fitted[other] + nearness * (fitted[this] - fitted[other]);
                pull += nearness * (time - on_line);
                weight += nearness * nearness;
            }
        }
        fitted[this] += pull / weight;
    }
    fitted
}

/// One beat of a length between its neighbours' is a single step partway through it.
fn merge_steps_inside_beats(knots: &mut Vec<(f64, f64)>) {
    let mut index = 0;
    while let Some(&[before, start, end, after]) = knots.get(index..index + 4) {
        let (old, new) = (period(before, start), period(end, after));
        let share = rounded((period(start, end) - new) / (old - new), 2);
        if end.0 - start.0 == 1.0 && (0.0..=1.0).contains(&share) {
            knots[index + 1] = (start.0 + share, start.1 + share * old);
            knots.remove(index + 2);
        }
        index += 1;
    }
}

fn period(from: (f64, f64), to: (f64, f64)) -> f64 {
    (to.1 - from.1) / (to.0 - from.0)
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}
