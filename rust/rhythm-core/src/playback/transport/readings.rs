//! What is being heard.

use super::{State, Transport};
use crate::clock::Health;
use crate::playback::link::Report;
use crate::playback::{Boundary, BoundaryKind, Source};

impl<F: Source> Transport<F> {
    /// Takes in the mixer's reports, and works out what is heard at `system_time`.
    pub fn read_clock(&mut self, system_time: f64) {
        let mixed_until = self.mixed_until();
        self.take_reports();
        if let Some(heard) = self.clock.heard(system_time, mixed_until) {
            self.heard = heard - self.offset;
            self.timeline.advance_to(self.heard);
        }
    }

    pub(super) fn take_reports(&mut self) {
        let Some(link) = &mut self.link else { return };
        while let Ok(mix) = link.mixes.pop() {
            self.clock.observe(mix);
        }
        while let Ok(report) = link.reports.pop() {
            match report {
                Report::Running { epoch, lag } if epoch == self.epoch => {
                    self.timeline.lag = Some(lag)
                }
                Report::Segment { take, segment } if take == self.take => {
                    self.timeline.push(segment);
                    self.is_nudging = false;
                }
                _ => {}
            }
        }
    }

    /// Whether song time passes.
    pub fn state(&self) -> State {
        self.state
    }

    /// The moment of the song that is being heard.
    pub fn song_time(&self) -> f64 {
        self.timeline.song_time
    }

    /// The song time as it would be without the cuts that have not been taken yet.
    pub fn unwrapped_time(&self) -> f64 {
        self.timeline
            .boundaries
            .iter()
            .fold(self.song_time(), |time, boundary| match boundary.kind {
                BoundaryKind::Cut(cut) => time + boundary.time - cut.to,
                BoundaryKind::Ended => time,
            })
    }

    /// Whether the sound of the song time has yet to arrive, as just after a start.
    pub fn is_waiting(&self) -> bool {
        self.timeline.is_waiting
    }

    /// The real seconds left before a resumed song goes on.
    pub fn count_in(&self) -> f64 {
        (self.count_in_until - self.heard).max(0.0)
    }

    /// The oldest boundary that has been heard and not taken.
    pub fn next_boundary(&self) -> Option<Boundary> {
        self.timeline.boundaries.front().copied()
    }

    /// How many boundaries have been heard and not taken.
    pub fn boundary_count(&self) -> usize {
        self.timeline.boundaries.len()
    }

    /// Reports the end of audio that something else plays.
    pub fn add_end(&mut self, time: f64) {
        self.timeline.boundaries.push_back(Boundary {
            time,
            kind: BoundaryKind::Ended,
        });
    }

    /// Whether the device has stopped asking for sound.
    pub fn is_stalled(&self) -> bool {
        self.clock.is_stalled()
    }

    /// How the device is behaving.
    pub fn health(&self) -> Health {
        self.clock.health()
    }

    /// The output time at the end of what has been mixed.
    pub fn mixed_until(&self) -> f64 {
        self.link
            .as_ref()
            .map_or(0.0, |link| link.mixed_until.get())
    }

    /// The song time at [`mixed_until`](Self::mixed_until), if it is running and settled.
    pub fn mixed_time(&self, mixed_until: f64) -> Option<f64> {
        self.timeline
            .mixed_time(mixed_until)
            .filter(|_| !self.is_nudging)
    }
}
