//! A chart's notes and cues, as they come into view and fall due.

use super::travel::Travel;
use crate::chart::{ChartView, is_at_or_after};

/// Something that a chart announces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Due {
    /// This note has come into view.
    Appeared(usize),
    /// This cue has come into view.
    CueAppeared(usize),
    /// This cue is due.
    Cue(usize),
    /// This note is due.
    Reached(usize),
    /// The last note and cue have passed.
    Finished,
}

/// A place in a chart.
#[derive(Debug, Clone, Default)]
pub struct Feed {
    /// The song seconds for which a note is in view before it is due, at a scroll speed of 1.
    pub lead_time: f64,
    /// Whether notes travel evenly, whatever the chart's scroll speeds are.
    pub ignores_scroll_speeds: bool,
    travel: Travel,
    appeared: usize,
    reached: usize,
    cues_appeared: usize,
    cues: usize,
    /// The latest end of the notes reached, since a hold may outlast the notes after it.
    last_beat: Option<f64>,
    has_finished: bool,
}

impl Feed {
    /// A place before all of a chart.
    pub fn new(lead_time: f64) -> Self {
        Self {
            lead_time,
            ..Self::default()
        }
    }

    /// The song time at which whatever is due at `time` comes into view.
    pub fn appears_at(&self, time: f64) -> f64 {
        if self.ignores_scroll_speeds {
            return time - self.lead_time;
        }
        let edge = self.travel.distance_at(time) - self.lead_time;
        self.travel.time_at(edge).min(time)
    }

    /// How far whatever is due at `time` has come by `now`: 0 as it appears, and 1 when it is due.
    pub fn progress(&self, time: f64, now: f64) -> f64 {
        let [due, now] = [time, now].map(|time| match self.ignores_scroll_speeds {
            true => time,
            false => self.travel.distance_at(time),
        });
        (now - (due - self.lead_time)) / self.lead_time
    }

    /// Takes up a chart's scroll speeds, which is needed again when its tempo has changed.
    pub fn follow(&mut self, chart: ChartView) {
        self.travel = Travel::of(chart);
    }

    /// Goes on from `time`, whether that is earlier or later.
    pub fn restart(&mut self, chart: ChartView, time: f64) {
        *self = Self {
            lead_time: self.lead_time,
            ignores_scroll_speeds: self.ignores_scroll_speeds,
            ..Self::default()
        };
        self.follow(chart);
        self.skip_to(chart, time);
    }

    /// Passes over all before `time`. The notes and cues that are in view there appear anew.
    pub fn skip_to(&mut self, chart: ChartView, time: f64) {
        self.reached = self.reached.max(chart.first_note_from(time));
        self.appeared = self.reached;
        let cues = chart
            .cues()
            .partition_point(|cue| !is_at_or_after(chart.tempo.beat_to_time(cue.beat), time));
        self.cues = self.cues.max(cues);
        self.cues_appeared = self.cues;
    }

    /// The earliest thing that is due by `until`, with its time. Nothing from `end` on is announced.
    /// It stays so until it is [taken](Self::take).
    pub fn peek(&self, chart: ChartView, until: f64, end: Option<f64>) -> Option<(f64, Due)> {
        let time_of = |beat: Option<f64>| {
            let time = chart.tempo.beat_to_time(beat?);
            end.is_none_or(|end| !is_at_or_after(time, end))
                .then_some(time)
        };
        let note_time = |index: usize| time_of(chart.notes().get(index).map(|note| note.beat));
        let cue_time = |index: usize| time_of(chart.cues().get(index).map(|cue| cue.beat));
        let upcoming = [
            note_time(self.appeared)
                .map(|time| (self.appears_at(time), Due::Appeared(self.appeared))),
            cue_time(self.cues_appeared)
                .map(|time| (self.appears_at(time), Due::CueAppeared(self.cues_appeared))),
            cue_time(self.cues).map(|time| (time, Due::Cue(self.cues))),
            note_time(self.reached).map(|time| (time, Due::Reached(self.reached))),
        ];
        let finish = || {
            let time = self
                .last_beat
                .map_or(0.0, |beat| chart.tempo.beat_to_time(beat));
            (!self.has_finished && end.is_none()).then_some((time, Due::Finished))
        };
        let next = upcoming
            .into_iter()
            .flatten()
            .min_by(|a, b| a.0.total_cmp(&b.0));
        next.or_else(finish).filter(|(time, _)| *time <= until)
    }

    /// Moves past what [`peek`](Self::peek) gave.
    pub fn take(&mut self, chart: ChartView, due: Due) {
        self.has_finished = due == Due::Finished;
        let passed = match due {
            Due::Appeared(index) => return self.appeared = index + 1,
            Due::CueAppeared(index) => return self.cues_appeared = index + 1,
            Due::Finished => return,
            Due::Cue(index) => {
                self.cues = index + 1;
                chart.cues()[index].beat + chart.cues()[index].length
            }
            Due::Reached(index) => {
                self.reached = index + 1;
                chart.notes()[index].end_beat()
            }
        };
        self.last_beat = Some(self.last_beat.map_or(passed, |beat| beat.max(passed)));
    }
}
