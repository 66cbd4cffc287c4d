//! Plays a song, and knows which moment of it is being heard.
//!
//! The game holds a [`Transport`] and the audio thread a [`Mixer`]; lock-free queues join them.
//! Three kinds of time meet here:
//!
//! - *Output time* counts the seconds handed to the device, song or no song.
//! - *Run time* counts those of them in which the song has run since it was started. A pause only
//!   moves run time against output time, so what was mixed and not yet heard keeps its meaning.
//! - *Song time* is a piecewise straight function of run time, bent by the rate and cut by jumps.

mod deck;
mod follower;
mod link;
mod mixer;
mod playhead;
mod preloads;
mod sounds;
mod stems;
mod stretch;
mod timeline;
mod transport;
mod voices;

use std::ops::RangeInclusive;

pub use follower::Follower;
pub use mixer::Mixer;
pub use sounds::Samples;
pub use stems::{Fader, OpenStems, Stems};
pub use timeline::{Boundary, BoundaryKind, Cut};
pub use transport::{State, Transport};
pub use voices::MOST_VOICES;

/// The speeds at which a song can play.
pub const RATE_RANGE: RangeInclusive<f64> = 0.05..=8.0;
/// Those at which it can keep its pitch.
const KEPT_PITCH_RANGE: RangeInclusive<f64> = 0.05..=4.0;

/// A left and a right sample.
pub type Frame = [f32; 2];

/// A song that has been opened at some time, as the audio thread pulls it.
pub trait Song: Send + 'static {
    /// Adds its next frames to `out`, and returns how many. Fewer than asked means that it ended.
    /// Its speed must be exactly `rate`, since the clock counts on that.
    fn mix(&mut self, out: &mut [Frame], rate: f64) -> usize;
}

/// Where songs come from. Opening one allocates and may decode, so the mixer never does.
pub trait Source: Clone + Send + 'static {
    /// What it opens.
    type Song: Song;

    /// The song from `time` on, which is 0 or more. None if it has ended by then.
    fn open(&self, time: f64) -> Option<Self::Song>;

    /// Whether opening can take longer than a frame.
    fn is_slow_to_open(&self) -> bool {
        false
    }
}
