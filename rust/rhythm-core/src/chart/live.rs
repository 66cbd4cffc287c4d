//! Changes to a chart that is being played.

use serde::{Deserialize, Serialize};

use super::{Chart, Data, Extra, Note, check_note_count};
use crate::Invalid;
use crate::tempo::TempoMap;

/// A change made to a chart while it plays. None of them renumbers a note.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum LiveEdit {
    /// Adds a note after the last.
    Append {
        /// Not before the last note's.
        beat: f64,
        /// From 0.
        lane: usize,
        /// In beats.
        length: f64,
        /// Empty for an ordinary note.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        kind: String,
        /// The designer's own values.
        #[serde(default, skip_serializing_if = "Data::is_empty")]
        data: Data,
    },
    /// Sets the tempo from a beat on.
    ChangeTempo {
        /// Where the tempo begins.
        beat: f64,
        /// Beats a minute.
        bpm: f64,
    },
    /// Replaces the whole tempo map.
    Retime(Box<TempoMap>),
}

impl LiveEdit {
    /// The edit that appends a note, which must be one lane wide and have no path.
    pub fn append(note: &Note) -> Self {
        let Extra { kind, data, .. } = note.extra.as_deref().cloned().unwrap_or_default();
        Self::Append {
            beat: note.beat,
            lane: note.lane,
            length: note.length,
            kind,
            data,
        }
    }
}

impl Chart {
    /// Makes a change in mid-play, or none if it is refused.
    pub fn apply(&mut self, edit: &LiveEdit) -> Result<(), Invalid> {
        match *edit {
            LiveEdit::Append {
                beat,
                lane,
                length,
                ref kind,
                ref data,
            } => {
                let (kind, data) = (kind.clone(), data.clone());
                let note = Note::new(beat, lane, length).with_extra(Extra {
                    kind,
                    data,
                    ..Extra::default()
                });
                check_note_count(self.notes.len() + 1)?;
                self.check_note(&note)?;
                if let Some(last) = self.notes.last().filter(|last| beat < last.beat) {
                    return Err(Invalid(format!(
                        "beat {beat} is before the last note's, {}",
                        last.beat
                    )));
                }
                self.longest_hold.include([&note]);
                self.notes.push(note);
            }
            LiveEdit::ChangeTempo { beat, bpm } => self.tempo.set_tempo_from(beat, bpm)?,
            LiveEdit::Retime(ref tempo) => self.tempo = (**tempo).clone(),
        }
        Ok(())
    }
}
