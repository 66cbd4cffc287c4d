//! How a game goes from one deadline or act to the next.

use super::replay::Step;
use super::windows::Windows;
use super::{Act, Action, BEFORE_ALL, Event, Game, Micros, Request, micros};
use crate::chart::ChartView;

impl Game {
    /// When time alone will next decide something.
    pub fn next_due(&mut self, chart: ChartView) -> Option<Micros> {
        let song_starts = self.waits_for_song(chart).then_some(0);
        self.next_deadline(chart).or(song_starts)
    }

    /// Decides all that is due by `until`.
    pub fn advance(&mut self, chart: ChartView, until: Micros) {
        loop {
            let due = self.next_deadline(chart);
            self.now = self.now.max(due.map_or(until, |due| due.min(until)));
            match due {
                Some(due) if due > self.now => return,
                Some(_) => self.settle(chart),
                None => return self.settle(chart),
            }
        }
    }

    /// An empty chart does not finish before the song starts, by when it may have been given notes.
    fn waits_for_song(&self, chart: ChartView) -> bool {
        self.now < 0 && chart.notes().is_empty()
    }

    fn is_over(&mut self, chart: ChartView) -> bool {
        !self.waits_for_song(chart)
            && self.pending.is_spent(chart)
            && self.holds.is_empty()
            && self.acts_that_add_notes == 0
    }

    fn next_deadline(&mut self, chart: ChartView) -> Option<Micros> {
        let note = self.next_note_due(chart).map(|(due, _)| due);
        let hold = self.next_hold_step(chart).map(|(due, ..)| due);
        note.into_iter().chain(hold).min()
    }

    /// Gives a result to everything that is due by now, earliest first.
    fn settle(&mut self, chart: ChartView) {
        loop {
            let now = self.now;
            let note = self.next_note_due(chart).filter(|(due, _)| *due <= now);
            let until = note.map_or(now, |(due, _)| due);
            match (
                self.next_hold_step(chart).filter(|(due, ..)| *due <= until),
                note,
            ) {
                (Some((due, step, place)), _) => self.step_hold(chart, due, step, place),
                (None, Some((_, target))) => self.step_note(chart, target),
                (None, None) => break,
            }
        }
        if !self.has_finished && self.is_over(chart) {
            self.has_finished = true;
            self.events.push_back(Event::Finished);
        }
    }

    pub(super) fn perform(&mut self, chart: ChartView, act: Act, id: Option<i64>) {
        self.steps.push(Step {
            at: self.now,
            act: act.clone(),
        });
        let now = self.now;
        let request = |action, lane, note, late: Micros| Request {
            id,
            action,
            lane,
            note,
            time: now - late,
        };
        if matches!(
            act,
            Act::Rate(_)
                | Act::Skip(_)
                | Act::Jump(_)
                | Act::Rewind(_)
                | Act::Loop(_)
                | Act::Lanes(_)
        ) {
            self.finish_doubles();
        }
        match act {
            Act::Press {
                lane,
                late,
                note,
                flicks,
            } => {
                let action = if flicks {
                    Action::KeyPress
                } else {
                    Action::Press
                };
                self.press(chart, request(action, lane, note, late));
            }
            Act::Release { lane, late, note } => {
                self.release(chart, request(Action::Release, lane, note, late))
            }
            Act::Grip { lane, note } => self.grip(chart, request(Action::Grip, lane, note, 0)),
            Act::Flick {
                lane,
                late,
                note,
                direction,
            } => self.flick(chart, request(Action::Flick(direction), lane, note, late)),
            Act::Beat { beats, late } => self.act_on_beat(chart, now - late, beats),
            Act::Resolve { note, grade } => self.resolve(chart, note, grade),
            Act::Adjust(adjustment) => {
                self.has_begun = true;
                self.events.push_back(Event::Adjusted(adjustment));
            }
            Act::Rate(rate) => self.set_rate(rate),
            Act::Auto(plays_itself) => self.plays_itself = plays_itself,
            Act::Lanes(lanes) => self.pending.set_lanes(chart, lanes, now),
            Act::Skip(time) => self.skip_to(chart, time),
            Act::Rewind(time) => self.rewind_to(chart, time),
            Act::Loop(beats) => self.pending.set_loop(chart, beats, now),
            Act::Jump([at, to]) => match micros(chart.tempo.beat_to_time(to)) {
                time if to < at => self.rewind_to(chart, time),
                time => self.skip_to(chart, time),
            },
            Act::Wrap => self.wrap(chart),
            Act::Edit(_) => self.pending.retime(chart),
        }
        self.retime_holds(chart);
        if self.has_finished && !self.pending.is_spent(chart) {
            // A handler of the last result may add a note.
            self.has_finished = false;
            self.events.retain(|event| *event != Event::Finished);
        }
        self.settle(chart);
    }

    pub(super) fn set_rate(&mut self, rate: f64) {
        self.windows = self
            .kinds
            .iter()
            .map(|kind| Windows::new(&self.rules, kind, rate))
            .collect();
    }

    fn skip_to(&mut self, chart: ChartView, time: Micros) {
        self.pending.skip_to(chart, time);
        self.skip_holds_to(time);
    }

    fn rewind_to(&mut self, chart: ChartView, time: Micros) {
        self.pending.rewind_to(chart, time);
        (self.holds, self.played_beats) = Default::default();
        (self.now, self.latest_result) = (BEFORE_ALL, BEFORE_ALL);
    }

    fn wrap(&mut self, chart: ChartView) {
        if let Some(start) = self.pending.start_of_loop_behind() {
            return self.rewind_to(chart, start);
        }
        let length = self.pending.wrap(chart);
        self.wrap_holds(length);
        if let Some(beats) = self.pending.loop_beats() {
            self.played_beats.wrap(beats);
        }
        self.now = (self.now - length).max(BEFORE_ALL);
        self.latest_result = (self.latest_result - length).max(BEFORE_ALL);
    }
}
