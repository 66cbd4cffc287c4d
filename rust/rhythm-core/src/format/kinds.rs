//! The names that importers give to StepMania's kinds of note.

/// Hurts if its lane is down.
pub const MINE: &str = "mine";
/// Is shown, and never judged.
pub const FAKE: &str = "fake";
/// A hold that is drummed on.
pub const ROLL: &str = "roll";
/// Is let go, not pressed.
pub const LIFT: &str = "lift";

/// StepMania drops a roll that goes this long without a press.
const ROLL_GAP_SECONDS: f64 = 0.5;

/// The fewest presses that keep a roll of this length alive.
pub(super) fn roll_hits(seconds: f64) -> u32 {
    ((seconds / ROLL_GAP_SECONDS - 1e-6).ceil() as u32).clamp(1, crate::rules::MOST_ROLL_HITS)
}
