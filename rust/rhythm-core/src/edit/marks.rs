//! Everything on a beat that is not a note.

use std::mem::discriminant;
use std::ops::Range;

use super::{Editor, Keep, Losses};
use crate::Invalid;
use crate::chart::{Cue, ScrollSpeed};
use crate::tempo::{Pause, TempoChange};

/// A cue, or a change in the timing. It is known by its values.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    /// A tempo, and perhaps a meter.
    Tempo(TempoChange),
    /// A pause after the notes on its beat.
    Stop(Pause),
    /// A pause before the notes on its beat.
    Delay(Pause),
    /// A scroll speed.
    Speed(ScrollSpeed),
    /// A cue.
    Cue(Cue),
}

impl Mark {
    /// Where it is.
    pub fn beat(&self) -> f64 {
        match self {
            Self::Tempo(change) => change.beat,
            Self::Stop(pause) | Self::Delay(pause) => pause.beat,
            Self::Speed(change) => change.beat,
            Self::Cue(cue) => cue.beat,
        }
    }

    /// A beat has room for many cues, but for one of each other sort.
    fn displaces(&self, other: &Self) -> bool {
        let is_alike = discriminant(self) == discriminant(other);
        is_alike && self.beat() == other.beat() && !matches!(self, Self::Cue(_))
    }
}

impl Editor {
    /// The marks within `beats`, by beat.
    pub fn marks(&self, beats: Range<f64>) -> Vec<Mark> {
        fn within<T: Clone>(list: &[T], beats: &Range<f64>, mark: fn(T) -> Mark) -> Vec<Mark> {
            let [first, end] = [beats.start, beats.end]
                .map(|beat| list.partition_point(|it| mark(it.clone()).beat() < beat));
            let items = list[first..end.max(first)].iter();
            items.cloned().map(mark).collect()
        }
        let timing = self.chart.tempo.timing();
        let mut marks = within(&timing.changes, &beats, Mark::Tempo);
        marks.extend(within(&timing.delays, &beats, Mark::Delay));
        marks.extend(within(&timing.stops, &beats, Mark::Stop));
        marks.extend(within(self.chart.scroll_speeds(), &beats, Mark::Speed));
        marks.extend(within(self.chart.cues(), &beats, Mark::Cue));
        marks.sort_by(|a, b| a.beat().total_cmp(&b.beat()));
        marks
    }

    /// The same, but for any within `gap` seconds of an earlier one on another beat. A cue hides only cues.
    pub fn marks_apart(&self, beats: Range<f64>, gap: f64) -> Vec<Mark> {
        let time_of = |mark: &Mark| self.chart.tempo.beat_to_time(mark.beat());
        let mut marks = self.marks(beats);
        marks.dedup_by(|later, kept| {
            let apart = time_of(later) - time_of(kept);
            let is_cue = |mark: &Mark| matches!(mark, Mark::Cue(_));
            apart > 0.0 && apart < gap && (is_cue(later) || !is_cue(kept))
        });
        marks
    }

    /// Takes out the `old` mark and puts in the `new`. Either may be absent.
    pub fn swap_mark(
        &mut self,
        old: Option<&Mark>,
        new: Option<Mark>,
        keep: Keep,
    ) -> Result<(), Invalid> {
        let mut marks = self.marks(f64::NEG_INFINITY..f64::INFINITY);
        let mut place = marks.len();
        if let Some(old) = old {
            let found = marks.iter().position(|mark| mark == old);
            place = found.ok_or_else(|| Invalid("that marker is no longer there".into()))?;
            marks.remove(place);
        }
        let mut losses = Losses::default();
        if let Some(new) = new {
            let is_lost = |other: &&Mark| new.displaces(other) && new != **other;
            losses.marks = marks.iter().filter(is_lost).count();
            marks.retain(|other| !new.displaces(other));
            marks.insert(place.min(marks.len()), new);
        }

        let (mut cues, mut speeds) = (Vec::new(), Vec::new());
        let tempo = self.chart.tempo.edited(|timing| {
            timing.changes.clear();
            timing.stops.clear();
            timing.delays.clear();
            for mark in marks {
                match mark {
                    Mark::Tempo(change) => timing.changes.push(change),
                    Mark::Stop(pause) => timing.stops.push(pause),
                    Mark::Delay(pause) => timing.delays.push(pause),
                    Mark::Speed(change) => speeds.push(change),
                    Mark::Cue(cue) => cues.push(cue),
                }
            }
        })?;
        let mut frame = self.chart.without_notes();
        frame.set_cues(cues)?;
        frame.set_scroll_speeds(speeds)?;
        let before = self.revision;
        self.reframe(frame, tempo, keep)?;
        self.count_losses(before, losses);
        Ok(())
    }
}
