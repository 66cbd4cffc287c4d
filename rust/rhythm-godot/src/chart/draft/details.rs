//! What the inspector reads and sets on the selected notes.

use std::collections::BTreeSet;

use godot::prelude::*;
use rhythm_core::chart::Note;

use super::RhythmChartDraft;
use crate::data::{ScriptDictionary, from_inspector};

#[godot_api(secondary)]
impl RhythmChartDraft {
    /// The kinds that the selected notes have, or else all notes. A plain note's is empty.
    #[func]
    fn get_kinds(&self, of_selection: bool) -> PackedStringArray {
        let kinds: BTreeSet<&str> = if of_selection {
            self.editor.selected().map(Note::kind).collect()
        } else {
            self.editor.chart().notes().iter().map(Note::kind).collect()
        };
        kinds.into_iter().map(GString::from).collect()
    }

    /// Gives the selected notes a sound.
    #[func]
    fn change_sound(&mut self, sound: GString) -> GString {
        let sound = sound.to_string();
        self.edit(|editor| editor.change_extras(|extra| extra.sound.clone_from(&sound)))
    }

    /// Gives the selected notes a width.
    #[func]
    fn change_width(&mut self, width: u32) -> GString {
        self.edit(|editor| editor.change_extras(|extra| extra.width = width as usize))
    }

    /// Sets and removes, in the selected notes' data, the keys in which `after` differs from
    /// `before`. Vectors and colours take the form that a chart keeps.
    #[func]
    fn change_data(&mut self, before: ScriptDictionary, after: ScriptDictionary) -> GString {
        self.edit(|editor| {
            editor.change_data(&from_inspector(&before.0)?, &from_inspector(&after.0)?)
        })
    }

    /// What was lost since an earlier revision, in sentences, or an empty string.
    #[func]
    fn describe_losses(&self, revision: i64) -> GString {
        (&self.editor.losses_since(revision as usize).to_string()).into()
    }
}
