//! Editing a chart: the operations, the selection and the history.
//!
//! An operation makes one new [`Revision`], or none if it changes nothing or is refused. Revisions
//! form a tree of differences, so any of them can be reached again, whatever was done since. The
//! order of undoing is left to the caller.

mod cues;
mod data;
mod difficulty;
mod losses;
mod marks;
mod notes;
mod shapes;
mod snap;
mod tap;
mod timing;
mod view;

use std::sync::Arc;

use crate::Invalid;
use crate::chart::{Chart, Cue, Diff, Note};

pub use difficulty::Difficulty;
pub use losses::Losses;
pub use marks::Mark;
pub use snap::{DIVISIONS, Snap, division_of};
pub use tap::Tapped;
pub use timing::{Keep, Retime};
pub use view::{GridLine, ShownNote, Weight, grid};

/// A state that the chart has been in. The first is 0, and each is above the one it was made from.
pub type Revision = usize;

#[derive(Debug)]
struct Step {
    parent: Revision,
    diff: Diff,
    /// Before and after.
    selections: [Arc<[usize]>; 2],
    chosen_cues: [Arc<[Cue]>; 2],
    losses: Losses,
}

/// A chart that is being edited.
#[derive(Debug, Default)]
pub struct Editor {
    /// The kind that new notes take.
    pub kind: String,
    chart: Arc<Chart>,
    /// Indexes of notes, rising.
    selection: Arc<[usize]>,
    /// The selected cues, by beat. They are known by their values, as marks are.
    chosen_cues: Arc<[Cue]>,
    /// The step at index `n` leads to revision `n + 1`.
    steps: Vec<Step>,
    revision: Revision,
    /// No hold has ever been longer, which bounds the search for those that reach a beat.
    longest: f64,
}

impl Editor {
    /// Begins at revision 0, with nothing selected.
    pub fn new(chart: Arc<Chart>) -> Self {
        Self {
            longest: longest(chart.notes()),
            chart,
            ..Self::default()
        }
    }

    /// The chart as it is now. An edit copies it only if it is shared.
    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    /// The present revision.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Takes on a chart that was changed elsewhere, as one more revision.
    pub fn adopt(&mut self, chart: Arc<Chart>) {
        if !Arc::ptr_eq(&self.chart, &chart) {
            let diff = Diff::between(&self.chart, &chart);
            let has_same_notes = diff.notes().next().is_none();
            let selection = has_same_notes.then(|| self.selection.clone());
            self.chart = chart;
            self.record(diff, selection.unwrap_or_default());
        }
    }

    /// Brings back a revision with its selection. One that never was is ignored.
    pub fn go_to(&mut self, revision: Revision) {
        if revision > self.steps.len() {
            return;
        }
        let (mut fork, mut way_down) = (revision, Vec::new());
        while fork != self.revision {
            if fork > self.revision {
                way_down.push(fork);
                fork = self.steps[fork - 1].parent;
            } else {
                self.cross(self.revision, false);
            }
        }
        for revision in way_down.into_iter().rev() {
            self.cross(revision, true);
        }
    }

    /// Goes back to `revision`, and forgets the newest steps if they led here from it. A drag does
    /// this before each try, so that it leaves one step and harms no note on its way.
    pub fn retract(&mut self, revision: Revision) {
        while self.revision > revision && self.revision == self.steps.len() {
            self.cross(self.revision, false);
            self.steps.pop();
        }
        self.go_to(revision);
    }

    /// The indexes of the selected notes, rising.
    pub fn selection(&self) -> &[usize] {
        &self.selection
    }

    /// Selects these notes, and no other note or cue. Indexes past the last note are ignored.
    pub fn select(&mut self, indexes: impl IntoIterator<Item = usize>) {
        let count = self.chart.notes().len();
        let mut indexes: Vec<usize> = indexes.into_iter().filter(|it| *it < count).collect();
        indexes.sort_unstable();
        indexes.dedup();
        self.selection = indexes.into();
        self.chosen_cues = Arc::default();
    }

    /// The selected notes, in order.
    pub fn selected(&self) -> impl Iterator<Item = &Note> {
        let notes = self.chart.notes();
        self.selection.iter().map(|index| &notes[*index])
    }

    /// A chart of the selected notes and cues alone.
    pub fn copy(&self) -> Result<Chart, Invalid> {
        let mut copy = Chart::new(self.chart.lanes(), self.chart.tempo.clone())?;
        copy.set_notes(self.selected().cloned().collect())?;
        copy.set_cues(self.selected_cues().cloned().collect())?;
        Ok(copy)
    }

    /// Crosses the step that leads to `revision`.
    fn cross(&mut self, revision: Revision, is_forward: bool) {
        let step = &self.steps[revision - 1];
        Arc::make_mut(&mut self.chart).patch(&step.diff, is_forward);
        self.selection = step.selections[usize::from(is_forward)].clone();
        self.chosen_cues = step.chosen_cues[usize::from(is_forward)].clone();
        self.revision = if is_forward { revision } else { step.parent };
    }

    fn commit(&mut self, diff: Diff, selection: Arc<[usize]>) {
        if !diff.is_empty() {
            Arc::make_mut(&mut self.chart).patch(&diff, true);
        }
        self.record(diff, selection);
    }

    fn record(&mut self, diff: Diff, selection: Arc<[usize]>) {
        let before = std::mem::replace(&mut self.selection, selection.clone());
        if diff.is_empty() {
            return;
        }
        self.longest = self.longest.max(longest(diff.notes()));
        self.steps.push(Step {
            parent: self.revision,
            diff,
            selections: [before, selection],
            chosen_cues: [self.chosen_cues.clone(), self.chosen_cues.clone()],
            losses: Losses::default(),
        });
        self.revision = self.steps.len();
    }
}

fn longest<'a>(notes: impl IntoIterator<Item = &'a Note>) -> f64 {
    let lengths = notes.into_iter().map(|note| note.length);
    lengths.fold(0.0, f64::max)
}
