//! Beats that a person has tapped or pinned, which a fit must keep to.

use std::collections::BTreeSet;
use std::ops::Range;

use super::decode::{PERIODS, UNHEARD};
use super::grid::Grid;
use super::odds::{Moment, Odds};
use crate::stats;

/// A tap may be this many seconds from the beat that it means.
pub const REACH: f64 = 0.07;
/// Log odds that nothing which is heard can outweigh.
const CERTAIN: f32 = 100.0;
/// So many pins in a row tell the tempo.
const FEWEST_TAPS: usize = 3;
/// Beats whose lengths are within this many octaves belong to one passage.
const ALIKE: f64 = 0.3;

#[derive(Default)]
pub struct Pins {
    /// In order, and at least a beat's shortest length apart.
    times: Vec<f64>,
    bar_lines: Vec<f64>,
    runs: Vec<Run>,
}

/// Pins on one beat after another.
struct Run {
    taps: Range<f64>,
    period: f64,
    /// The part of the song that was counted as it was under the taps, and so is as wrong.
    passage: Range<f64>,
}

impl Pins {
    /// `detected` is the beats that the pins are to mend.
    pub fn new(beats: &[f64], bar_lines: &[f64], detected: Option<&Grid>) -> Self {
        let mut times = [beats, bar_lines].concat();
        times.sort_by(f64::total_cmp);
        times.dedup_by(|later, earlier| *later - *earlier < PERIODS.start + 0.01);
        let runs = times.chunk_by(|a, b| b - a < PERIODS.end);
        let runs = runs.filter(|run| run.len() >= FEWEST_TAPS).map(|run| {
            let gaps = run.windows(2).map(|pair| (pair[1] - pair[0]) as f32);
            let taps = run[0]..run[run.len() - 1];
            Run {
                period: stats::quantile(gaps, 0.4).into(),
                passage: detected.map_or(f64::MIN..f64::MAX, |grid| passage(grid, &taps)),
                taps,
            }
        });
        Self {
            runs: runs.collect(),
            bar_lines: bar_lines.to_vec(),
            times,
        }
    }

    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// The places in `grid` of the beats that begin bars, in order.
    pub fn bar_lines(&self, grid: &Grid) -> Vec<i64> {
        let place = |time: &f64| grid.beat_at(*time).round() as i64;
        let places: BTreeSet<i64> = self.bar_lines.iter().map(place).collect();
        places.into_iter().collect()
    }

    /// Whether `grid` has a beat at each pin, and the tempo of each run of taps.
    pub fn suit(&self, grid: &Grid) -> bool {
        let is_met = |pin: &f64| (grid.nearest(*pin) - pin).abs() < REACH;
        let has_tempo = |run: &Run| {
            let beats = grid.beat_at(run.taps.start + run.period) - grid.beat_at(run.taps.start);
            beats.log2().abs() < ALIKE
        };
        self.times.iter().all(is_met) && self.runs.iter().all(has_tempo)
    }

    /// Whether `moment` is one that [`among`](Self::among) pinned.
    pub fn holds(moment: &Moment) -> bool {
        moment.beat == CERTAIN
    }

    /// The length of a beat at `time`, if taps speak for it.
    pub fn period_at(&self, time: f64) -> Option<f32> {
        let runs = self.runs.iter().filter(|run| run.passage.contains(&time));
        let nearness = |run: &&Run| -(time - time.clamp(run.taps.start, run.taps.end)).abs() as f32;
        stats::best(runs, nearness).map(|run| run.period as f32)
    }

    /// `moments` with a certain beat at each pin, or on the sound beside it.
    pub fn among(&self, mut moments: Vec<Moment>, odds: &Odds) -> Vec<Moment> {
        let mut last = f64::MIN;
        for &pin in &self.times {
            let place = |time: f64| moments.partition_point(|it| it.time < time);
            let earliest = (pin - REACH).max(last + PERIODS.start + 0.005);
            let near = place(earliest)..place(earliest.max(pin + REACH));
            let sounds = moments[near].iter().filter(|it| it.beat > UNHEARD + 1.0);
            let sound = stats::best(sounds, |it| it.beat - (20.0 * (it.time - pin).abs()) as f32);
            let mut pinned = odds.near(sound.map_or(pin.max(earliest), |it| it.time));
            (pinned.beat, last) = (CERTAIN, pinned.time);
            let replaced = place(last - REACH)..place(last + REACH);
            moments.splice(replaced, [pinned]);
        }
        moments
    }
}

/// The time around `taps` through which the beats of `grid` keep about the same length.
fn passage(grid: &Grid, taps: &Range<f64>) -> Range<f64> {
    let period = |beat: f64| (grid.time_at(beat + 4.0) - grid.time_at(beat - 4.0)) / 8.0;
    let here = period(grid.beat_at((taps.start + taps.end) / 2.0));
    let differs = |beat: &usize| (period(*beat as f64) / here).log2().abs() > ALIKE;
    let [first, last] = [taps.start, taps.end].map(|time| grid.beat_at(time) as usize);
    let start = (0..first)
        .rfind(differs)
        .map_or(f64::MIN, |it| grid.time_at(it as f64));
    let end = (last + 1..grid.times().len()).find(differs);
    start..end.map_or(f64::MAX, |it| grid.time_at(it as f64))
}
