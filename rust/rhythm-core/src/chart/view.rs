//! A chart's notes on a tempo map, which in play is the song's and not the chart's own.

use super::{Chart, Cue, Note, ScrollSpeed, is_at_or_after};
use crate::Invalid;
use crate::tempo::TempoMap;

/// A chart, timed by some tempo map.
#[derive(Debug, Clone, Copy)]
pub struct ChartView<'a> {
    chart: &'a Chart,
    /// Where its beats fall.
    pub tempo: &'a TempoMap,
}

impl Chart {
    /// This chart on its own tempo map.
    pub fn view(&self) -> ChartView<'_> {
        self.on(&self.tempo)
    }

    /// This chart on another tempo map.
    pub fn on<'a>(&'a self, tempo: &'a TempoMap) -> ChartView<'a> {
        ChartView { chart: self, tempo }
    }
}

impl<'a> ChartView<'a> {
    /// See [`Chart::lanes`].
    pub fn lanes(self) -> usize {
        self.chart.lanes()
    }

    /// See [`Chart::notes`].
    pub fn notes(self) -> &'a [Note] {
        self.chart.notes()
    }

    /// See [`Chart::note`].
    pub fn note(self, index: i64) -> Result<&'a Note, Invalid> {
        self.chart.note(index)
    }

    /// See [`Chart::cues`].
    pub fn cues(self) -> &'a [Cue] {
        self.chart.cues()
    }

    /// The cue at an index that a script gave.
    pub fn cue(self, index: i64) -> Result<&'a Cue, Invalid> {
        let cue = usize::try_from(index)
            .ok()
            .and_then(|at| self.cues().get(at));
        let count = self.cues().len();
        cue.ok_or_else(|| {
            Invalid(format!(
                "cue index {index} is out of range; the cue count is {count}"
            ))
        })
    }

    /// The index of the last cue of a name that is due by `time`.
    pub fn cue_in_force(self, name: &str, time: f64) -> Option<usize> {
        let due = self
            .cues()
            .partition_point(|cue| is_at_or_after(time, self.tempo.beat_to_time(cue.beat)));
        self.cues()[..due].iter().rposition(|cue| cue.name == name)
    }

    /// How far `time` is through a cue's beats, from 0 to 1.
    pub fn progress_of(self, cue: &Cue, time: f64) -> f64 {
        if is_at_or_after(time, self.tempo.beat_to_time(cue.beat + cue.length)) {
            return 1.0;
        }
        (self.tempo.time_to_beat(time) - cue.beat).max(0.0) / cue.length.max(f64::MIN_POSITIVE)
    }

    /// See [`Chart::scroll_speeds`].
    pub fn scroll_speeds(self) -> &'a [ScrollSpeed] {
        self.chart.scroll_speeds()
    }

    /// See [`Chart::check_lane`].
    pub fn check_lane(self, lane: i64) -> Result<usize, Invalid> {
        self.chart.check_lane(lane)
    }

    /// The song time at which a note is due.
    pub fn time_of(self, note: &Note) -> f64 {
        self.tempo.beat_to_time(note.beat)
    }

    /// The song time at which a note ends.
    pub fn end_time_of(self, note: &Note) -> f64 {
        self.tempo.beat_to_time(note.end_beat())
    }

    /// The index of the first note that is due at `time` or later.
    pub fn first_note_from(self, time: f64) -> usize {
        self.notes()
            .partition_point(|note| !is_at_or_after(self.time_of(note), time))
    }
}
