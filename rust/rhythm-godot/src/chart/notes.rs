//! The methods of `RhythmChart` that add, read and change notes.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Note, PathPoint};

use super::RhythmChart;
use crate::data::{ScriptArray, ScriptDictionary, from_dictionary, to_dictionary};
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

pub fn path_of(note: &Note) -> Array<VarDictionary> {
    let points = note.path().iter();
    points
        .map(|point| vdict! { "beat" => point.beat, "lane" => point.lane })
        .collect()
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

    /// Takes a note out. Later ones move down by one.
    #[func]
    fn remove_note(&mut self, note_index: i64) {
        self.edit("RhythmChart.remove_note", |chart| {
            chart.remove_note(note_index)
        });
    }

    /// Moves a note, with its path. Returns its new index, or -1 if it is refused.
    #[func]
    fn move_note(&mut self, note_index: i64, beat: f64, lane: i64) -> i64 {
        let lane = self.chart.check_lane(lane);
        self.change_note(note_index, "RhythmChart.move_note", |note| {
            let across = lane? as f64 - note.lane as f64;
            Ok(Note {
                beat,
                ..note.moved_across(|lane| lane + across)
            })
        })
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

    /// Makes a note a hold of so many beats, or with 0 a tap.
    #[func]
    fn set_note_length(&mut self, note_index: i64, length: f64) {
        self.change_note(note_index, "RhythmChart.set_note_length", |note| {
            Ok(Note {
                length,
                ..note.clone()
            })
        });
    }

    /// How many lanes a note covers, from its own to the right. Any of them may hit it.
    #[func]
    fn get_note_width(&self, note_index: i64) -> i64 {
        note_at(&self.chart, note_index, "RhythmChart.get_note_width")
            .map_or(1, |note| note.width() as i64)
    }

    /// See [method get_note_width].
    #[func]
    fn set_note_width(&mut self, note_index: i64, width: i64) {
        self.change_note(note_index, "RhythmChart.set_note_width", |note| {
            Ok(note.edited(|extra| extra.width = usize::try_from(width).unwrap_or(0)))
        });
    }

    /// A copy of the points that a hold slides through. See [method set_note_path].
    #[func]
    fn get_note_path(&self, note_index: i64) -> Array<VarDictionary> {
        note_at(&self.chart, note_index, "RhythmChart.get_note_path")
            .map_or_else(Array::new, path_of)
    }

    /// Makes a hold slide in straight lines through `points`, in order. Each is like
    /// `{"beat": 1.5, "lane": 3}`, with its beats counted from the head. The hold is held while a
    /// lane under it is down.
    #[func]
    fn set_note_path(&mut self, note_index: i64, points: ScriptArray) {
        let point = |point: Variant| {
            let point = point.try_to::<AnyDictionary>().ok()?;
            let number = |key: &str| point.get(&key.to_variant())?.try_to_relaxed().ok();
            Some(PathPoint {
                beat: number("beat")?,
                lane: number("lane")?,
            })
        };
        let path: Option<_> = points.0.iter_shared().map(point).collect();
        self.change_note(note_index, "RhythmChart.set_note_path", |note| {
            let path = path.ok_or_else(|| Invalid("each point needs a beat and a lane".into()))?;
            Ok(note.edited(|extra| extra.path = path))
        });
    }

    /// Which of [member sounds] plays when a note is hit. It is empty for none.
    #[func]
    fn get_note_sound(&self, note_index: i64) -> StringName {
        note_at(&self.chart, note_index, "RhythmChart.get_note_sound")
            .map_or("", Note::sound)
            .into()
    }

    /// See [method get_note_sound].
    #[func]
    fn set_note_sound(&mut self, note_index: i64, sound: StringName) {
        self.change_note(note_index, "RhythmChart.set_note_sound", |note| {
            Ok(note.edited(|extra| extra.sound = sound.to_string()))
        });
    }

    /// Your own name for a note's type. It is empty for an ordinary note.
    #[func]
    fn get_note_kind(&self, note_index: i64) -> StringName {
        note_at(&self.chart, note_index, "RhythmChart.get_note_kind")
            .map_or("", Note::kind)
            .into()
    }

    /// Gives a note a type of your own, which comes back in [member RhythmHit.kind]. To have
    /// it played in another way, list it in [member RhythmRules.kinds].
    #[func]
    fn set_note_kind(&mut self, note_index: i64, kind: StringName) {
        self.change_note(note_index, "RhythmChart.set_note_kind", |note| {
            Ok(note.edited(|extra| extra.kind = kind.to_string()))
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
        self.change_note(note_index, "RhythmChart.set_note_data", |note| {
            from_dictionary(&data.0).map(|data| note.edited(|extra| extra.data = data))
        });
    }
}

impl RhythmChart {
    fn change_note(
        &mut self,
        index: i64,
        place: &str,
        change: impl FnOnce(&Note) -> Result<Note, Invalid>,
    ) -> i64 {
        self.edit(place, |chart| chart.change_note(index, change))
            .map_or(-1, |index| index as i64)
    }
}
