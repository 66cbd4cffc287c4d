//! Estimates how far an audio device has got, at any moment, from the times at which it mixed.
//!
//! *System time* is the caller's monotonic clock. *Output time* counts the seconds of audio handed
//! to the device. The two run at slightly different speeds, mixes are dated with a jitter of up to
//! a whole buffer, and a stall loses output time for good.

use std::collections::VecDeque;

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
    fn shift(&mut self, by: f64, jitter: f64) {
        self.output_time += by;
        self.offset_variance = jitter * jitter;
        self.covariance = 0.0;
    }
}

/// The driver's latency, which is noisy and so is changed only when it has clearly moved.
#[derive(Debug, Clone, Default)]
struct Latency {
    readings: VecDeque<f64>,
    value: f64,
}

impl Latency {
    const READINGS: usize = 15;
    const SMALLEST_CHANGE: f64 = 0.004;

    fn observe(&mut self, reading: f64) {
        let settled = self.readings.len() == Self::READINGS;
        if settled {
            self.readings.pop_front();
        }
        self.readings.push_back(reading);
        let middle = median(self.readings.iter().copied());
        if !settled || (middle - self.value).abs() > Self::SMALLEST_CHANGE {
            self.value = middle;
        }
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
        match self.line.take() {
            Some(line) => self.line = Some(self.fit(line, mix)),
            None => {
                self.line = Some(Line {
                    system_time: mix.system_time,
                    output_time: mix.output_time,
                    drift: 0.0,
                    offset_variance: 1e-4,
                    covariance: 0.0,
                    drift_variance: FIRST_DRIFT_DEVIATION.powi(2),
                });
            }
        }
        if let Some(reading) = mix.latency.filter(|reading| reading.is_finite()) {
            self.latency.observe(reading);
        }
    }

    fn fit(&mut self, mut line: Line, mix: Mix) -> Line {
        // Until it has been measured, the jitter is taken to be as bad as any driver's.
        let jitter = self
            .jitter
            .max(LEAST_JITTER)
            .max(0.01 / f64::from(self.mixes + 1));
        line.advance(mix.system_time, jitter);
        let residual = mix.output_time - line.output_time;
        if self.residuals.len() == SHIFT_VOTES {
            self.residuals.pop_front();
        }
        self.residuals.push_back(residual);

        let shift = if residual.abs() > self.latency.value.max(STALL_GRACE) {
            // No buffer covers such a gap, and the device may be another one now.
            self.latency.readings.clear();
            Some(residual)
        } else {
            self.agreed_shift()
        };
        if let Some(shift) = shift {
            line.shift(shift, jitter);
            self.residuals.clear();
            self.resyncs += 1;
            return line;
        }
        // A callback that the system held up says little about the device.
        let clipped = residual.clamp(-3.0 * jitter, 3.0 * jitter);
        line.correct(clipped, jitter);
        self.mixes = self.mixes.saturating_add(1);
        self.jitter += (clipped.abs() - self.jitter) / f64::from(self.mixes.min(200));
        line
    }

    fn agreed_shift(&self) -> Option<f64> {
        let least = SMALLEST_SHIFT.max(2.0 * self.jitter);
        let all_beyond = |sign: f64| {
            self.residuals
                .iter()
                .all(|residual| sign * residual > least)
        };
        (self.residuals.len() == SHIFT_VOTES && (all_beyond(1.0) || all_beyond(-1.0)))
            .then(|| median(self.residuals.iter().copied()))
    }

    /// The output time heard at `system_time`, given the end of all that is mixed so far.
    /// There is none before the first mix.
    pub fn heard(&mut self, system_time: f64, mixed_until: f64) -> Option<f64> {
        let latency = self.latency.value;
        let estimate = self.line.as_ref()?.at(system_time) - latency;
        let ceiling = mixed_until + (STALL_GRACE - latency).max(0.0);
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

/// The middle value; 0 of none.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut sorted: Vec<f64> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    match sorted.len() {
        0 => 0.0,
        count => f64::midpoint(sorted[(count - 1) / 2], sorted[count / 2]),
    }
}
