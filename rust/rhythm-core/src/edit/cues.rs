//! Cues that are selected, moved, copied and deleted along with the notes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Editor;
use super::snap::{SAME_PLACE, tidy};
use crate::Invalid;
use crate::chart::{Chart, Cue};

impl Editor {
    /// The names of the cues, each once, in alphabetical order.
    pub fn cue_names(&self) -> BTreeSet<&str> {
        let cues = self.chart.cues().iter();
        cues.map(|cue| cue.name.as_str()).collect()
    }

    /// Selects the cues that begin within `beats` and that `is_wanted` accepts, beside the notes.
    pub fn select_cues(&mut self, beats: Range<f64>, is_wanted: impl Fn(&Cue) -> bool) {
        let beats = beats.start - SAME_PLACE..beats.end - SAME_PLACE;
        let cues = self.chart.cues().iter();
        let chosen = cues.filter(|cue| beats.contains(&cue.beat) && is_wanted(cue));
        self.chosen_cues = chosen.cloned().collect();
    }

    /// Whether a cue is selected.
    pub fn is_cue_selected(&self, cue: &Cue) -> bool {
        let first = self.chosen_cues.partition_point(|it| it.beat < cue.beat);
        let rest = self.chosen_cues[first..].iter();
        rest.take_while(|it| it.beat == cue.beat)
            .any(|it| it == cue)
    }

    /// The selected cues, in order.
    pub fn selected_cues(&self) -> impl Iterator<Item = &Cue> {
        let cues = self.chart.cues().iter();
        cues.filter(|cue| self.is_cue_selected(cue))
    }

    /// Moves the selected notes and cues.
    pub fn shift_with_cues(&mut self, beats: f64, lanes: i64) -> Result<(), Invalid> {
        let moved = self.selected_cues().map(|cue| later(cue, beats)).collect();
        self.exchange_cues(moved, |editor| editor.shift(beats, lanes))
    }

    /// Removes the selected notes and cues.
    pub fn delete_with_cues(&mut self) -> Result<(), Invalid> {
        self.exchange_cues(Vec::new(), Self::delete)
    }

    /// Adds the notes and cues of `source`, with the first of them all on `beat`.
    pub fn paste_with_cues(&mut self, source: &Chart, beat: f64) -> Result<(), Invalid> {
        let first_note = source.notes().first().map(|note| note.beat);
        let first_cue = source.cues().first().map(|cue| cue.beat);
        let firsts = first_note.into_iter().chain(first_cue);
        let first = firsts.reduce(f64::min).unwrap_or(0.0);
        let added = source.cues().iter().map(|cue| later(cue, beat - first));
        let notes_beat = beat + (first_note.unwrap_or(first) - first);
        self.chosen_cues = Default::default();
        self.exchange_cues(added.collect(), |editor| {
            editor.paste(source.notes(), notes_beat)
        })
    }

    /// Edits the notes, and puts `added` in place of the selected cues. It does both or neither.
    fn exchange_cues(
        &mut self,
        added: Vec<Cue>,
        edit_notes: impl FnOnce(&mut Self) -> Result<(), Invalid>,
    ) -> Result<(), Invalid> {
        if added.is_empty() && self.chosen_cues.is_empty() {
            return edit_notes(self);
        }
        let kept = self.chart.cues().iter();
        let kept = kept.filter(|cue| !self.is_cue_selected(cue));
        let mut frame = self.chart.without_notes();
        frame.set_cues(kept.chain(&added).cloned().collect())?;
        let cues = self.chart.diff_frame(&frame, self.longest)?;
        let before = self.revision;
        edit_notes(self)?;
        if self.revision == before {
            self.commit(cues, self.selection.clone());
        } else if let Some(step) = self.steps.last_mut() {
            std::sync::Arc::make_mut(&mut self.chart).patch(&cues, true);
            step.diff.take_frames(cues);
        }
        self.chosen_cues = added.into();
        if let Some(step) = self.steps.last_mut().filter(|_| self.revision != before) {
            step.chosen_cues[1] = self.chosen_cues.clone();
        }
        Ok(())
    }
}

fn later(cue: &Cue, beats: f64) -> Cue {
    Cue {
        beat: tidy(cue.beat + beats),
        ..cue.clone()
    }
}
