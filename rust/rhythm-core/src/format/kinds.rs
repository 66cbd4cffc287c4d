//! The names that importers give to other games' kinds of note.

/// Hurts if its lane is down.
pub const MINE: &str = "mine";
/// Is shown, and never judged.
pub const FAKE: &str = "fake";
/// A hold that is drummed on.
pub const ROLL: &str = "roll";
/// Is let go, not pressed.
pub const LIFT: &str = "lift";
/// A large note on a drum's skin, which both hands strike.
pub const BIG_SKIN: &str = "big_skin";
/// The same on its rim.
pub const BIG_RIM: &str = "big_rim";
/// A roll that must get all its `hits`.
pub const BALLOON: &str = "balloon";
/// A note in a phrase that gives a guitarist star power.
pub const STAR: &str = "star";
/// A singer's mine.
pub const HURT: &str = "hurt";

pub(super) const MINES_LEFT_OUT: &str = "mines left out";

/// StepMania drops a roll that goes this long without a press.
const ROLL_GAP_SECONDS: f64 = 0.5;

/// The fewest presses that keep a roll of this length alive.
pub(super) fn roll_hits(seconds: f64) -> u32 {
    ((seconds / ROLL_GAP_SECONDS - 1e-6).ceil() as u32).clamp(1, crate::rules::MOST_ROLL_HITS)
}
