//! Estimates how far an audio device has got, at any moment, from the times at which it mixed.
//!
//! *System time* is the caller's monotonic clock. *Output time* counts the seconds of audio handed
//! to the device. The two run at slightly different speeds, mixes are dated with a jitter of up to
//! a whole buffer, and a stall loses output time for good.

use std::collections::VecDeque;

use crate::stats::median;

/// One callback of the audio driver.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mix {
    /// When it began.
    pub system_time: f64,
    /// The output time of its first frame.
    pub output_time: f64,
    /// How long the driver said that frame would take to sound, if it was asked.
    pub latency: Option<f64>,
}

/// How long past the end of all that was mixed the clock runs before it calls the device stalled.
const STALL_GRACE: f64 = 0.06;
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
/// Jumps within this many mixes of the first are the clock finding the device, not a fault.
const SETTLING_MIXES: u32 = 16;

/// A Kalman filter on the line from system time to output time.
#[derive(Debug, Clone)]
struct Line {
    system_time: f64,
    output_time: f64,
    /// Output seconds gained in a system second.
    drift: f64,
    offset_variance: f64,
    covariance: f64,
    drift_variance: f64,
}

impl Line {
    fn through(mix: Mix) -> Self {
        Self {
            system_time: mix.system_time,
            output_time: mix.output_time,
            drift: 0.0,
            offset_variance: WORST_JITTER.powi(2),
            covariance: 0.0,
            drift_variance: FIRST_DRIFT_DEVIATION.powi(2),
        }
    }

    fn at(&self, system_time: f64) -> f64 {
        self.output_time + (system_time - self.system_time) * (1.0 + self.drift)
    }

    fn advance(&mut self, system_time: f64, jitter: f64) {
        let elapsed = (system_time - self.system_time).max(0.0);
        self.output_time = self.at(system_time);
        self.system_time = system_time;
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
        self.output_time += offset_gain * residual;
        self.drift += drift_gain * residual;
        self.drift_variance -= drift_gain * self.covariance;
        self.covariance *= 1.0 - offset_gain;
        self.offset_variance *= 1.0 - offset_gain;
    }

    /// Moves the line and forgets how sure it was of its place, but not its speed.
    fn shift(&mut self, by: f64) {
        self.output_time += by;
        self.offset_variance = WORST_JITTER.powi(2);
        self.covariance = 0.0;
    }
}

/// The driver's latency, which is noisy and so is changed only when it has clearly moved.
#[derive(Debug, Clone, Default)]
struct Latency {
    readings: VecDeque<f64>,
    value: f64,
    /// How many readings the value has followed since it last moved.
    followed: usize,
    before_gap: f64,
}

impl Latency {
    const READINGS: usize = 15;
    const SMALLEST_CHANGE: f64 = 0.004;

    fn observe(&mut self, reading: f64) {
        if self.readings.len() == Self::READINGS {
            self.readings.pop_front();
        }
        self.readings.push_back(reading);
        let middle = median(self.readings.iter().copied());
        // PulseAudio reads too low for a while after a gap, and a clock that ran ahead must wait.
        if self.readings.len() <= Self::READINGS / 2 && middle < self.before_gap {
            return;
        }
        if (middle - self.value).abs() > Self::SMALLEST_CHANGE {
            self.followed = 0;
        }
        if self.followed < Self::READINGS {
            self.followed += 1;
            self.value = self.mean_near(middle).unwrap_or(middle);
        }
    }

    /// Steadier than the median itself, and as blind to outliers.
    fn mean_near(&self, middle: f64) -> Option<f64> {
        let is_near = |reading: &&f64| (*reading - middle).abs() < Self::SMALLEST_CHANGE / 2.0;
        let near = self.readings.iter().filter(is_near);
        let count = near.clone().count();
        (count > 0).then(|| near.sum::<f64>() / count as f64)
    }

    /// After a gap the device may be another one.
    fn restart(&mut self) {
        self.readings.clear();
        self.followed = 0;
        self.before_gap = self.value;
    }
}

/// The part of the estimate's recent changes that the clock has yet to show.
#[derive(Debug, Clone, Default)]
struct Slew {
    system_time: f64,
    left: f64,
}

impl Slew {
    /// A larger change is made at once: spreading it would misjudge more notes than a jump does.
    const LARGEST: f64 = 0.012;
    /// The seconds in which a change shrinks to 1/e.
    const DECAY: f64 = 0.15;

    fn left_at(&self, system_time: f64) -> f64 {
        self.left * (-(system_time - self.system_time).max(0.0) / Self::DECAY).exp()
    }

    /// Whether the change was small enough to spread.
    fn spread(&mut self, change: f64, system_time: f64) -> bool {
        let left = self.left_at(system_time) + change;
        let is_small = left.abs() <= Self::LARGEST;
        self.left = if is_small { left } else { 0.0 };
        self.system_time = system_time;
        is_small
    }
}

/// How the device is behaving.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Health {
    /// The mean distance of a mix from the clock's line, in seconds.
    pub jitter: f64,
    /// How much faster than the system clock the device runs, as a share.
    pub drift: f64,
    /// The latency that the driver reports, in seconds.
    pub latency: f64,
    /// How often the clock has had to jump or wait to meet the audio.
    pub resyncs: u32,
}

/// The output time being heard, smooth and never falling.
#[derive(Debug, Clone, Default)]
pub struct DeviceClock {
    line: Option<Line>,
    latency: Latency,
    slew: Slew,
    residuals: VecDeque<f64>,
    jitter: f64,
    mixes: u32,
    resyncs: u32,
    last_heard: Option<f64>,
    stalled: bool,
}

impl DeviceClock {
    /// Takes in a mix. They must come in order.
    pub fn observe(&mut self, mix: Mix) {
        if !(mix.system_time + mix.output_time).is_finite() {
            return;
        }
        let before = self.estimate(mix.system_time);
        let was_settled = self.mixes >= SETTLING_MIXES;
        self.line = Some(match self.line.take() {
            Some(line) => self.fit(line, mix),
            None => Line::through(mix),
        });
        if let Some(reading) = mix.latency.filter(|reading| reading.is_finite()) {
            self.latency.observe(reading.max(0.0));
        }
        if let (Some(before), Some(after)) = (before, self.estimate(mix.system_time))
            && !self.slew.spread(after - before, mix.system_time)
            && was_settled
        {
            self.resyncs += 1;
        }
    }

    fn estimate(&self, system_time: f64) -> Option<f64> {
        Some(self.line.as_ref()?.at(system_time) - self.latency.value)
    }

    fn fit(&mut self, mut line: Line, mix: Mix) -> Line {
        self.mixes = self.mixes.saturating_add(1);
        let jitter = self
            .jitter
            .max(LEAST_JITTER)
            .max(WORST_JITTER / f64::from(self.mixes));
        line.advance(mix.system_time, jitter);
        let residual = mix.output_time - line.output_time;
        if self.residuals.len() == SHIFT_VOTES {
            self.residuals.pop_front();
        }
        self.residuals.push_back(residual);

        // No buffer covers a gap this long.
        let shift = if residual.abs() > self.latency.value.max(STALL_GRACE) {
            self.latency.restart();
            Some(residual)
        } else {
            self.agreed_shift()
        };
        if let Some(shift) = shift {
            line.shift(shift);
            self.residuals.clear();
            return line;
        }
        // A callback that the system held up says little about the device.
        let usual = OUTLIER * (jitter * jitter + line.offset_variance).sqrt();
        line.correct(residual, jitter * (residual.abs() / usual).max(1.0).powi(2));
        self.jitter +=
            (residual.abs().min(usual) - self.jitter) / f64::from(self.mixes.min(JITTER_MIXES));
        line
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

    /// The output time heard at `system_time`, given the end of all that is mixed so far.
    /// There is none before the first mix.
    pub fn heard(&mut self, system_time: f64, mixed_until: f64) -> Option<f64> {
        let estimate = self.estimate(system_time)? - self.slew.left_at(system_time);
        let ceiling = mixed_until + (STALL_GRACE - self.latency.value).max(0.0);
        self.stalled = estimate > ceiling;
        let heard = estimate
            .min(ceiling)
            .max(self.last_heard.unwrap_or(f64::MIN));
        self.last_heard = Some(heard);
        Some(heard)
    }

    /// Whether the device had run out of audio at the last reading.
    pub fn is_stalled(&self) -> bool {
        self.stalled
    }

    /// How the device is behaving.
    pub fn health(&self) -> Health {
        Health {
            jitter: self.jitter,
            drift: self.line.as_ref().map_or(0.0, |line| line.drift),
            latency: self.latency.value,
            resyncs: self.resyncs,
        }
    }
}
