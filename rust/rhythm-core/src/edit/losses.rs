//! What an edit took away on its way to what was asked, so that the designer can be told.

use std::fmt;

use super::snap::SAME_PLACE;
use super::{Editor, Revision};
use crate::chart::Note;

/// Counts of what is gone. What was deleted on purpose is not counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Losses {
    /// Notes whose place another took.
    pub notes: usize,
    /// Holds that became taps.
    pub holds: usize,
    /// Slides that still hold, but no longer reach the end of their path.
    pub slides: usize,
    /// Tempo changes, pauses and scroll speeds.
    pub marks: usize,
}

impl Losses {
    /// What each first note of a pair lost by becoming the second.
    pub(super) fn of_lengths<'a>(pairs: impl Iterator<Item = (&'a Note, &'a Note)>) -> Self {
        let mut losses = Self::default();
        for (old, new) in pairs.filter(|(old, _)| old.is_hold()) {
            let path_end = new.path().last().map_or(0.0, |point| point.beat);
            if new.length < SAME_PLACE {
                losses.holds += usize::from(new.length < old.length);
            } else if new.length + SAME_PLACE < path_end {
                losses.slides += 1;
            }
        }
        losses
    }

    pub(super) fn of_notes(notes: usize) -> Self {
        Self {
            notes,
            ..Self::default()
        }
    }

    pub(super) fn of_marks(marks: usize) -> Self {
        Self {
            marks,
            ..Self::default()
        }
    }

    fn add(&mut self, more: Self) {
        self.notes += more.notes;
        self.holds += more.holds;
        self.slides += more.slides;
        self.marks += more.marks;
    }
}

/// A sentence for each count, and nothing if nothing was lost.
impl fmt::Display for Losses {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let counts = [
            (self.notes, "note was replaced", "notes were replaced"),
            (self.holds, "hold became a tap", "holds became taps"),
            (self.slides, "slide was cut short", "slides were cut short"),
            (self.marks, "marker was replaced", "markers were replaced"),
        ];
        let sentence = |(count, one, many)| match count {
            0 => None,
            1 => Some(format!("1 {one}.")),
            _ => Some(format!("{count} {many}.")),
        };
        let sentences: Vec<String> = counts.into_iter().filter_map(sentence).collect();
        formatter.write_str(&sentences.join(" "))
    }
}

impl Editor {
    /// What the steps from an earlier `revision` to the present one lost.
    pub fn losses_since(&self, revision: Revision) -> Losses {
        let (mut losses, mut at) = (Losses::default(), self.revision);
        while at > revision {
            losses.add(self.steps[at - 1].losses);
            at = self.steps[at - 1].parent;
        }
        losses
    }

    /// Counts `losses` against the step that an operation has made since `before`, if it made one.
    pub(super) fn count_losses(&mut self, before: Revision, losses: Losses) {
        if self.revision != before {
            self.steps[self.revision - 1].losses.add(losses);
        }
    }
}
