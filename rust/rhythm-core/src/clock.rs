//! Estimates how far an audio device has got, at any moment, from the times at which it mixed.
//!
//! *System time* is the caller's monotonic clock. *Output time* counts the seconds of audio handed
//! to the device. The two run at slightly different speeds, mixes are dated with a jitter of up to
//! a whole buffer, and a stall loses output time for good.
//!
//! The line from one to the other comes from `filter`, or from `bursts` if the device asks for
//! several buffers at once.

mod bursts;
mod filter;
mod latency;

use bursts::Bursts;
use filter::Filter;
use latency::Latency;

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
/// Jumps within this many mixes of the first are the clock finding the device, not a fault.
const SETTLING_MIXES: u32 = 16;

/// Output time as a function of system time.
#[derive(Debug, Clone, Copy)]
struct Line {
    system_time: f64,
    output_time: f64,
    /// Output seconds gained in a system second.
    drift: f64,
}

impl Line {
    fn at(&self, system_time: f64) -> f64 {
        self.output_time + (system_time - self.system_time) * (1.0 + self.drift)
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
    /// Bursts place the clock only roughly at first. Spreading this much still never halts it.
    const LARGEST_IN_BURSTS: f64 = 0.1;
    /// The seconds in which a change shrinks to 1/e.
    const DECAY: f64 = 0.15;

    fn left_at(&self, system_time: f64) -> f64 {
        self.left * (-(system_time - self.system_time).max(0.0) / Self::DECAY).exp()
    }

    /// Whether the change was small enough to spread.
    fn spread(&mut self, change: f64, system_time: f64, largest: f64) -> bool {
        let left = self.left_at(system_time) + change;
        let is_small = left.abs() <= largest;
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
    filter: Option<Filter>,
    bursts: Bursts,
    latency: Latency,
    slew: Slew,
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
        let was_settled = self
            .filter
            .as_ref()
            .is_some_and(|filter| filter.mixes >= SETTLING_MIXES);
        self.fit(mix);
        if let Some(reading) = mix.latency.filter(|reading| reading.is_finite()) {
            self.latency.observe(reading.max(0.0));
        }
        let largest = match self.bursts.is_bursting() {
            true => Slew::LARGEST_IN_BURSTS,
            false => Slew::LARGEST,
        };
        if let (Some(before), Some(after)) = (before, self.estimate(mix.system_time))
            && !self.slew.spread(after - before, mix.system_time, largest)
            && was_settled
        {
            self.resyncs += 1;
        }
    }

    fn fit(&mut self, mix: Mix) {
        let is_in_burst = self.bursts.extend(mix);
        // Only the first callback of a burst comes when the device needs it. On other devices two
        // come together when the first was held up, and the second is the better.
        if is_in_burst && self.bursts.is_bursting() {
            return;
        }
        // No buffer covers a gap this long.
        let longest = self.latency.value.max(self.stall_grace());
        let is_far = |line: Line| (mix.output_time - line.at(mix.system_time)).abs() > longest;
        let follows_gap = self.line().is_some_and(is_far);
        if follows_gap {
            self.latency.restart();
        }
        if !is_in_burst {
            self.bursts.begin(mix, follows_gap);
        }
        match &mut self.filter {
            Some(filter) => filter.observe(mix, follows_gap),
            None => self.filter = Some(Filter::through(mix)),
        }
    }

    fn line(&self) -> Option<Line> {
        self.bursts.line().or(Some(self.filter.as_ref()?.line))
    }

    fn estimate(&self, system_time: f64) -> Option<f64> {
        Some(self.line()?.at(system_time) - self.latency.value)
    }

    fn stall_grace(&self) -> f64 {
        STALL_GRACE + self.bursts.unevenness()
    }

    /// The output time heard at `system_time`, given the end of all that is mixed so far.
    /// There is none before the first mix.
    pub fn heard(&mut self, system_time: f64, mixed_until: f64) -> Option<f64> {
        let estimate = self.estimate(system_time)? - self.slew.left_at(system_time);
        let ceiling = mixed_until + (self.stall_grace() - self.latency.value).max(0.0);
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
            jitter: self.filter.as_ref().map_or(0.0, |filter| filter.jitter),
            drift: self.line().map_or(0.0, |line| line.drift),
            latency: self.latency.value,
            resyncs: self.resyncs,
        }
    }
}
