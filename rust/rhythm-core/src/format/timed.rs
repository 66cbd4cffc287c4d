//! A chart that is being read from a game that counts in seconds, where Rhythm counts in beats.

use std::fmt::Display;

use super::grid::{self, EXTREME_TEMPOS, SAME_TIME, TEMPO_RANGE, TempoPoint};
use super::overlaps::untangle;
use super::speeds::{self, Steps};
use super::tally::Tally;
use super::{MAX_SECONDS, check_mark_count, check_seconds, set_marks};
use crate::Invalid;
use crate::chart::{Chart, Cue, Note, check_note_count};

/// Until [`Self::into_chart`], every `beat` and `length` in it is in seconds.
#[derive(Default, Clone)]
pub struct Timed {
    /// Scroll speeds by time, in any order.
    pub speeds: Steps,
    /// Whether notes also travel faster at a faster tempo.
    pub scrolls_with_tempo: bool,
    tempos: Vec<TempoPoint>,
    notes: Vec<Note>,
    cues: Vec<Cue>,
}

impl Timed {
    /// Sets the tempo from a point on, in place of any that was set at that time or later.
    pub fn set_tempo(
        &mut self,
        point: TempoPoint,
        place: impl Display,
        tally: &mut Tally,
    ) -> Result<(), Invalid> {
        if !is_near(point.time) {
            tally.add("tempos left out for being more than 24 hours away", place);
            return Ok(());
        }
        if !TEMPO_RANGE.contains(&point.stated_bpm) {
            tally.add(EXTREME_TEMPOS, &place);
        }
        let kept = (self.tempos).partition_point(|it| it.time < point.time - SAME_TIME);
        self.tempos.truncate(kept);
        self.tempos.push(point);
        check_mark_count(self.tempos.len()).map_err(|error| error.at(place))
    }

    pub fn has_tempo(&self) -> bool {
        !self.tempos.is_empty()
    }

    pub fn add_note(&mut self, note: Note, place: impl Display) -> Result<(), Invalid> {
        check_seconds("a note", note.beat)
            .and_then(|_| check_seconds("a note's end", note.end_beat()))
            .and_then(|_| check_note_count(self.notes.len() + 1))
            .map_err(|error| error.at(place))?;
        self.notes.push(note);
        Ok(())
    }

    pub fn add_cue(
        &mut self,
        cue: Cue,
        place: impl Display,
        tally: &mut Tally,
    ) -> Result<(), Invalid> {
        if !is_near(cue.beat) || !is_near(cue.beat + cue.length) {
            tally.add("cues left out for being more than 24 hours away", place);
            return Ok(());
        }
        self.cues.push(cue);
        check_mark_count(self.cues.len()).map_err(|error| error.at(place))
    }

    pub fn into_chart(mut self, lanes: usize, tally: &mut Tally) -> Result<Chart, Invalid> {
        let tempo = grid::tempo_map(&self.tempos)?;
        let in_beats = |start: f64, length: f64| {
            let [start, end] = [start, start + length].map(|time| grid::beat_at(&tempo, time));
            (start, grid::tidy(end - start).max(0.0))
        };
        for note in &mut self.notes {
            (note.beat, note.length) = in_beats(note.beat, note.length);
        }
        for cue in &mut self.cues {
            (cue.beat, cue.length) = in_beats(cue.beat, cue.length);
        }
        let mut chart = Chart::new(lanes, tempo)?;
        chart.set_notes(untangle(self.notes, tally))?;

        self.speeds.retain(|&(time, _)| is_near(time));
        self.speeds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let tempos = if self.scrolls_with_tempo {
            self.tempos.as_slice()
        } else {
            &[]
        };
        let speeds = speeds::by_time_for_chart(&self.speeds, tempos, &chart, tally);
        check_mark_count(speeds.len())?;
        set_marks(&mut chart, self.cues, speeds, tally)?;
        Ok(chart)
    }
}

fn is_near(time: f64) -> bool {
    time.abs() <= MAX_SECONDS
}
