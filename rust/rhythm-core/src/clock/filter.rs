//! Follows a device that asks for sound at an even pace.

use std::collections::VecDeque;

use super::{Line, Mix};
use crate::stats::median;

/// The mixes that must agree before a shift is believed. A late callback catches up sooner.
const SHIFT_VOTES: usize = 12;
const SMALLEST_SHIFT: f64 = 0.0015;
/// How uncertain the device's speed is at first; sound cards are within 0.01 %, virtual ones 0.5 %.
const FIRST_DRIFT_DEVIATION: f64 = 0.001;
/// How far the offset and the speed wander in a second, as shares of the jitter.
const OFFSET_WANDER: f64 = 0.05;
const DRIFT_WANDER: f64 = 0.01;
const LEAST_JITTER: f64 = 0.0001;
/// What the jitter is taken to be until it has been measured.
const WORST_JITTER: f64 = 0.01;
/// The mixes over which the jitter is averaged.
const JITTER_MIXES: u32 = 200;
/// A mix further than this many jitters from the line counts for less and less.
const OUTLIER: f64 = 2.5;

/// A Kalman filter on the line from system time to output time.
#[derive(Debug, Clone)]
pub struct Filter {
    pub line: Line,
    /// The mean distance of a mix from the line.
    pub jitter: f64,
    pub mixes: u32,
    residuals: VecDeque<f64>,
    offset_variance: f64,
    covariance: f64,
    drift_variance: f64,
}

impl Filter {
    pub fn through(mix: Mix) -> Self {
        Self {
            line: Line {
                system_time: mix.system_time,
                output_time: mix.output_time,
                drift: 0.0,
            },
            jitter: 0.0,
            mixes: 0,
            residuals: VecDeque::new(),
            offset_variance: WORST_JITTER.powi(2),
            covariance: 0.0,
            drift_variance: FIRST_DRIFT_DEVIATION.powi(2),
        }
    }

    /// Takes in a mix. After a gap in the sound, the line moves to it at once.
    pub fn observe(&mut self, mix: Mix, follows_gap: bool) {
        self.mixes = self.mixes.saturating_add(1);
        let jitter = self
            .jitter
            .max(LEAST_JITTER)
            .max(WORST_JITTER / f64::from(self.mixes));
        self.advance(mix.system_time, jitter);
        let residual = mix.output_time - self.line.output_time;
        if self.residuals.len() == SHIFT_VOTES {
            self.residuals.pop_front();
        }
        self.residuals.push_back(residual);

        if let Some(shift) = follows_gap
            .then_some(residual)
            .or_else(|| self.agreed_shift())
        {
            return self.shift(shift);
        }
        // A callback that the system held up says little about the device.
        let usual = OUTLIER * (jitter * jitter + self.offset_variance).sqrt();
        self.correct(residual, jitter * (residual.abs() / usual).max(1.0).powi(2));
        self.jitter +=
            (residual.abs().min(usual) - self.jitter) / f64::from(self.mixes.min(JITTER_MIXES));
    }

    /// A short underrun puts every later mix well to one side of the line, which jitter does not.
    fn agreed_shift(&self) -> Option<f64> {
        let all_beyond = |sign: f64| {
            self.residuals
                .iter()
                .all(|residual| sign * residual > SMALLEST_SHIFT)
        };
        (self.residuals.len() == SHIFT_VOTES && (all_beyond(1.0) || all_beyond(-1.0)))
            .then(|| median(self.residuals.iter().copied()))
    }

    fn advance(&mut self, system_time: f64, jitter: f64) {
        let elapsed = (system_time - self.line.system_time).max(0.0);
        self.line.output_time = self.line.at(system_time);
        self.line.system_time = system_time;
        self.offset_variance += elapsed
            * (2.0 * self.covariance
                + elapsed * self.drift_variance
                + (OFFSET_WANDER * jitter).powi(2));
        self.covariance += elapsed * self.drift_variance;
        self.drift_variance += elapsed * (DRIFT_WANDER * jitter).powi(2);
    }

    fn correct(&mut self, residual: f64, jitter: f64) {
        let total = self.offset_variance + jitter * jitter;
        let (offset_gain, drift_gain) = (self.offset_variance / total, self.covariance / total);
        self.line.output_time += offset_gain * residual;
        self.line.drift += drift_gain * residual;
        self.drift_variance -= drift_gain * self.covariance;
        self.covariance *= 1.0 - offset_gain;
        self.offset_variance *= 1.0 - offset_gain;
    }

    /// Moves the line and forgets how sure it was of its place, but not its speed.
    fn shift(&mut self, by: f64) {
        self.line.output_time += by;
        self.offset_variance = WORST_JITTER.powi(2);
        self.covariance = 0.0;
        self.residuals.clear();
    }
}
