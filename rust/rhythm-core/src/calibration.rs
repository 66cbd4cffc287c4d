//! Turns a player's taps into the two offsets.
//!
//! *Lateness* is how many real seconds a tap trails its target, as if both offsets were 0.

mod store;
mod taps;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Invalid;
use crate::stats::median;

pub use store::Store;
pub use taps::{Mode, TapTest, click_tempo};

/// The seconds between clicks: long enough to tell a slow Bluetooth link from an early tap.
pub const CLICK_PERIOD: f64 = 1.0;
/// The values that either offset may have.
pub const OFFSET_RANGE: RangeInclusive<f64> = -2.0..=2.0;

/// A tap earlier than this is taken to trail the click before.
const EARLIEST_TAP: f64 = -0.15;
const LATENESS_RANGE: RangeInclusive<f64> = -1.0..=1.0;
/// A tap this many median deviations from the median, about three standard ones, is a slip.
const SLIP_DEVIATIONS: f64 = 4.5;
/// A tap this near the median is never a slip, however even the rest are.
const SMALLEST_SLIP: f64 = 0.03;
/// Beginners spread by about 40 ms; tapping blindly at eighth notes at 120 BPM gives 72 ms.
const WIDEST_SPREAD: f64 = 0.055;
const FEWEST_BIAS_ERRORS: usize = 20;
const SMALLEST_BIAS: f64 = 0.005;

/// The lateness of a tap made `time` after the first click. There is none before that click.
pub fn lateness_to_clicks(time: f64) -> Option<f64> {
    (time >= EARLIEST_TAP).then(|| (time - EARLIEST_TAP) % CLICK_PERIOD + EARLIEST_TAP)
}

/// What a run of taps showed, with its slips left out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Measurement {
    /// The mean.
    pub lateness: f64,
    /// The standard deviation.
    pub spread: f64,
}

impl Measurement {
    /// Refuses taps that show no steady lateness, with a reason fit to show to the player.
    pub fn of(taps: &[f64]) -> Result<Self, Invalid> {
        let middle = median(taps.iter().copied());
        let distance = |tap: &f64| (tap - middle).abs();
        let reach = SMALLEST_SLIP.max(SLIP_DEVIATIONS * median(taps.iter().map(distance)));
        let kept: Vec<&f64> = taps.iter().filter(|tap| distance(tap) <= reach).collect();
        let count = kept.len() as f64;
        let lateness = kept.iter().copied().sum::<f64>() / count;
        let squares = kept.iter().map(|&tap| (tap - lateness).powi(2));
        let spread = (squares.sum::<f64>() / count).sqrt();

        let slips = taps.len() - kept.len();
        if kept.is_empty() || slips > taps.len() / 3 || spread > WIDEST_SPREAD {
            return Err(Invalid(
                "The taps were too uneven. Tap once on every beat.".into(),
            ));
        }
        if !LATENESS_RANGE.contains(&lateness) {
            return Err(Invalid(
                "The taps were more than a second from the beat.".into(),
            ));
        }
        Ok(Self { lateness, spread })
    }
}

/// The mean of a play's `errors`, if it is large and steady enough to be worth correcting.
pub fn steady_bias(errors: &[f64]) -> Option<f64> {
    let Measurement { lateness, spread } = Measurement::of(errors).ok()?;
    let chance = 3.0 * spread / (errors.len() as f64).sqrt();
    (errors.len() >= FEWEST_BIAS_ERRORS && lateness.abs() >= chance.max(SMALLEST_BIAS))
        .then_some(lateness)
}

/// The two offsets, in real seconds. Positive means late.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a pair of offsets")]
pub struct Offsets {
    /// How much later than the picture the sound arrives.
    pub audio: f64,
    /// How late the player presses to the picture.
    pub input: f64,
    /// Whether their sum is a measured lateness to sound, which a new `input` must not disturb.
    #[serde(default)]
    pub sound_measured: bool,
}

impl Offsets {
    /// These as they must be for someone who cannot move the audio offset of `present`.
    #[must_use]
    pub fn keeping_audio_of(self, present: Self) -> Self {
        let is_visual = self.input != present.input;
        Self {
            audio: present.audio,
            input: self.input
                + if is_visual {
                    0.0
                } else {
                    self.audio - present.audio
                },
            ..self
        }
    }

    /// The lateness to sound that these offsets cancel.
    pub fn sound_lateness(self) -> f64 {
        self.audio + self.input
    }

    /// For a player who taps this late to a sound.
    #[must_use]
    pub fn with_sound_lateness(self, lateness: f64) -> Self {
        Self {
            audio: lateness - self.input,
            sound_measured: true,
            ..self
        }
    }

    /// For a player who taps this late to a moving note.
    #[must_use]
    pub fn with_picture_lateness(self, lateness: f64) -> Self {
        let moved = Self {
            input: lateness,
            ..self
        };
        if self.sound_measured {
            moved.with_sound_lateness(self.sound_lateness())
        } else {
            moved
        }
    }

    /// With two values that may have been set by hand. A new audio offset is no longer the one
    /// that was measured.
    #[must_use]
    pub fn overridden(self, audio: f64, input: f64) -> Self {
        Self {
            audio,
            input,
            sound_measured: self.sound_measured && audio == self.audio,
        }
    }

    /// Passes them on if both lie in [`OFFSET_RANGE`].
    pub fn checked(self) -> Result<Self, Invalid> {
        Invalid::unless_within("the audio offset", self.audio, OFFSET_RANGE)?;
        Invalid::unless_within("the input offset", self.input, OFFSET_RANGE)?;
        Ok(self)
    }
}
