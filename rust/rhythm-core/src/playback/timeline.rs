//! From the output time being heard to song time.

use std::collections::VecDeque;

/// What the song did, apart from running on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TurnKind {
    /// A loop went back.
    Wrapped {
        /// The song time of its start.
        to: f64,
    },
    /// The audio ran out.
    Ended,
}

/// A turn that has been heard.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Turn {
    /// The song time just before it.
    pub time: f64,
    /// What it was.
    pub kind: TurnKind,
}

/// A straight stretch of song time, which lasts until the next.
#[derive(Debug, Clone, Copy)]
pub struct Segment {
    pub run_time: f64,
    pub song_time: f64,
    pub speed: f64,
    pub turn: Option<TurnKind>,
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
    pub turns: VecDeque<Turn>,
    halted_at: f64,
    /// Song time stands still rather than go back, when it has been nudged.
    least_song_time: f64,
}

impl Timeline {
    pub fn new(song_time: f64) -> Self {
        Self {
            song_time,
            least_song_time: song_time,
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

    pub fn hear(&mut self, output_time: f64) {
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
            self.least_song_time = match next.turn {
                Some(TurnKind::Wrapped { to }) => to,
                _ if next.song_time < time => time,
                _ => self.least_song_time,
            };
            self.turns.extend(next.turn.map(|kind| Turn { time, kind }));
        }
        if let Some(segment) = self.segments.front() {
            self.song_time = segment.at(self.run_time).max(self.least_song_time);
        }
    }

    /// The song time that the mixer has for an output time at the end of its work.
    pub fn mixed_time(&self, output_time: f64) -> Option<f64> {
        Some(self.segments.back()?.at(output_time - self.lag?))
    }
}
