//! How a game goes from one deadline or act to the next.

use super::holds::Holds;
use super::pending::Target;
use super::replay::Step;
use super::windows::Windows;
use super::{Act, Action, BEFORE_ALL, Event, Game, Hit, Micros, Request};
use crate::chart::ChartView;

impl Game {
    /// When time alone will next decide something.
    pub fn next_due(&mut self, chart: ChartView) -> Option<Micros> {
        let song_starts = self.waits_for_song(chart).then_some(0);
        self.next_deadline(chart).or(song_starts)
    }

    /// Decides all that is due by `until`.
    pub fn advance(&mut self, chart: ChartView, until: Micros) {
        while let Some(due) = self.next_deadline(chart).filter(|due| *due < until) {
            self.now = self.now.max(due);
            self.settle(chart);
        }
        self.now = self.now.max(until);
        self.settle(chart);
    }

    /// An empty chart does not finish before the song starts, by when it may have been given notes.
    fn waits_for_song(&self, chart: ChartView) -> bool {
        self.now < 0 && chart.notes().is_empty()
    }

    fn is_over(&self, chart: ChartView) -> bool {
        !self.waits_for_song(chart)
            && self.pending.is_spent(chart)
            && self.holds.is_empty()
            && self.acts_that_add_notes == 0
    }

    fn next_deadline(&mut self, chart: ChartView) -> Option<Micros> {
        let wait = if self.plays_itself {
            0
        } else {
            self.windows.late + 1
        };
        let note = self.pending.first(chart).map(|target| target.time + wait);
        note.into_iter()
            .chain(self.holds.next_due(&self.windows))
            .min()
    }

    /// Gives a result to everything that is due by now, earliest first.
    fn settle(&mut self, chart: ChartView) {
        while let Some(due) = self.next_deadline(chart).filter(|due| *due <= self.now) {
            if let Some((note, was_held)) = self.holds.take_due(&self.windows, due) {
                self.announce(note, was_held.then_some(0), None, true);
            } else if let Some(target) = self.pending.take(0) {
                self.judge_head(chart, target, self.plays_itself.then_some(0), None);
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
        let request = |action, lane, late: Micros| Request {
            id,
            action,
            lane,
            time: now - late,
        };
        match act {
            Act::Press { lane, late } => self.press(chart, request(Action::Press, lane, late)),
            Act::Release { lane, late } => self.release(request(Action::Release, lane, late)),
            Act::Grip { lane } => self.grip(request(Action::Grip, lane, 0)),
            Act::Rate(rate) => self.windows = Windows::new(&self.rules, rate),
            Act::Auto(plays_itself) => self.plays_itself = plays_itself,
            Act::Skip(time) => {
                self.pending.skip_to(chart, time);
                self.holds.skip_to(time);
            }
            Act::Rewind(time) => self.rewind_to(chart, time),
            Act::Loop(beats) => self.pending.set_loop(chart, beats, now),
            Act::Wrap => self.wrap(chart),
            Act::Edit(_) => self.pending.retime(chart),
        }
        self.holds
            .retime(|target| self.pending.end_of(chart, target));
        if self.has_finished && !self.pending.is_spent(chart) {
            // A handler of the last result may add a note.
            self.has_finished = false;
            self.events.retain(|event| *event != Event::Finished);
        }
        self.settle(chart);
    }

    fn rewind_to(&mut self, chart: ChartView, time: Micros) {
        self.pending.rewind_to(chart, time);
        self.holds = Holds::default();
        (self.now, self.latest_result) = (BEFORE_ALL, BEFORE_ALL);
    }

    fn wrap(&mut self, chart: ChartView) {
        if let Some(start) = self.pending.start_of_loop_behind() {
            return self.rewind_to(chart, start);
        }
        let length = self.pending.wrap(chart);
        self.holds.wrap(length);
        self.now = (self.now - length).max(BEFORE_ALL);
        self.latest_result = (self.latest_result - length).max(BEFORE_ALL);
    }

    pub(super) fn judge_head(
        &mut self,
        chart: ChartView,
        target: Target,
        tier: Option<usize>,
        error: Option<f64>,
    ) {
        self.latest_result = self.latest_result.max(target.time);
        self.announce(target.note, tier, error, false);
        if !chart.notes()[target.note].is_hold() {
            return;
        }
        match tier {
            Some(_) => self
                .holds
                .begin(target, self.pending.end_of(chart, &target)),
            None => self.announce(target.note, None, None, true),
        }
    }

    pub(super) fn announce(
        &mut self,
        note: usize,
        tier: Option<usize>,
        error: Option<f64>,
        is_tail: bool,
    ) {
        self.has_begun = true;
        self.events.push_back(Event::Judged(Hit {
            note,
            tier,
            error,
            is_tail,
            points: 0,
        }));
    }
}
