//! A song as the mixer plays it: like a tape, or stretched so that it keeps its pitch.

use super::stretch::{Stretch, Stretched};
use super::{Frame, Song, Source};

pub enum Deck<S> {
    Tape(S),
    Stretched(Box<Stretched<S>>),
}

impl<S: Song> Deck<S> {
    pub fn open(
        source: &impl Source<Song = S>,
        time: f64,
        stretch: Option<Stretch>,
    ) -> Option<Self> {
        let time = time.max(0.0);
        Some(match stretch {
            Some(stretch) => Self::Stretched(Box::new(Stretched::open(source, time, stretch)?)),
            None => Self::Tape(source.open(time)?),
        })
    }

    /// Asks for a rate. Gives the speed of the next frames, and how many of `length` have it.
    pub fn pace(&mut self, rate: f64, length: usize) -> (f64, usize) {
        match self {
            Self::Tape(_) => (rate, length),
            Self::Stretched(song) => song.pace(rate, length),
        }
    }

    /// As [`Song::mix`].
    pub fn mix(&mut self, out: &mut [Frame], rate: f64) -> usize {
        match self {
            Self::Tape(song) => song.mix(out, rate),
            Self::Stretched(song) => song.mix(out),
        }
    }

    /// Follows `last` at a cut. Tapes are spliced to the sample, and need nothing.
    pub fn take_over_from(&mut self, last: &mut Self) {
        if let (Self::Stretched(next), Self::Stretched(last)) = (self, last) {
            next.fade_from(last);
        }
    }
}
