//! What a chart puts on a beat: notes and cues.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::PathPoint;

/// A designer's own values on a note or a cue.
pub type Data = serde_json::Map<String, serde_json::Value>;

/// What sets a note apart from an ordinary one.
#[derive(Debug, Clone, PartialEq)]
pub struct Extra {
    /// Empty for an ordinary note.
    pub kind: String,
    /// Passed on to the game untouched. A flick reads its `direction`, and a roll its `hits`.
    pub data: Data,
    /// See [`Note::width`].
    pub width: usize,
    /// See [`Note::path`].
    pub path: Vec<PathPoint>,
    /// Which of the chart's sounds plays when it is hit; empty for none.
    pub sound: String,
}

impl Default for Extra {
    fn default() -> Self {
        Self {
            kind: String::new(),
            data: Data::new(),
            width: 1,
            path: Vec::new(),
            sound: String::new(),
        }
    }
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

    /// Which of the chart's sounds plays when it is hit; empty for none.
    pub fn sound(&self) -> &str {
        self.extra.as_ref().map_or("", |extra| &extra.sound)
    }

    /// This note with a change to what sets it apart.
    #[must_use]
    pub fn edited(&self, change: impl FnOnce(&mut Extra)) -> Self {
        let mut extra = self.extra.as_deref().cloned().unwrap_or_default();
        change(&mut extra);
        self.clone().with_extra(extra)
    }

    /// One value of its data.
    pub fn datum(&self, key: &str) -> Option<&serde_json::Value> {
        self.extra.as_ref()?.data.get(key)
    }

    /// The way in which it must be flicked, if only one will do.
    pub fn direction(&self) -> Option<&str> {
        Some(self.datum("direction")?.as_str()?.trim()).filter(|it| !it.is_empty())
    }

    /// The order of notes in a chart: by beat, then lane.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.beat
            .total_cmp(&other.beat)
            .then(self.lane.cmp(&other.lane))
    }
}

/// A named moment or stretch that is announced but not played.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    /// When it is announced.
    pub beat: f64,
    /// Chosen by the designer.
    pub name: String,
    /// In beats.
    #[serde(default)]
    pub length: f64,
    /// Which of the chart's sounds plays as it is due; empty for none.
    #[serde(default)]
    pub sound: String,
    /// Passed on to the game untouched.
    #[serde(default, skip_serializing_if = "Data::is_empty")]
    pub data: Data,
}
