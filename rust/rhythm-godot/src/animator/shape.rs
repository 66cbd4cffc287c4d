//! The ways in which something can move through a span of beats.

use std::f64::consts::TAU;

/// In the order of the class's constants.
pub const SHAPES: [Shape; 5] = [
    Shape::Pulse,
    Shape::Bounce,
    Shape::Sway,
    Shape::Ramp,
    Shape::Step,
];

#[derive(Clone, Copy, Default)]
pub enum Shape {
    #[default]
    Pulse,
    Bounce,
    Sway,
    Ramp,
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
