//! The operations on the grid as a whole.

use super::snap::{SAME_PLACE, tidy};
use super::{Editor, Losses};
use crate::Invalid;
use crate::chart::{Chart, Diff, Note};
use crate::tempo::{TempoMap, Timing};

/// What notes, cues and scroll speeds hold on to when the grid changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// They move with the grid.
    Beats,
    /// They stay with the audio.
    Times,
}

/// A change to the grid.
#[derive(Debug, Clone, PartialEq)]
pub enum Retime {
    /// Takes another map.
    To(TempoMap),
    /// Sets the tempo that holds at a beat, from where it begins.
    Bpm {
        /// Anywhere in the tempo's stretch.
        beat: f64,
        /// Beats a minute.
        bpm: f64,
    },
    /// Counts so many beats for each one now. Tempo changes and pauses keep their times.
    Scale(f64),
    /// Counts from this beat as beat 0. Tempo changes and pauses keep their times.
    Recount(f64),
    /// Moves the whole grid later by so many seconds.
    Slide(f64),
    /// Changes the tempo before a beat, so that the beat falls on a song time.
    Pin {
        /// After the beat on which its tempo begins.
        beat: f64,
        /// Where it is to be.
        time: f64,
    },
}

impl Retime {
    pub(super) fn applied_to(self, map: &TempoMap) -> Result<TempoMap, Invalid> {
        match self {
            Self::To(other) => Ok(other),
            Self::Bpm { beat, bpm } => map.edited(|timing| {
                let index = governing(timing, beat);
                timing.changes[index].bpm = bpm;
            }),
            Self::Scale(factor) => map.edited(|timing| {
                timing.changes.iter_mut().for_each(|it| it.bpm *= factor);
                move_events(timing, 0, |beat| beat * factor);
            }),
            Self::Recount(first) => map.edited(|timing| {
                let delays = timing.delays.iter().filter(|it| it.beat == first);
                let waited: f64 = delays.map(|it| it.seconds).sum();
                timing.first_beat = map.beat_to_time(first) - waited;
                // The opening entry stays, and the bars with it, unless the next would pass it.
                let next = timing.changes.get(1).map_or(f64::MAX, |it| it.beat - first);
                let staying = usize::from(timing.changes[0].beat < next);
                move_events(timing, staying, |beat| beat - first);
            }),
            Self::Slide(seconds) => map.edited(|timing| {
                timing.first_beat = ((timing.first_beat + seconds) * 1e6).round() / 1e6 + 0.0;
            }),
            Self::Pin { beat, time } => {
                let index = governing(map.timing(), beat - SAME_PLACE);
                let change = map.timing().changes[index];
                // Maps hang from beat 0, so a tempo moves only what is after that.
                let from = if index == 0 { 0.0 } else { change.beat };
                let beats = beat - from.max(0.0);
                let seconds = beats * 60.0 / change.bpm + time - map.beat_to_time(beat);
                if beats <= 0.0 || seconds <= 0.0 {
                    return Err(Invalid("the beat must stay after its tempo begins".into()));
                }
                let bpm = (60.0 * beats / seconds * 1e3).round() / 1e3;
                map.edited(|timing| timing.changes[index].bpm = bpm)
            }
        }
    }
}

fn governing(timing: &Timing, beat: f64) -> usize {
    let begun = timing.changes.partition_point(|it| it.beat <= beat);
    begun.saturating_sub(1)
}

/// How many tempo changes and pauses of `old` have none of their sort on their beat in `new`.
fn count_dropped(old: &Timing, new: &Timing) -> usize {
    let beats = |timing: &Timing| -> [Vec<f64>; 3] {
        [
            timing.changes.iter().skip(1).map(|it| it.beat).collect(),
            timing.stops.iter().map(|it| it.beat).collect(),
            timing.delays.iter().map(|it| it.beat).collect(),
        ]
    };
    let dropped = |(old, new): (Vec<f64>, Vec<f64>)| {
        let is_dropped = |beat: &&f64| new.binary_search_by(|it| it.total_cmp(beat)).is_err();
        old.iter().filter(is_dropped).count()
    };
    beats(old).into_iter().zip(beats(new)).map(dropped).sum()
}

fn move_events(timing: &mut Timing, staying: usize, to: impl Fn(f64) -> f64) {
    let changes = timing.changes[staying..].iter_mut().map(|it| &mut it.beat);
    let pauses = timing.stops.iter_mut().chain(&mut timing.delays);
    for beat in changes.chain(pauses.map(|it| &mut it.beat)) {
        *beat = tidy(to(*beat));
    }
}

impl Editor {
    /// Changes the grid.
    pub fn retime(&mut self, change: Retime, keep: Keep) -> Result<(), Invalid> {
        let is_other_map = matches!(change, Retime::To(_));
        let tempo = change.applied_to(&self.chart.tempo)?;
        let dropped =
            is_other_map.then(|| count_dropped(self.chart.tempo.timing(), tempo.timing()));
        let before = self.revision;
        self.reframe(self.chart.without_notes(), tempo, keep)?;
        self.count_losses(before, Losses::of_marks(dropped.unwrap_or(0)));
        Ok(())
    }

    /// Gives the notes a new `frame`, which is still on the old grid, and moves both to `tempo`.
    pub(super) fn reframe(
        &mut self,
        mut frame: Chart,
        tempo: TempoMap,
        keep: Keep,
    ) -> Result<(), Invalid> {
        let old = &self.chart.tempo;
        if keep == Keep::Beats || tempo == *old {
            frame.set_tempo(tempo)?;
            let diff = self.chart.diff_frame(&frame, self.longest)?;
            self.commit(diff, self.selection.clone());
            return Ok(());
        }
        let moved = |beat: f64| tidy(tempo.time_to_beat(old.beat_to_time(beat)));
        let (mut cues, mut speeds) = (frame.cues().to_vec(), frame.scroll_speeds().to_vec());
        let span = |from: f64, beats: f64| tidy(moved(from + beats) - moved(from)).max(0.0);
        for cue in &mut cues {
            (cue.beat, cue.length) = (moved(cue.beat), span(cue.beat, cue.length));
        }
        speeds.iter_mut().for_each(|it| it.beat = moved(it.beat));
        let notes = self.chart.notes().iter().map(|note| {
            let (beat, length) = (moved(note.beat), span(note.beat, note.length));
            let mut note = note.clone();
            if !note.path().is_empty() {
                note = note.edited(|extra| {
                    extra.path.retain(|_| length > 0.0);
                    for point in &mut extra.path {
                        point.beat = span(note.beat, point.beat).min(length);
                    }
                });
            }
            Note {
                beat,
                length,
                ..note
            }
        });
        let mut chart = Chart::new(frame.lanes(), tempo.clone())?;
        chart.info = frame.info;
        chart.set_cues(cues)?;
        let speed_count = speeds.len();
        // A new stop may gather several on its beat, of which the last holds.
        for speed in speeds {
            chart.add_scroll_speed(speed)?;
        }
        let notes: Vec<Note> = notes.collect();
        let losses = Losses {
            marks: speed_count.saturating_sub(chart.scroll_speeds().len()),
            ..Losses::of_lengths(self.chart.notes().iter().zip(&notes))
        };
        chart.set_notes(notes)?;
        let before = self.revision;
        self.commit(Diff::between(&self.chart, &chart), self.selection.clone());
        self.count_losses(before, losses);
        Ok(())
    }
}
