//! The ways in which something can move through a span of beats.

use std::f64::consts::TAU;

/// A motion from a rest value to a peak value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Shape {
    /// Jumps to the peak on the beat, and eases back.
    #[default]
    Pulse,
    /// Peaks between beats, and lands on them.
    Bounce,
    /// Swings to the peak and back.
    Sway,
    /// Goes evenly to the peak, and starts again.
    Ramp,
    /// Moves on by the whole distance each time, and never goes back.
    Step,
}

impl Shape {
    /// How far from the rest value to the peak value, so many `spans` after beat 0.
    pub fn weight(self, spans: f64) -> f64 {
        let phase = spans.rem_euclid(1.0);
        match self {
            Self::Pulse => (1.0 - phase).powi(3),
            Self::Bounce => 4.0 * phase * (1.0 - phase),
            Self::Sway => 0.5 - 0.5 * (TAU * phase).cos(),
            Self::Ramp => phase,
            Self::Step => spans.floor() + 1.0 - (1.0 - phase).powi(6),
        }
    }
}
