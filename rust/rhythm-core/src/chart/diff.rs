//! The difference between two states of a chart, which can be applied in either direction.

use std::ops::Range;

use super::{Chart, Note, check_note_count};
use crate::Invalid;

/// One run of notes exchanged for another, and all else if any of it changed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Diff {
    start: usize,
    /// Before and after.
    notes: [Vec<Note>; 2],
    /// Before and after, without their notes.
    frames: Option<Box<[Chart; 2]>>,
}

impl Diff {
    pub fn between(old: &Chart, new: &Chart) -> Self {
        Self {
            frames: frames(old, new),
            ..Self::of_notes(0, &old.notes, &new.notes)
        }
    }

    fn of_notes(start: usize, old: &[Note], new: &[Note]) -> Self {
        let is_same = |(a, b): &(&Note, &Note)| a == b;
        let head = old.iter().zip(new).take_while(is_same).count();
        let rests = [&old[head..], &new[head..]];
        let from_the_end = rests[0].iter().rev().zip(rests[1].iter().rev());
        let tail = from_the_end.take_while(is_same).count();
        Self {
            start: start + head,
            notes: rests.map(|rest| rest[..rest.len() - tail].to_vec()),
            frames: None,
        }
    }

    /// Joins a change that leaves the notes alone to this one, which changes only notes.
    pub fn take_frames(&mut self, other: Self) {
        self.frames = other.frames;
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_none() && self.notes.iter().all(Vec::is_empty)
    }

    /// The notes that it takes out or puts in.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().flatten()
    }
}

fn frames(old: &Chart, new: &Chart) -> Option<Box<[Chart; 2]>> {
    let frames = [old.without_notes(), new.without_notes()];
    (frames[0] != frames[1]).then(|| Box::new(frames))
}

impl Chart {
    pub(crate) fn without_notes(&self) -> Self {
        Self {
            info: self.info.clone(),
            tempo: self.tempo.clone(),
            lanes: self.lanes,
            source_first_beat: self.source_first_beat,
            notes: Vec::new(),
            cues: self.cues.clone(),
            scroll_speeds: self.scroll_speeds.clone(),
            longest_hold: Default::default(),
        }
    }

    /// The change that puts `notes` in place of `span`. They must be in order, and belong there.
    pub(crate) fn diff_notes(&self, span: Range<usize>, notes: &[Note]) -> Result<Diff, Invalid> {
        check_note_count(self.notes.len() - span.len() + notes.len())?;
        notes.iter().try_for_each(|note| self.check_note(note))?;
        Ok(Diff::of_notes(span.start, &self.notes[span], notes))
    }

    /// The change that keeps the notes, none longer than `longest`, and takes all else from `frame`,
    /// which has the same lanes.
    pub(crate) fn diff_frame(&self, frame: &Self, longest: f64) -> Result<Diff, Invalid> {
        let last = self.notes.last().map_or(0.0, |note| note.beat);
        let ending = self.notes.iter().rev();
        let ending = ending.take_while(|note| note.beat + longest >= last);
        let mut outermost = self.notes.first().into_iter().chain(ending);
        outermost.try_for_each(|note| frame.check_note(note))?;
        Ok(Diff {
            frames: frames(self, frame),
            ..Diff::default()
        })
    }

    /// Makes a change to the state before it, or takes it back from the state after it.
    pub(crate) fn patch(&mut self, diff: &Diff, is_forward: bool) {
        let (from, to) = (usize::from(!is_forward), usize::from(is_forward));
        let span = diff.start..diff.start + diff.notes[from].len();
        self.longest_hold.include(&diff.notes[to]);
        self.notes.splice(span, diff.notes[to].iter().cloned());
        if let Some(frames) = &diff.frames {
            *self = Self {
                notes: std::mem::take(&mut self.notes),
                ..frames[to].clone()
            };
        }
    }
}
