//! The one tempo that fits a whole stretch best, found to a thousandth of a beat a minute.

use std::ops::Range;

use realfft::RealFftPlanner;

use super::envelope::frames;
use super::grid::Grid;
use super::groove::Groove;
use crate::features::ATTACK_RATE;
use crate::stats::Line;
use crate::{Onset, stats};

/// How far from the rough tempo the search goes.
const LEEWAY: f64 = 0.02;
/// The divisions of the beat whose regularity is summed.
const HARMONICS: [f64; 6] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0];
/// The lateness, in seconds, that halves an onset's say in each round of the fit.
const ROUNDS: [f64; 4] = [0.02, 0.02, 0.012, 0.012];
/// A whole tempo fits as well if it moves no beat by more than this many seconds, which is how far
/// a change of instruments moves the measured attacks.
pub const SAME_FIT: f64 = 0.003;

pub fn fit(envelope: &[f32], onsets: &[Onset], span: &Range<f64>, rough_period: f64) -> Grid {
    let mut period = search(&envelope[frames(envelope, span)], rough_period);
    let middle = f64::from(stats::mean(onsets.iter().map(|onset| onset.time as f32)));
    for scale in ROUNDS {
        let grid = Grid::steady(middle, period, span);
        let groove = Groove::learn(&grid, onsets);
        let mut line = Line::default();
        for onset in onsets {
            if let Some(lateness) = groove.lateness(&grid, onset) {
                let trust = f64::from(onset.strength) / (1.0 + (lateness / scale).powi(2));
                line.add(onset.time - middle, lateness, trust);
            }
        }
        period *= 1.0 + line.solve().1.clamp(-LEEWAY, LEEWAY);
    }
    Grid::steady(middle, period, span)
}

/// `grid` at the nearest whole tempo if the onsets cannot tell the two apart, or else as it is.
pub fn rounded(grid: Grid, onsets: &[Onset]) -> Grid {
    let (Some(first), Some(last)) = (onsets.first(), onsets.last()) else {
        return grid;
    };
    let groove = Groove::learn(&grid, onsets);
    let misses = onsets
        .iter()
        .filter_map(|onset| groove.lateness(&grid, onset));
    let scatter = stats::mean(misses.map(|miss| (miss * miss) as f32)).sqrt();
    // Two standard errors of a fitted line, at its ends.
    let doubt = 2.0 * f64::from(scatter) * (3.0 / onsets.len() as f64).sqrt();
    let whole = 60.0 / (60.0 / grid.period()).round();
    let moved = (whole / grid.period() - 1.0).abs() * (last.time - first.time) / 2.0;
    if moved > SAME_FIT.max(doubt) {
        return grid;
    }
    let anchor = grid.time_at(grid.beat_at((first.time + last.time) / 2.0).round());
    Grid::steady(anchor, whole, &grid.span())
}

/// The period near `rough_period` whose harmonics are strongest in one spectrum of the whole.
fn search(envelope: &[f32], rough_period: f64) -> f64 {
    let mean = stats::mean(envelope.iter().copied());
    let pairs = envelope.as_chunks().0.iter();
    let mut signal: Vec<f32> = pairs.map(|[a, b]| a + b - 2.0 * mean).collect();
    signal.resize((signal.len() * 2).max(4096).next_power_of_two(), 0.0);
    let bins_per_hertz = signal.len() as f64 / (ATTACK_RATE / 2.0);
    let fft = RealFftPlanner::new().plan_fft_forward(signal.len());
    let mut spectrum = fft.make_output_vec();
    (fft.process(&mut signal, &mut spectrum)).expect("the plan made the buffers");
    let strengths: Vec<f32> = spectrum.iter().map(|bin| bin.norm_sqr().sqrt()).collect();

    let centre = bins_per_hertz / rough_period;
    let step = 1.0 / 16.0;
    let steps = (centre * LEEWAY / step) as i64;
    let bins = (-steps..=steps).map(|count| centre + count as f64 * step);
    let strength = |bin: &f64| {
        HARMONICS
            .map(|k| stats::between(&strengths, bin * k))
            .iter()
            .sum()
    };
    bins_per_hertz / stats::best(bins, strength).unwrap_or(centre)
}
