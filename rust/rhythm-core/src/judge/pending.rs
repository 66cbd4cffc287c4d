//! The notes that await a result. Only those near the present are held, so length costs nothing.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{Micros, micros, seconds};
use crate::chart::ChartView;
use crate::rules::Selection;

/// A note in one pass of a loop.
#[derive(Debug, Clone, Copy)]
pub struct Target {
    pub note: usize,
    pub lane: usize,
    pub time: Micros,
    /// Counted from the present pass. A loop's first note can be hit before the wrap, and its last
    /// one after it.
    pub pass: i64,
}

#[derive(Debug, Clone, Copy)]
struct Loop {
    beats: [f64; 2],
    start: Micros,
    end: Micros,
    /// Whether play was past its end when it was set or at a jump. It waits for the wrap then.
    is_behind: bool,
}

impl Loop {
    fn new(chart: ChartView, beats: [f64; 2], now: Micros) -> Self {
        let [start, end] = beats.map(|beat| micros(chart.tempo.beat_to_time(beat)));
        Self {
            beats,
            start,
            end,
            is_behind: now >= end,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Pending {
    /// By time.
    open: VecDeque<Target>,
    /// The first note that has not been opened, and its pass.
    next: usize,
    pass: i64,
    looped: Option<Loop>,
    /// Where this pass was last jumped to, which the game's time may not have reached yet.
    jumped_to: Option<Micros>,
}

impl Pending {
    pub fn loop_beats(&self) -> Option<[f64; 2]> {
        self.looped.map(|looped| looped.beats)
    }

    pub fn start_of_loop_behind(&self) -> Option<Micros> {
        self.looped
            .filter(|looped| looped.is_behind)
            .map(|looped| looped.start)
    }

    pub fn is_spent(&self, chart: ChartView) -> bool {
        self.looped.is_none() && self.open.is_empty() && self.next >= chart.notes().len()
    }

    /// The earliest, which is at place 0.
    pub fn first(&mut self, chart: ChartView) -> Option<Target> {
        if self.open.is_empty() {
            self.open_next(chart);
        }
        self.open.front().copied()
    }

    /// Those of a lane that are due in `times`, each with its place.
    pub fn within(
        &mut self,
        chart: ChartView,
        lane: usize,
        times: RangeInclusive<Micros>,
    ) -> Vec<(usize, Target)> {
        while self
            .open
            .back()
            .is_none_or(|last| last.time <= *times.end())
            && self.open_next(chart)
        {}
        let places = self.open.iter().copied().enumerate();
        places
            .filter(|(_, target)| target.lane == lane && times.contains(&target.time))
            .collect()
    }

    pub fn take(&mut self, place: usize) -> Option<Target> {
        self.open.remove(place)
    }

    /// When a hold ends. A loop cuts it short.
    pub fn end_of(&self, chart: ChartView, target: &Target) -> Micros {
        let end = micros(chart.end_time_of(&chart.notes()[target.note]));
        self.active_loop().map_or(end, |looped| end.min(looped.end))
            + target.pass * self.loop_length()
    }

    pub fn skip_to(&mut self, chart: ChartView, time: Micros) {
        self.jumped_to = Some(time);
        if self.looped.is_some_and(|looped| time >= looped.end) {
            self.set_loop(chart, self.loop_beats(), time);
        }
        self.open.retain(|target| target.time >= time);
        if self.pass <= 0 {
            self.next = self.next.max(chart.first_note_from(seconds(time)));
        }
    }

    pub fn rewind_to(&mut self, chart: ChartView, time: Micros) {
        self.open.clear();
        (self.next, self.pass) = (chart.first_note_from(seconds(time)), 0);
        self.jumped_to = Some(time);
        self.set_loop(chart, self.loop_beats(), time);
    }

    pub fn set_loop(&mut self, chart: ChartView, beats: Option<[f64; 2]>, now: Micros) {
        if let Some(old) = self.looped.filter(|_| self.pass != 0) {
            let resumes_at = if self.pass > 0 { old.end } else { old.start };
            (self.next, self.pass) = (chart.first_note_from(seconds(resumes_at)), 0);
        }
        self.open.retain(|target| target.pass == 0);
        let now = self.jumped_to.map_or(now, |time| time.max(now));
        self.looped = beats.map(|beats| Loop::new(chart, beats, now));
        if let Some(Loop { end, .. }) = self.active_loop() {
            self.open.retain(|target| target.time < end);
            self.next = self.next.min(chart.first_note_from(seconds(end)));
        }
    }

    /// Begins the next pass, and returns how far back that takes song time.
    pub fn wrap(&mut self, chart: ChartView) -> Micros {
        if self.looped.is_some() {
            self.jumped_to = None;
            self.pass -= 1;
            self.open.iter_mut().for_each(|target| target.pass -= 1);
            self.retime(chart);
        }
        self.loop_length()
    }

    /// Follows a change of tempo.
    pub fn retime(&mut self, chart: ChartView) {
        self.looped = self.looped.map(|looped| Loop {
            is_behind: looped.is_behind,
            ..Loop::new(chart, looped.beats, 0)
        });
        let length = self.loop_length();
        for target in &mut self.open {
            target.time = micros(chart.time_of(&chart.notes()[target.note])) + target.pass * length;
        }
    }

    fn active_loop(&self) -> Option<Loop> {
        self.looped.filter(|looped| !looped.is_behind)
    }

    fn loop_length(&self) -> Micros {
        self.looped.map_or(0, |looped| looped.end - looped.start)
    }

    fn open_next(&mut self, chart: ChartView) -> bool {
        loop {
            let note = chart
                .notes()
                .get(self.next)
                .map(|note| (note.lane, micros(chart.time_of(note))));
            match (note, self.active_loop()) {
                (Some((lane, time)), looped) if looped.is_none_or(|looped| time < looped.end) => {
                    let time = time + self.pass * self.loop_length();
                    self.open.push_back(Target {
                        note: self.next,
                        lane,
                        time,
                        pass: self.pass,
                    });
                    self.next += 1;
                    return true;
                }
                (_, Some(looped)) if self.pass <= 0 => {
                    (self.next, self.pass) =
                        (chart.first_note_from(seconds(looped.start)), self.pass + 1);
                }
                _ => return false,
            }
        }
    }
}

/// The place of the candidate that a press at `time` goes to. A tie goes to the earlier.
pub fn choose(candidates: &[(usize, Target)], time: Micros, selection: Selection) -> Option<usize> {
    let chosen = match selection {
        Selection::Nearest => candidates
            .iter()
            .min_by_key(|(_, target)| (time - target.time).abs()),
        Selection::Earliest => candidates.first(),
    };
    chosen.map(|(place, _)| *place)
}
