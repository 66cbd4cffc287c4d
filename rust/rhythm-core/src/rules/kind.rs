//! A designer's own kinds of note, and how each is played.

use serde::{Deserialize, Serialize};

use super::LARGEST_AMOUNT;
use crate::Invalid;
use crate::chart::Note;

/// The most presses that a roll may ask for.
pub const MOST_ROLL_HITS: u32 = 10_000;
const SHORTEST_TICK_BEATS: f64 = 0.01;

/// What a player must do for a note.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Behavior {
    /// Press it, and hold it if it has a length.
    #[default]
    Tap,
    /// Keep its lane up.
    Avoid,
    /// Have its lane down as it passes.
    Catch,
    /// Let go of its lane.
    Lift,
    /// Flick it. A hold is pressed, and its tail is flicked.
    Flick,
    /// Press it again and again from its head to its tail.
    Roll,
    /// Press it twice at once for double points.
    Double,
    /// Whatever the game's script asks.
    Scripted,
}

impl Behavior {
    /// Whether a note of some length is held, and so has a second result for its tail.
    pub fn holds(self) -> bool {
        matches!(self, Self::Tap | Self::Catch | Self::Flick)
    }
}

/// How the notes that have one name for their kind are judged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kind {
    /// What a chart calls it.
    pub name: String,
    /// See [`Behavior`].
    pub behavior: Behavior,
    /// Multiplies the points of its tiers.
    pub points_scale: f64,
    /// Multiplies the width of its windows.
    pub window_scale: f64,
    /// The life that its miss takes, if not that of the rules.
    pub damage: Option<f64>,
    /// The presses that a roll needs, unless its note's data has `hits`.
    pub hits: u32,
    /// The beats between the ticks of a hold; 0 for none.
    pub tick_beats: f64,
    /// What a tick of a hold or a roll adds to the score.
    pub tick_points: i64,
}

impl Default for Kind {
    /// How a note is judged if its kind is not listed.
    fn default() -> Self {
        Self {
            name: String::new(),
            behavior: Behavior::Tap,
            points_scale: 1.0,
            window_scale: 1.0,
            damage: None,
            hits: 0,
            tick_beats: 0.0,
            tick_points: 0,
        }
    }
}

impl Kind {
    /// Says which of its numbers no kind may have.
    pub fn check_numbers(&self) -> Result<(), Invalid> {
        Invalid::unless_within("points_scale", self.points_scale, 0.0..=1000.0)?;
        Invalid::unless_within("window_scale", self.window_scale, 0.0..=10.0)?;
        Invalid::unless_within("damage", self.damage.unwrap_or(0.0), 0.0..=LARGEST_AMOUNT)?;
        Invalid::unless_within("hits", self.hits, 0..=MOST_ROLL_HITS)?;
        if self.tick_beats != 0.0 {
            let range = SHORTEST_TICK_BEATS..=LARGEST_AMOUNT;
            Invalid::unless_within("tick_beats, unless it is 0,", self.tick_beats, range)?;
        }
        let range = -LARGEST_AMOUNT..=LARGEST_AMOUNT;
        Invalid::unless_within("tick_points", self.tick_points as f64, range).map(drop)
    }

    /// The presses that a roll of this kind needs.
    pub fn hits_for(&self, note: &Note) -> u32 {
        let own = note.datum("hits").and_then(serde_json::Value::as_f64);
        own.map_or(self.hits, |hits| (hits as u32).min(MOST_ROLL_HITS))
    }
}
