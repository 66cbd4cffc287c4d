//! Dating input that carries no time of its own. All times are seconds on the system's clock.
//!
//! An input happened somewhere between the poll that found it and the poll before, so the middle
//! of that gap is right on average. [`Pacer`] makes the gaps short, by finding a frame's idle time.

mod pacer;

pub use pacer::{Limit, Pacer};

/// After a longer gap the game was frozen or suspended, and nobody went on playing.
const LONGEST_GAP: f64 = 1.0;

/// How often a device is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// At each poll, as keys, the mouse and touches are.
    EveryPoll,
    /// Only by the engine's own poll, as gamepads are on most systems.
    OnceAFrame,
}

/// The time between two polls.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Gap {
    /// All input before this had been delivered by the earlier poll.
    pub from: f64,
    /// When the later poll began.
    pub to: f64,
}

impl Gap {
    /// The best guess at when an input that the later poll delivered happened.
    pub fn middle(self) -> f64 {
        self.from.midpoint(self.to)
    }

    fn until(self, now: f64) -> Self {
        Self {
            from: self.to.max(now - LONGEST_GAP),
            to: now,
        }
    }
}

/// When input was last asked for.
#[derive(Debug, Clone, Default)]
pub struct Polls {
    frame: Gap,
    latest: Gap,
}

impl Polls {
    /// Polls of which the first is now.
    pub fn since(now: f64) -> Self {
        let gap = Gap { from: now, to: now };
        Self {
            frame: gap,
            latest: gap,
        }
    }

    /// Notes the engine's own poll, with which each frame begins.
    pub fn begin_frame(&mut self, now: f64) {
        self.frame = self.frame.until(now);
        self.poll(now);
    }

    /// Notes a poll between frames.
    pub fn poll(&mut self, now: f64) {
        self.latest = self.latest.until(now);
    }

    /// The gap that ended with the last poll of a device.
    pub fn gap(&self, reading: Reading) -> Gap {
        match reading {
            Reading::EveryPoll => self.latest,
            Reading::OnceAFrame => self.frame,
        }
    }
}
