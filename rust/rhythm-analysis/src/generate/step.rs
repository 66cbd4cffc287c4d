//! How well a move from one single note to the next suits the hands and the tune.

use super::Style;

/// Pitches closer than this many semitones are the same.
pub const SAME_PITCH: f32 = 0.7;
/// A move of more semitones than this is a leap, and may skip lanes.
const LEAP: f32 = 4.5;

/// A move between two lanes.
pub struct Step {
    pub from: usize,
    pub to: usize,
    pub lanes: usize,
    /// In semitones.
    pub rise: f32,
    pub seconds: f64,
    /// How many notes in a row the hand that takes it has just played.
    pub run: usize,
}

impl Step {
    pub fn cost(&self, style: Style) -> f32 {
        match style {
            Style::Ring => self.hands_in_turn(),
            Style::Keys => self.stairs(),
        }
    }

    /// Hands alternate, the more strictly the quicker the notes.
    fn hands_in_turn(&self) -> f32 {
        let is_against_the_tune = self.rise.abs() >= SAME_PITCH && self.lanes_along() <= 0.0;
        self.effort(1) + 0.9 * f32::from(is_against_the_tune)
    }

    /// Lanes go where the tune goes, and begin again from the far side when they run out.
    fn stairs(&self) -> f32 {
        let along = self.lanes_along();
        let off_the_tune = if self.rise.abs() < SAME_PITCH {
            // A repeated note stays on its finger, or trills if it is too quick for one.
            1.5 * f32::from(self.to != self.from)
        } else if along > 0.0 {
            (along - 1.0) * if self.rise.abs() > LEAP { 0.0 } else { 0.8 }
        } else if along == 1.0 - self.lanes as f32 {
            0.6
        } else {
            1.8
        };
        self.effort((self.lanes / 2).max(2)) + off_the_tune
    }

    /// What it takes for a hand to go on after `easy_run` notes of its own.
    fn effort(&self, easy_run: usize) -> f32 {
        let haste = (0.25 / self.seconds as f32).clamp(0.4, 2.5);
        f32::from(self.run >= easy_run) * (haste * haste + 0.6 * self.run as f32)
    }

    /// How many lanes it moves in the direction of the tune, where right is up.
    fn lanes_along(&self) -> f32 {
        self.rise.signum() * (self.to as f32 - self.from as f32)
    }
}
