//! From the output time being heard to song time.

use std::collections::VecDeque;

/// What happens at a [`Boundary`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BoundaryKind {
    /// A loop went back.
    Wrapped {
        /// The song time of its start.
        to: f64,
    },
    /// The audio ran out.
    Ended,
}

/// A point, once it has been heard, at which the audio does not simply run on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Boundary {
    /// The song time just before it.
    pub time: f64,
    /// What it was.
    pub kind: BoundaryKind,
}

/// A straight stretch of song time, which lasts until the next.
#[derive(Debug, Clone, Copy)]
pub struct Segment {
    pub run_time: f64,
    pub song_time: f64,
    pub speed: f64,
    pub boundary: Option<BoundaryKind>,
}

impl Segment {
    fn at(&self, run_time: f64) -> f64 {
        self.song_time + (run_time - self.run_time) * self.speed
    }
}

/// One start of a song.
#[derive(Debug, Clone, Default)]
pub struct Timeline {
    /// The one being heard, and those mixed after it.
    segments: VecDeque<Segment>,
    /// Output time less run time, once the mixer has said that it runs.
    pub lag: Option<f64>,
    pub run_time: f64,
    pub song_time: f64,
    /// Whether its first sound has yet to be heard.
    pub is_waiting: bool,
    pub boundaries: VecDeque<Boundary>,
    halted_at: f64,
}

impl Timeline {
    pub fn new(song_time: f64) -> Self {
        Self {
            song_time,
            is_waiting: true,
            ..Self::default()
        }
    }

    pub fn push(&mut self, segment: Segment) {
        self.segments.push_back(segment);
    }

    pub fn halt(&mut self) {
        (self.lag, self.halted_at) = (None, self.run_time);
    }

    pub fn advance_to(&mut self, output_time: f64) {
        let Some(run_time) = self.lag.map(|lag| output_time - lag) else {
            return;
        };
        self.is_waiting &= run_time < self.halted_at;
        if self.is_waiting {
            return;
        }
        self.run_time = run_time.max(self.halted_at);
        while let Some(next) = self
            .segments
            .get(1)
            .copied()
            .filter(|next| next.run_time <= self.run_time)
        {
            let time = self
                .segments
                .pop_front()
                .map_or(next.song_time, |last| last.at(next.run_time));
            if let Some(BoundaryKind::Wrapped { to }) = next.boundary {
                self.song_time = to;
            }
            self.boundaries
                .extend(next.boundary.map(|kind| Boundary { time, kind }));
        }
        if let Some(segment) = self.segments.front() {
            // A nudge, a slower rate or a larger offset makes the song wait, and never go back.
            self.song_time = segment.at(self.run_time).max(self.song_time);
        }
    }

    /// The song time that the mixer has for an output time at the end of its work.
    pub fn mixed_time(&self, output_time: f64) -> Option<f64> {
        Some(self.segments.back()?.at(output_time - self.lag?))
    }
}
