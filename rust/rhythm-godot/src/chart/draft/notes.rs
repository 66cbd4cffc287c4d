//! Selecting and editing notes.

use godot::prelude::*;
use rhythm_core::edit::{Editor, Snap};

use super::{RhythmChart, RhythmChartDraft};
use crate::data::{ScriptDictionary, from_inspector};

#[godot_api(secondary)]
impl RhythmChartDraft {
    /// The indexes of the selected notes, rising.
    #[func]
    fn get_selection(&self) -> PackedInt32Array {
        let indexes = self.editor.selection().iter();
        indexes.map(|index| *index as i32).collect()
    }

    /// Selects these notes and no others.
    #[func]
    fn select(&mut self, indexes: PackedInt32Array) {
        let indexes = indexes.as_slice().iter();
        self.editor.select(indexes.map(|index| *index as usize));
    }

    /// The notes that begin from one beat up to another, between two lanes.
    #[func]
    fn find_notes(&self, from: f64, to: f64, first_lane: i64, last_lane: i64) -> PackedInt32Array {
        let indexes = self.editor.notes_in_box(from..to, first_lane..=last_lane);
        indexes.map(|index| index as i32).collect()
    }

    /// The note of a lane that is between two beats, or -1.
    #[func]
    fn find_note(&self, from: f64, to: f64, lane: i64) -> i64 {
        let index = self.editor.note_at(from..to, lane as usize);
        index.map_or(-1, |index| index as i64)
    }

    /// A chart of the selected notes and cues alone.
    #[func]
    fn copy(&self) -> Option<Gd<RhythmChart>> {
        self.editor.copy().ok().map(RhythmChart::from_core)
    }

    /// Adds the notes and cues of `source`, with its first on `beat`.
    #[func]
    fn paste(&mut self, source: Gd<RhythmChart>, beat: f64) -> GString {
        let source = source.bind().core();
        self.edit(|editor| editor.paste_with_cues(&source, beat))
    }

    /// Replaces the notes from one beat up to another by those of `source`.
    #[func]
    fn fill(&mut self, source: Gd<RhythmChart>, from: f64, to: f64) -> GString {
        let source = source.bind().core();
        self.edit(|editor| editor.fill(from..to, source.notes()))
    }

    /// Adds a note.
    #[func]
    fn place(&mut self, beat: f64, lane: i64, length: f64) -> GString {
        self.edit(|editor| editor.place(editor.new_note(beat, lane as usize, length)))
    }

    /// Removes the note that covers a place, or adds one.
    #[func]
    fn toggle(&mut self, beat: f64, lane: i64) -> GString {
        self.edit(|editor| editor.toggle(beat, lane as usize))
    }

    /// Makes a lane's last note up to `beat` end there.
    #[func]
    fn hold_until(&mut self, beat: f64, lane: i64) -> GString {
        self.edit(|editor| editor.hold_until(beat, lane as usize))
    }

    /// Adds the note for a key that went down and came up at these song times.
    #[func]
    fn record_key(&mut self, lane: i64, down: f64, up: f64) -> GString {
        let snap = Snap(self.snap);
        self.edit(|editor| editor.record_key(lane as usize, [down, up], snap))
    }

    /// Removes the selected notes and cues.
    #[func]
    fn delete(&mut self) -> GString {
        self.edit(Editor::delete_with_cues)
    }

    /// Moves the selected notes and cues.
    #[func]
    fn shift(&mut self, beats: f64, lanes: i64) -> GString {
        self.edit(|editor| editor.shift_with_cues(beats, lanes))
    }

    /// Lengthens or shortens the selected notes.
    #[func]
    fn stretch(&mut self, beats: f64) -> GString {
        self.edit(|editor| editor.stretch(beats))
    }

    /// Mirrors the lanes of the selected notes.
    #[func]
    fn mirror(&mut self) -> GString {
        self.edit(Editor::mirror)
    }

    /// Puts the selected notes on the grid.
    #[func]
    fn quantise(&mut self) -> GString {
        let snap = Snap(self.snap);
        self.edit(|editor| editor.quantise(snap))
    }

    /// Gives the selected notes a kind.
    #[func]
    fn set_kind(&mut self, kind: GString) -> GString {
        let kind = kind.to_string();
        self.edit(|editor| editor.change_extras(|extra| extra.kind.clone_from(&kind)))
    }

    /// Gives the selected notes data.
    #[func]
    fn set_data(&mut self, data: ScriptDictionary) -> GString {
        self.edit(|editor| {
            let data = from_inspector(&data.0)?;
            editor.change_extras(|extra| extra.data.clone_from(&data))
        })
    }
}
