//! What a chart puts on a beat: notes and cues.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A designer's own values on a note or a cue.
pub type Data = serde_json::Map<String, serde_json::Value>;

/// What a designer adds to a note to make it one of their own kinds.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Extra {
    /// Empty for an ordinary note.
    pub kind: String,
    /// Passed on to the game untouched.
    pub data: Data,
}

/// Something to press.
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    /// When it is due.
    pub beat: f64,
    /// From 0.
    pub lane: usize,
    /// In beats; 0 for a tap.
    pub length: f64,
    /// Behind a pointer, because most notes have none.
    pub extra: Option<Arc<Extra>>,
}

impl Note {
    /// An ordinary note.
    pub fn new(beat: f64, lane: usize, length: f64) -> Self {
        // Adding zero turns -0 into 0, which sorts and prints as the same beat.
        Self {
            beat: beat + 0.0,
            lane,
            length,
            extra: None,
        }
    }

    /// This note with a kind and data.
    #[must_use]
    pub fn with_extra(self, extra: Extra) -> Self {
        Self {
            extra: (extra != Extra::default()).then(|| Arc::new(extra)),
            ..self
        }
    }

    /// Whether it is held rather than tapped.
    pub fn is_hold(&self) -> bool {
        self.length > 0.0
    }

    /// The beat of a hold's tail, or of a tap.
    pub fn end_beat(&self) -> f64 {
        self.beat + self.length
    }

    /// The designer's name for its kind; empty for an ordinary note.
    pub fn kind(&self) -> &str {
        self.extra.as_ref().map_or("", |extra| &extra.kind)
    }

    /// The order of notes in a chart: by beat, then lane.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.beat
            .total_cmp(&other.beat)
            .then(self.lane.cmp(&other.lane))
    }
}

/// A named moment that is announced but not played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    /// When it is announced.
    pub beat: f64,
    /// Chosen by the designer.
    pub name: String,
    /// Passed on to the game untouched.
    #[serde(default, skip_serializing_if = "Data::is_empty")]
    pub data: Data,
}
