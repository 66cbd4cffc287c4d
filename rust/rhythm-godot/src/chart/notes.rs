//! The methods of `RhythmChart` that add and read notes and cues.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Cue, Extra, Note};

use super::RhythmChart;
use crate::data::{ScriptDictionary, from_dictionary, to_dictionary};
use crate::report::OrReport;

/// The note at an index from a script, or nothing once the refusal has been logged under `place`.
fn note_at<'a>(chart: &'a Chart, index: i64, place: &str) -> Option<&'a Note> {
    chart.note(index).or_report(place)
}

pub fn data_of(note: &Note) -> VarDictionary {
    note.extra
        .as_ref()
        .map_or_else(VarDictionary::new, |extra| to_dictionary(&extra.data))
}

#[godot_api(secondary)]
impl RhythmChart {
    /// Adds a note, which is a hold if `length` is above 0 beats. Lanes count from 0. Returns its
    /// index, or -1 if it is refused. Later notes move up by one.
    #[func]
    fn add_note(&mut self, beat: f64, lane: i64, #[opt(default = 0.0)] length: f64) -> i64 {
        self.edit("RhythmChart.add_note", |chart| {
            chart.add_note(Note::new(beat, chart.check_lane(lane)?, length))
        })
        .map_or(-1, |index| index as i64)
    }

    /// Adds a moment that [signal ChartPlayer.cue_reached] announces. `data` holds what JSON can.
    #[func]
    fn add_cue(
        &mut self,
        beat: f64,
        name: StringName,
        #[opt(default = ScriptDictionary::default())] data: ScriptDictionary,
    ) {
        self.edit("RhythmChart.add_cue", |chart| {
            chart.add_cue(Cue {
                beat,
                name: name.to_string(),
                data: from_dictionary(&data.0)?,
            })
        });
    }

    /// How many notes it has. A hold is one note.
    #[func]
    fn get_note_count(&self) -> i64 {
        self.chart.notes().len() as i64
    }

    /// The song time at which a note is due.
    #[func]
    fn get_note_time(&self, note_index: i64) -> f64 {
        note_at(&self.chart, note_index, "RhythmChart.get_note_time")
            .map_or(0.0, |note| self.chart.time_of(note))
    }

    /// The song time at which a hold ends. A tap ends when it is due.
    #[func]
    fn get_note_end_time(&self, note_index: i64) -> f64 {
        note_at(&self.chart, note_index, "RhythmChart.get_note_end_time")
            .map_or(0.0, |note| self.chart.end_time_of(note))
    }

    /// The beat on which a note is due.
    #[func]
    fn get_note_beat(&self, note_index: i64) -> f64 {
        note_at(&self.chart, note_index, "RhythmChart.get_note_beat").map_or(0.0, |note| note.beat)
    }

    /// A note's lane, from 0.
    #[func]
    fn get_note_lane(&self, note_index: i64) -> i64 {
        note_at(&self.chart, note_index, "RhythmChart.get_note_lane")
            .map_or(-1, |note| note.lane as i64)
    }

    /// A hold's length in beats, or 0 for a tap.
    #[func]
    fn get_note_length(&self, note_index: i64) -> f64 {
        note_at(&self.chart, note_index, "RhythmChart.get_note_length")
            .map_or(0.0, |note| note.length)
    }

    /// Your own name for a note's type. It is empty for an ordinary note.
    #[func]
    fn get_note_kind(&self, note_index: i64) -> StringName {
        note_at(&self.chart, note_index, "RhythmChart.get_note_kind")
            .map_or("", Note::kind)
            .into()
    }

    /// Gives a note a type of your own, which comes back in [member RhythmHit.kind].
    #[func]
    fn set_note_kind(&mut self, note_index: i64, kind: StringName) {
        self.edit_extra(note_index, "RhythmChart.set_note_kind", |extra| {
            Ok(Extra {
                kind: kind.to_string(),
                ..extra
            })
        });
    }

    /// A copy of your own values on a note.
    #[func]
    fn get_note_data(&self, note_index: i64) -> VarDictionary {
        note_at(&self.chart, note_index, "RhythmChart.get_note_data")
            .map_or_else(VarDictionary::new, data_of)
    }

    /// Gives a note values of your own, which come back in [member RhythmHit.data]. They are what
    /// JSON can hold: `null`, booleans, numbers, text, arrays, and dictionaries with text for keys.
    #[func]
    fn set_note_data(&mut self, note_index: i64, data: ScriptDictionary) {
        self.edit_extra(note_index, "RhythmChart.set_note_data", |extra| {
            Ok(Extra {
                data: from_dictionary(&data.0)?,
                ..extra
            })
        });
    }
}

impl RhythmChart {
    fn edit_extra(
        &mut self,
        index: i64,
        place: &str,
        change: impl FnOnce(Extra) -> Result<Extra, Invalid>,
    ) {
        if let Some(note) = note_at(&self.chart, index, place) {
            let old = note.extra.as_deref().cloned().unwrap_or_default();
            self.edit(place, |chart| {
                change(old).map(|new| chart.set_extra(index as usize, new))
            });
        }
    }
}
