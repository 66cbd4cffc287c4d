//! What lies in a part of the chart, at a cost that does not grow with the rest.

use std::ops::{Range, RangeInclusive};

use super::snap::SAME_PLACE;
use super::{Editor, Snap, division_of};
use crate::chart::Note;
use crate::tempo::TempoMap;

/// More lines than any screen has room for.
const MOST_LINES: usize = 4096;

/// How strong a line of the grid is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// Within a beat.
    Part,
    /// On a beat.
    Beat,
    /// At the start of the bar with this number.
    Bar(i64),
}

/// A line of the grid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GridLine {
    /// Its song time.
    pub time: f64,
    /// How strong it is.
    pub weight: Weight,
}

/// A note as a timeline shows it.
#[derive(Debug, Clone, PartialEq)]
pub struct ShownNote<'a> {
    /// Its index in the chart.
    pub index: usize,
    /// The note itself.
    pub note: &'a Note,
    /// Its song time.
    pub time: f64,
    /// The song times of the part of a hold that is in view.
    pub hold: Option<[f64; 2]>,
    /// Which of the [divisions](super::DIVISIONS) of a beat it is on.
    pub division: Option<usize>,
    /// Whether it is selected.
    pub is_selected: bool,
}

/// The lines within `times`. Where they would be closer than `gap` seconds, the finer are left out.
pub fn grid(tempo: &TempoMap, times: Range<f64>, snap: Snap, gap: f64) -> Vec<GridLine> {
    let mut lines = Vec::new();
    let mut after = tempo.time_to_beat(times.start) - 2.0 * SAME_PLACE;
    while lines.len() < MOST_LINES {
        let beats_in_gap = gap * tempo.bpm_at(after + SAME_PLACE) / 60.0;
        let bars_in_gap = beats_in_gap / f64::from(tempo.beats_per_bar_at(after));
        let stride = u64::from((bars_in_gap.ceil() as u32).max(1)).next_power_of_two() as i64;
        let bar = tempo.bar_at(after + SAME_PLACE).div_euclid(stride);
        let next_bar = tempo.bar_to_beat(bar.saturating_add(1).saturating_mul(stride));
        let fits = |snap: &Snap| snap.0 > 0 && f64::from(snap.0) * beats_in_gap <= 1.0;
        let finest = [snap, Snap(1)].into_iter().find(fits);
        let beat = finest.map_or(next_bar, |snap| snap.step(after, 1).min(next_bar));
        let time = tempo.beat_to_time(beat);
        if !(f64::MIN..times.end).contains(&time) {
            break;
        }
        let weight = if tempo.starts_bar(beat) {
            Weight::Bar(tempo.bar_at(beat))
        } else if beat.fract() == 0.0 {
            Weight::Beat
        } else {
            Weight::Part
        };
        lines.push(GridLine { time, weight });
        after = beat.max(tempo.time_to_beat(time + gap / 8.0));
    }
    lines
}

impl Editor {
    /// The notes that touch `beats`, edges included, each with its index.
    pub fn notes_in(&self, beats: Range<f64>) -> impl Iterator<Item = (usize, &Note)> {
        let (start, end) = (beats.start - SAME_PLACE, beats.end + SAME_PLACE);
        let first = self.first_from(start - self.longest);
        (first..)
            .zip(&self.chart.notes()[first..])
            .take_while(move |(_, note)| note.beat <= end)
            .filter(move |(_, note)| note.end_beat() >= start)
    }

    /// The notes that touch `times`, but for taps within `gap` seconds of the last in their lane.
    pub fn shown_notes(&self, times: Range<f64>, gap: f64) -> impl Iterator<Item = ShownNote<'_>> {
        let mut last_shown = vec![f64::MIN; self.chart.lanes()];
        let notes = self.notes_in(self.beats_of(&times));
        notes.filter_map(move |(index, note)| {
            let time = self.chart.time_of(note);
            if time < last_shown[note.lane] + gap && !note.is_hold() {
                return None;
            }
            last_shown[note.lane] = time;
            let end = || self.chart.end_time_of(note).min(times.end);
            Some(ShownNote {
                index,
                note,
                time,
                hold: note.is_hold().then(|| [time.max(times.start), end()]),
                division: division_of(note.beat),
                is_selected: self.selection.binary_search(&index).is_ok(),
            })
        })
    }

    /// The song times of the notes that begin within `times`, once for a chord.
    pub fn note_times(&self, times: Range<f64>) -> Vec<f64> {
        let notes = self.notes_in(self.beats_of(&times));
        let mut found: Vec<f64> = notes.map(|(_, note)| self.chart.time_of(note)).collect();
        found.retain(|time| times.contains(time));
        found.dedup();
        found
    }

    /// The song time and the sound of each note and cue that has one and begins within `times`.
    pub fn key_sounds(&self, times: Range<f64>) -> impl Iterator<Item = (f64, &str)> {
        let notes = self.notes_in(self.beats_of(&times));
        let cues = self.chart.cues().iter();
        notes
            .map(|(_, note)| (note.beat, note.sound()))
            .chain(cues.map(|cue| (cue.beat, cue.sound.as_str())))
            .filter(|(_, sound)| !sound.is_empty())
            .map(|(beat, sound)| (self.chart.tempo.beat_to_time(beat), sound))
            .filter(move |(time, _)| times.contains(time))
    }

    /// The indexes of the notes that begin within `beats` and `lanes`.
    pub fn notes_in_box(
        &self,
        beats: Range<f64>,
        lanes: RangeInclusive<i64>,
    ) -> impl Iterator<Item = usize> {
        let indexes = self.beginning_in(beats);
        indexes.filter(move |&index| lanes.contains(&(self.chart.notes()[index].lane as i64)))
    }

    /// Of the notes over a lane that touch `beats`, the one that begins nearest to their middle.
    pub fn note_at(&self, beats: Range<f64>, lane: usize) -> Option<usize> {
        let middle = beats.start.midpoint(beats.end);
        let distance = |note: &Note| (note.beat - middle).abs();
        let candidates = self.notes_in(beats).filter(|(_, note)| {
            let left = note.lane_at(middle - note.beat).round() as usize;
            (left..left + note.width()).contains(&lane)
        });
        let nearest = candidates.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        nearest.map(|(index, _)| index)
    }

    /// The indexes of the notes that begin within `beats`, in any lane.
    pub fn beginning_in(&self, beats: Range<f64>) -> Range<usize> {
        let [first, end] = [beats.start, beats.end].map(|it| self.first_from(it - SAME_PLACE));
        first..end.max(first)
    }

    /// The beat on which the last note ends.
    pub fn last_beat(&self) -> Option<f64> {
        let last = self.chart.notes().last()?.beat;
        let ends = self.notes_in(last..last).map(|(_, note)| note.end_beat());
        ends.reduce(f64::max)
    }

    fn beats_of(&self, times: &Range<f64>) -> Range<f64> {
        self.chart.tempo.time_to_beat(times.start)..self.chart.tempo.time_to_beat(times.end)
    }

    pub(super) fn first_from(&self, beat: f64) -> usize {
        self.chart.notes().partition_point(|note| note.beat < beat)
    }
}
