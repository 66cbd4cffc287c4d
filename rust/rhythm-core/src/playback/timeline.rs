//! From the output time being heard to song time.

use std::collections::VecDeque;

use crate::chart::is_at_or_after;

/// A point at which the song goes on from another. A loop is the cut that repeats.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cut {
    /// The song time at which it comes.
    pub at: f64,
    /// The song time from which the song goes on.
    pub to: f64,
    /// Whether it is a loop's, and not a jump.
    pub repeats: bool,
}

impl Cut {
    /// Whether it lands past the end of a loop, and so ends that.
    pub(super) fn leaves(self, looped: Self) -> bool {
        is_at_or_after(self.to, looped.at)
    }
}

/// What happens at a [`Boundary`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BoundaryKind {
    /// The song jumped, or a loop went back.
    Cut(Cut),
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
    /// Set as the mixer reports a cut.
    pub has_new_cut: bool,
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
        self.has_new_cut |= matches!(segment.boundary, Some(BoundaryKind::Cut(_)));
        self.segments.push_back(segment);
    }

    /// Whether a cut has been mixed and not yet taken.
    pub fn has_cut_under_way(&self) -> bool {
        let unheard = self.segments.iter().skip(1).filter_map(|it| it.boundary);
        let mut kinds = unheard.chain(self.boundaries.iter().map(|it| it.kind));
        kinds.any(|kind| matches!(kind, BoundaryKind::Cut(_)))
    }

    /// The song time that the mixer has come to, whether it runs or waits.
    pub fn reached(&self, mixed_until: f64) -> f64 {
        let last = self.segments.back().map(|segment| segment.song_time);
        let times = last.into_iter().chain(self.mixed_time(mixed_until));
        times.fold(self.song_time, f64::max)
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
            let mut time = self
                .segments
                .pop_front()
                .map_or(next.song_time, |last| last.at(next.run_time));
            if let Some(BoundaryKind::Cut(cut)) = next.boundary {
                self.song_time = cut.to;
                if !cut.repeats {
                    // The nearest frame may lie past a note that is on the jump's own beat.
                    time = time.min(cut.at);
                }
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
