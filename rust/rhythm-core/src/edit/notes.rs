//! The operations on notes. Each leaves what it made selected, in place of any note already there.

use std::ops::Range;

use super::snap::{SAME_PLACE, tidy};
use super::{Editor, Losses, Snap};
use crate::Invalid;
use crate::chart::{Extra, Note, PathPoint};

/// A key that is down for less than this, in seconds, was tapped.
const SHORTEST_RECORDED_HOLD: f64 = 0.3;

impl Editor {
    /// Adds a note.
    pub fn place(&mut self, note: Note) -> Result<(), Invalid> {
        self.chosen_cues = Default::default();
        self.exchange(&[], vec![note])
    }

    /// Removes the note that covers a place, or adds one if there is none.
    pub fn toggle(&mut self, beat: f64, lane: usize) -> Result<(), Invalid> {
        match self.note_at(beat..beat, lane) {
            Some(index) => self.exchange(&[index], Vec::new()),
            None => self.place(self.new_note(beat, lane, 0.0)),
        }
    }

    /// Adds the note for a key that went down and came up at these song times.
    pub fn record_key(&mut self, lane: usize, times: [f64; 2], snap: Snap) -> Result<(), Invalid> {
        let [beat, end] = times.map(|time| snap.nearest(self.chart.tempo.time_to_beat(time)));
        let is_hold = times[1] - times[0] >= SHORTEST_RECORDED_HOLD;
        let length = if is_hold { end - beat } else { 0.0 };
        // The release completes the tap that the press has left, which is no loss.
        let tap = self.new_note(beat, lane, 0.0);
        let is_pressed = |index: &usize| self.chart.notes()[*index] == tap;
        let pressed = self.note_at(beat..beat, lane).filter(is_pressed);
        self.chosen_cues = Default::default();
        self.exchange(pressed.as_slice(), vec![self.new_note(beat, lane, length)])
    }

    /// Makes the last note of a lane up to `beat` end there.
    pub fn hold_until(&mut self, beat: f64, lane: usize) -> Result<(), Invalid> {
        let earlier = &self.chart.notes()[..self.first_from(beat + SAME_PLACE)];
        let index = earlier.iter().rposition(|note| note.lane == lane);
        let index = index.ok_or_else(|| Invalid("this lane has no earlier note to hold".into()))?;
        self.rewrite_at(&[index], |note| note.length = (beat - note.beat).max(0.0))
    }

    /// Removes the selected notes.
    pub fn delete(&mut self) -> Result<(), Invalid> {
        self.exchange(&self.selection.clone(), Vec::new())
    }

    /// Moves the selected notes, across no more lanes than all of them can go.
    pub fn shift(&mut self, beats: f64, lanes: i64) -> Result<(), Invalid> {
        let last = self.chart.lanes() as i64 - 1;
        let lanes = self.selected().fold(lanes, |lanes, note| {
            lanes.clamp(
                -(note.leftmost_lane() as i64),
                last + 1 - note.lanes_needed() as i64,
            )
        });
        self.rewrite(|note| {
            note.beat += beats;
            *note = note.moved_across(|lane| lane + lanes as f64);
        })
    }

    /// Lengthens the selected notes, or shortens them as far as taps.
    pub fn stretch(&mut self, beats: f64) -> Result<(), Invalid> {
        self.rewrite(|note| {
            let length = note.length + beats;
            note.length = if length < SAME_PLACE { 0.0 } else { length };
        })
    }

    /// Turns the selected notes' lanes from left to right.
    pub fn mirror(&mut self) -> Result<(), Invalid> {
        let lanes = self.chart.lanes();
        self.rewrite(|note| *note = note.moved_across(|lane| (lanes - note.width()) as f64 - lane))
    }

    /// Moves both ends of the selected notes to the nearest lines.
    pub fn quantise(&mut self, snap: Snap) -> Result<(), Invalid> {
        self.rewrite(|note| {
            let end = snap.nearest(note.end_beat());
            note.beat = snap.nearest(note.beat);
            note.length = end - note.beat;
        })
    }

    /// Changes the kind or the data of each selected note.
    pub fn change_extras(&mut self, change: impl Fn(&mut Extra)) -> Result<(), Invalid> {
        self.rewrite(|note| {
            let mut extra = note.extra.as_deref().cloned().unwrap_or_default();
            change(&mut extra);
            *note = note.clone().with_extra(extra);
        })
    }

    /// Adds notes that are in order, from any chart, with the first of them on `beat`.
    pub fn paste(&mut self, notes: &[Note], beat: f64) -> Result<(), Invalid> {
        let needed = notes.iter().map(Note::lanes_needed).max().unwrap_or(0);
        if needed > self.chart.lanes() {
            return Err(Invalid(format!(
                "these notes need {needed} lanes, and the chart has {}",
                self.chart.lanes()
            )));
        }
        let moved = notes.iter().map(|note| Note {
            beat: beat + (note.beat - notes[0].beat),
            ..note.clone()
        });
        self.exchange(&[], moved.collect())
    }

    /// Replaces the notes that begin within `beats` by those of `notes` that do, but for any that
    /// an earlier hold covers.
    pub fn fill(&mut self, beats: Range<f64>, notes: &[Note]) -> Result<(), Invalid> {
        let beats = beats.start - SAME_PLACE..beats.end - SAME_PLACE;
        let old = self.first_from(beats.start)..self.first_from(beats.end);
        let mut held_until = vec![f64::MIN; self.chart.lanes()];
        for note in &self.chart.notes()[self.first_from(beats.start - self.longest)..old.start] {
            held_until[note.lane] = held_until[note.lane].max(note.end_beat());
        }
        let is_free = |note: &Note| held_until.get(note.lane).is_none_or(|it| note.beat > *it);
        let new = notes.iter().filter(|note| beats.contains(&note.beat));
        let new = new.filter(|note| is_free(note)).cloned().collect();
        let (before, losses) = (self.revision, Losses::of_notes(old.len()));
        self.exchange(&old.collect::<Vec<_>>(), new)?;
        self.count_losses(before, losses);
        Ok(())
    }

    fn rewrite(&mut self, change: impl FnMut(&mut Note)) -> Result<(), Invalid> {
        self.rewrite_at(&self.selection.clone(), change)
    }

    fn rewrite_at(
        &mut self,
        indexes: &[usize],
        change: impl FnMut(&mut Note),
    ) -> Result<(), Invalid> {
        let old = indexes.iter().map(|index| &self.chart.notes()[*index]);
        let mut notes: Vec<Note> = old.clone().cloned().collect();
        notes.iter_mut().for_each(change);
        let (before, losses) = (self.revision, Losses::of_lengths(old.zip(&notes)));
        self.exchange(indexes, notes)?;
        self.count_losses(before, losses);
        Ok(())
    }

    /// Touches only the run of notes between the first and the last that come or go.
    fn exchange(&mut self, removed: &[usize], mut added: Vec<Note>) -> Result<(), Invalid> {
        for note in &mut added {
            (note.beat, note.length) = (tidy(note.beat), tidy(note.length));
            cut_path(note);
        }
        added.sort_by(Note::order);
        let count_with_no_loss = self.chart.notes().len() - removed.len() + added.len();
        added.dedup_by(|a, b| a.order(b).is_eq());

        let outermost = added.first().into_iter().chain(added.last());
        let edges = outermost
            .flat_map(|note| [note.beat - SAME_PLACE, note.beat + SAME_PLACE])
            .map(|beat| self.first_from(beat))
            .chain(removed.first().copied())
            .chain(removed.last().map(|index| index + 1));
        let span = edges.clone().min().unwrap_or(0)..edges.max().unwrap_or(0);

        let is_replaced = |old: &Note| {
            let first = added.partition_point(|new| new.beat <= old.beat - SAME_PLACE);
            let near = added[first..].iter();
            near.take_while(|new| new.beat < old.beat + SAME_PLACE)
                .any(|new| new.lane == old.lane)
        };
        let mut merged: Vec<(&Note, bool)> = span
            .clone()
            .filter(|index| removed.binary_search(index).is_err())
            .map(|index| (&self.chart.notes()[index], false))
            .filter(|(old, _)| !is_replaced(old))
            .chain(added.iter().map(|new| (new, true)))
            .collect();
        merged.sort_by(|a, b| a.0.order(b.0));

        let numbered = (span.start..).zip(&merged);
        let selection = numbered.filter_map(|(index, (_, is_new))| is_new.then_some(index));
        let selection = selection.collect();
        let notes: Vec<Note> = merged.into_iter().map(|(note, _)| note.clone()).collect();
        let diff = self.chart.diff_notes(span, &notes)?;
        let before = self.revision;
        self.commit(diff, selection);
        let replaced = count_with_no_loss - self.chart.notes().len();
        self.count_losses(before, Losses::of_notes(replaced));
        Ok(())
    }
}

/// Ends the path of a slide that was shortened where its tail now is.
fn cut_path(note: &mut Note) {
    let beat = note.length;
    if let Some(beyond) = note.path().iter().position(|point| point.beat > beat) {
        let lane = note.lane_at(beat + SAME_PLACE);
        let is_reached = note.path()[beyond].beat <= beat + SAME_PLACE;
        let lane = if is_reached { lane } else { note.lane_at(beat) };
        *note = note.edited(|extra| {
            extra.path.truncate(beyond);
            extra.path.push(PathPoint { beat, lane });
            extra.path.retain(|_| beat > 0.0);
        });
    }
}
