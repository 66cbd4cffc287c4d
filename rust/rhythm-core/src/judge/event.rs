//! What a game announces.

use serde::{Deserialize, Serialize};

/// How well something was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// An index into the rules' tiers.
    Tier(usize),
    /// It breaks the combo, and costs accuracy and life.
    Miss,
    /// It changes nothing, as a note that was dodged does not.
    Passed,
}

impl Grade {
    /// The first of the rules' tiers.
    pub const BEST: Self = Self::Tier(0);

    /// Whether it is one of the rules' tiers.
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Tier(_))
    }
}

/// The result of a note, of a hold's tail, or of an action on the beat.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// The note's index in the chart. An action on the beat has none.
    pub note: Option<usize>,
    /// How well it was played.
    pub grade: Grade,
    /// Input less target, in real seconds, if an input caused it.
    pub error: Option<f64>,
    /// Whether it is a hold's second result.
    pub is_tail: bool,
    /// What it added to the score.
    pub points: i64,
    /// An index into the game's kinds.
    pub(super) kind: usize,
    pub(super) is_doubled: bool,
}

/// A change that the game's script makes to the totals.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Adjustment {
    /// Adds these points, with no multiplier.
    Score(i64),
    /// Adds this life, or takes it.
    Life(f64),
    /// Sets the combo to 0.
    BreakCombo,
}

/// Something for the game to announce.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A note has a result.
    Judged(Hit),
    /// A hold was held through one of its ticks, or a roll was pressed.
    Ticked {
        /// The note's index in the chart.
        note: usize,
        /// What that adds to the score.
        points: i64,
    },
    /// A lane was pressed near no note.
    Stray {
        /// From 0.
        lane: usize,
        /// Whether it came in the warm-up, and so costs nothing.
        is_free: bool,
    },
    /// See [`Adjustment`].
    Adjusted(Adjustment),
    /// The event before this one emptied the gauge.
    LifeDepleted,
    /// Every note has a result.
    Finished,
}
