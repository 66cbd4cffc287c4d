//! Finds how long a frame can wait before its work and still be on time.

use std::collections::VecDeque;

/// How many frames the estimates look back.
const HISTORY: usize = 64;
/// A frame that begins late moves the expected beat of frames by only this share of its lateness.
const PHASE_FOLLOWING: f64 = 0.1;
/// The share of a frame that each dropped one adds to the margin, and what is left of it a frame on.
const CAUTION_STEP: f64 = 0.125;
const CAUTION_KEPT: f64 = 0.9998;

/// What holds frames back, and to how many seconds each.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    /// A sleep, which makes up for a frame that ran a little over.
    Timer(f64),
    /// The display, which drops such a frame.
    Vsync(f64),
}

/// Learns the rhythm and the cost of frames.
#[derive(Debug, Clone, Default)]
pub struct Pacer {
    intervals: Recent,
    work: Recent,
    /// When this frame began, and when it should have.
    began: Option<f64>,
    due: f64,
    has_waited: bool,
    caution: f64,
}

impl Pacer {
    /// Notes that a frame begins.
    pub fn begin_frame(&mut self, now: f64, limit: Option<Limit>) {
        let has_waited = std::mem::take(&mut self.has_waited);
        let last = self.began.replace(now);
        let expected = std::mem::replace(&mut self.due, now);
        let Some(interval) = last.map(|last| now - last) else {
            return;
        };
        self.intervals.push(interval);
        let Some(limit) = limit else { return };
        let (Limit::Timer(period) | Limit::Vsync(period)) = limit;
        let lateness = now - (expected + period);
        if (0.0..period / 2.0).contains(&lateness) {
            self.due = now - lateness * (1.0 - PHASE_FOLLOWING);
        }
        self.caution *= CAUTION_KEPT;
        if has_waited && interval > 1.5 * period && matches!(limit, Limit::Vsync(_)) {
            self.caution += CAUTION_STEP * period;
        }
    }

    /// Notes how long a frame's work took, from the end of its wait.
    pub fn note_work(&mut self, seconds: f64) {
        self.work.push(seconds);
    }

    /// When the present frame must begin its work. There is no such time until a frame is measured.
    pub fn wait_until(&mut self, limit: Limit) -> Option<f64> {
        let (period, reserve) = match limit {
            Limit::Timer(period) => (period, self.work.quantile(0.8)? + 0.0003),
            Limit::Vsync(period) => (period, self.work.quantile(1.0)? + 0.002 + self.caution),
        };
        // A driver may ignore vsync, and then there is no idle time to use.
        let period = period.min(self.intervals.quantile(0.5)?);
        let end = self.due + period - reserve;
        self.has_waited = self.began.is_some_and(|began| end > began);
        Some(end)
    }
}

#[derive(Debug, Clone, Default)]
struct Recent(VecDeque<f64>);

impl Recent {
    fn push(&mut self, value: f64) {
        if self.0.len() == HISTORY {
            self.0.pop_front();
        }
        self.0.push_back(value);
    }

    fn quantile(&self, share: f64) -> Option<f64> {
        let place = (self.0.len().checked_sub(1)? as f64 * share).round() as usize;
        let mut values = Vec::from(self.0.clone());
        Some(*values.select_nth_unstable_by(place, f64::total_cmp).1)
    }
}
