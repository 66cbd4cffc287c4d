//! Joins the core's mixer to Godot's audio server and streams.

mod clips;
mod playback;
mod song;
mod sounds;
mod tap;

pub use clips::Clips;
pub use playback::read_ahead;
pub use song::{Music, SongSource, check_playable};
pub use sounds::{SoundCache, sound_supply};
pub use tap::{Tap, wait_for_last_mix};

use godot::classes::Time;

/// The clock by which mixes and inputs are dated. Rust's own runs at another speed on Linux.
pub fn system_time(time: &Time) -> f64 {
    time.get_ticks_usec() as f64 / 1e6
}
