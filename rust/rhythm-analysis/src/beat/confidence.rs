//! How likely the beats of each stretch are to be right.

use super::Fit;
use super::odds::{Odds, chance};
use super::pins::{self, Pins};
use crate::{MAX_SECONDS, Onset, Stretch, stats};

const BEATS: usize = 8;
/// A logistic regression on the testing material of `tools/beats`: the log odds of being right.
const BASE: f32 = -1.1;
const HEARD_WEIGHT: f32 = 5.8;
const RIVAL_WEIGHT: f32 = -1.1;
/// For each octave: of the sharpest change between two beats, and away from the usual tempo.
const LURCH_WEIGHT: f32 = -3.7;
const STRAY_WEIGHT: f32 = -0.8;
/// What an exact fit adds, since its beat carries through a passage that hides it.
const EXACT_BONUS: f32 = 1.2;

/// The stretches of `fit` in which something sounds.
pub fn stretches(odds: &Odds, onsets: &[Onset], pins: &Pins, fit: &Fit) -> Vec<Stretch> {
    let grid = fit.grid();
    let (Some(first), Some(last)) = (onsets.first(), onsets.last()) else {
        return Vec::new();
    };
    let [first, last] =
        [first.time, last.time].map(|time| grid.beat_at(time.clamp(0.0, MAX_SECONDS)).round());
    let times: Vec<f64> = (first as i64..=last as i64 + 1)
        .map(|it| grid.time_at(it as f64))
        .collect();
    let beats = times.len() - 1;
    let pinned =
        |time: f64| (pins.times().iter()).any(|pin| (pin - time).abs() < 1.5 * pins::REACH);
    let heard: Vec<f32> = (times[..beats].iter())
        .map(|time| chance(odds.near(*time).beat))
        .collect();
    // The most that anything between a beat and the next sounds like a beat itself.
    let mut rivals = vec![0.0; beats];
    for peak in odds.peaks(-4.0) {
        let is_between = (grid.nearest(peak.time) - peak.time).abs() > pins::REACH;
        let beat = (grid.beat_at(peak.time) - first) as usize;
        if let Some(rival) = rivals.get_mut(beat).filter(|_| is_between) {
            *rival = chance(peak.beat).max(*rival);
        }
    }
    let mean = |values: &[f32]| stats::mean(values.iter().copied());
    let lengths: Vec<f32> = (times.windows(2).map(|it| (it[1] - it[0]).log2() as f32)).collect();
    let usual = stats::quantile(lengths.iter().copied(), 0.5);
    let exactness = EXACT_BONUS * f32::from(!matches!(fit, Fit::Played(_)));
    let count = (beats / BEATS).max(1);
    let spans = (0..count).map(|index| beats * index / count..beats * (index + 1) / count);
    let stretches = spans.map(|span| {
        let changes = lengths[span.clone()]
            .windows(2)
            .map(|it| (it[1] - it[0]).abs());
        let lurch = changes.fold(0.0, stats::greater).min(0.5);
        let stray = (mean(&lengths[span.clone()]) - usual).abs().min(0.5);
        let log_odds = BASE
            + HEARD_WEIGHT * mean(&heard[span.clone()])
            + RIVAL_WEIGHT * mean(&rivals[span.clone()])
            + LURCH_WEIGHT * lurch
            + STRAY_WEIGHT * stray
            + exactness;
        let known = stats::mean(times[span.clone()].iter().map(|it| f32::from(pinned(*it))));
        Stretch {
            start: times[span.start].max(0.0),
            end: times[span.end],
            confidence: known + (1.0 - known) * chance(log_odds),
        }
    });
    let onsets_before = |time: f64| onsets.partition_point(|onset| onset.time < time);
    let sounds = |it: &Stretch| onsets_before(it.start) < onsets_before(it.end);
    stretches.filter(sounds).collect()
}
