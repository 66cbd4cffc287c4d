//! The notes that await a result. Only those near the present are held, so length costs nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Micros, PLAIN, micros, seconds};
use crate::chart::{ChartView, Lanes};
use crate::rules::{Behavior, Kind};

/// How far a note has got, if it takes more than one step to judge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Coming,
    /// Its lane was down in its window, before its time.
    Caught,
    /// Its time has come with its lane up.
    Reached,
    /// It has had its first press, this late.
    Pressed {
        gap: Micros,
    },
}

/// A note in one pass of a loop.
#[derive(Debug, Clone, Copy)]
pub struct Target {
    pub note: usize,
    pub lanes: Lanes,
    /// An index into the game's kinds.
    pub kind: usize,
    /// Of its head, which for a hold that ends in a flick is a tap.
    pub behavior: Behavior,
    pub progress: Progress,
    pub roll_hits: u32,
    /// Whether a press that was aimed at it is still down.
    pub is_touched: bool,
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

#[derive(Debug, Clone)]
pub struct Pending {
    kinds: Arc<[Kind]>,
    /// The notes of other lanes are someone else's.
    lanes: Lanes,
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
    pub fn new(kinds: Arc<[Kind]>) -> Self {
        Self {
            kinds,
            lanes: Lanes::ALL,
            open: VecDeque::new(),
            next: 0,
            pass: 0,
            looped: None,
            jumped_to: None,
        }
    }

    pub fn lanes(&self) -> Lanes {
        self.lanes
    }

    /// Keeps to some lanes. Notes of the new ones are pending from `now` on.
    pub fn set_lanes(&mut self, chart: ChartView, lanes: Lanes, now: Micros) {
        // That closes the notes of other passes, which are then opened afresh.
        self.set_loop(chart, self.loop_beats(), now);
        let old = std::mem::replace(&mut self.lanes, lanes);
        let from = chart.first_note_from(seconds(self.jumped_to.map_or(now, |time| time.max(now))));
        let passed_over = (from..self.next).map(|note| self.target(chart, note));
        let new: Vec<Target> = passed_over.filter(|it| !it.lanes.meets(old)).collect();
        self.open.extend(new);
        self.open.retain(|target| target.lanes.meets(lanes));
        self.open
            .make_contiguous()
            .sort_by_key(|target| target.note);
    }

    pub fn loop_beats(&self) -> Option<[f64; 2]> {
        self.looped.map(|looped| looped.beats)
    }

    pub fn start_of_loop_behind(&self) -> Option<Micros> {
        self.looped
            .filter(|looped| looped.is_behind)
            .map(|looped| looped.start)
    }

    pub fn is_spent(&mut self, chart: ChartView) -> bool {
        self.looped.is_none() && self.at(chart, 0).is_none()
    }

    /// The one at a place in order of time.
    pub fn at(&mut self, chart: ChartView, place: usize) -> Option<Target> {
        while self.open.len() <= place && self.open_next(chart) {}
        self.open.get(place).copied()
    }

    /// Those that have been looked at so far.
    pub fn opened(&self) -> impl Iterator<Item = Target> {
        self.open.iter().copied()
    }

    /// Those that are due by `time`.
    pub fn until(&mut self, chart: ChartView, time: Micros) -> impl Iterator<Item = Target> {
        while self.open.back().is_none_or(|last| last.time <= time) && self.open_next(chart) {}
        self.opened().take_while(move |target| target.time <= time)
    }

    /// A note's next pass that has no result.
    pub fn find(&mut self, chart: ChartView, note: usize) -> Option<Target> {
        while self.next <= note && self.open_next(chart) {}
        self.opened().find(|target| target.note == note)
    }

    pub fn update(&mut self, target: Target) {
        if let Some(place) = self.place_of(&target) {
            self.open[place] = target;
        }
    }

    pub fn remove(&mut self, target: &Target) {
        self.place_of(target).map(|place| self.open.remove(place));
    }

    /// When a hold ends. A loop cuts it short.
    pub fn end_of(&self, chart: ChartView, target: &Target) -> Micros {
        let end = micros(chart.end_time_of(&chart.notes()[target.note]));
        self.active_loop().map_or(end, |looped| end.min(looped.end))
            + target.pass * self.loop_length()
    }

    /// The time so many beats after a note's head.
    pub fn time_into(&self, chart: ChartView, target: &Target, beats: f64) -> Micros {
        let beat = chart.notes()[target.note].beat + beats;
        micros(chart.tempo.beat_to_time(beat)) + target.pass * self.loop_length()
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

    fn place_of(&self, target: &Target) -> Option<usize> {
        self.open
            .iter()
            .position(|it| (it.note, it.pass) == (target.note, target.pass))
    }

    fn target(&self, chart: ChartView, index: usize) -> Target {
        let note = &chart.notes()[index];
        let kind = self
            .kinds
            .iter()
            .position(|it| it.name == note.kind())
            .unwrap_or(PLAIN);
        Target {
            note: index,
            lanes: note.lanes(),
            kind,
            behavior: match self.kinds[kind].behavior {
                Behavior::Flick if note.is_hold() => Behavior::Tap,
                behavior => behavior,
            },
            progress: Progress::Coming,
            roll_hits: 0,
            is_touched: false,
            time: micros(chart.time_of(note)),
            pass: 0,
        }
    }

    fn open_next(&mut self, chart: ChartView) -> bool {
        loop {
            let target = (self.next < chart.notes().len()).then(|| self.target(chart, self.next));
            match (target, self.active_loop()) {
                (Some(target), looped) if looped.is_none_or(|looped| target.time < looped.end) => {
                    self.next += 1;
                    if target.lanes.meets(self.lanes) {
                        let (time, pass) =
                            (target.time + self.pass * self.loop_length(), self.pass);
                        self.open.push_back(Target {
                            time,
                            pass,
                            ..target
                        });
                        return true;
                    }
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
