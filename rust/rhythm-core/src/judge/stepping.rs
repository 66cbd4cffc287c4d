//! How a game goes from one deadline or act to the next.

use std::sync::Arc;

use super::holds::Holds;
use super::pending::Target;
use super::replay::Step;
use super::windows::Windows;
use super::{Act, Action, BEFORE_ALL, Event, Game, Hit, Micros, Request};

impl Game {
    fn is_over(&self) -> bool {
        // An empty chart waits for the song to start, by when it may have been given notes.
        let has_started = self.now >= 0 || !self.chart.notes().is_empty();
        let mut to_come = self.script.iter().flatten();
        has_started
            && self.pending.is_spent(&self.chart)
            && self.holds.is_empty()
            && !to_come.any(|step| step.act.can_add_notes())
    }

    /// Goes on to the next moment at which something happens. At `until` it returns false.
    pub(super) fn step(&mut self, until: Micros) -> bool {
        let due = self.next_due().filter(|due| *due <= until);
        let is_next = |step: &Step| step.at <= until && due.is_none_or(|due| step.at < due);
        if let Some(step) = self
            .script
            .as_mut()
            .and_then(|script| script.pop_front_if(|step| is_next(step)))
        {
            self.now = self.now.max(step.at);
            self.events.push_back(Event::Replayed(step.act.clone()));
            self.perform(step.act, None);
            return true;
        }
        self.now = self.now.max(due.unwrap_or(until));
        self.settle();
        due.is_some()
    }

    fn next_due(&mut self) -> Option<Micros> {
        let note = self.next_note_due();
        note.into_iter()
            .chain(self.holds.next_due(&self.windows))
            .min()
    }

    fn next_note_due(&mut self) -> Option<Micros> {
        let wait = if self.plays_itself {
            0
        } else {
            self.windows.late + 1
        };
        self.pending
            .first(&self.chart)
            .map(|target| target.time + wait)
    }

    /// Gives a result to everything that is due by now, earliest first.
    fn settle(&mut self) {
        while let Some(due) = self.next_due().filter(|due| *due <= self.now) {
            if let Some((note, was_held)) = self.holds.take_due(&self.windows, due) {
                self.announce(note, was_held.then_some(0), None, true);
            } else if let Some(target) = self.pending.take(0) {
                self.judge_head(target, self.plays_itself.then_some(0), None);
            }
        }
        if !self.has_finished && self.is_over() {
            self.has_finished = true;
            self.events.push_back(Event::Finished);
        }
    }

    pub(super) fn perform(&mut self, act: Act, id: Option<i64>) {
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
            Act::Press { lane, late } => self.press(request(Action::Press, lane, late)),
            Act::Release { lane, late } => self.release(request(Action::Release, lane, late)),
            Act::Grip { lane } => self.grip(request(Action::Grip, lane, 0)),
            Act::Rate(rate) => self.windows = Windows::new(&self.rules, rate),
            Act::Auto(plays_itself) => self.plays_itself = plays_itself,
            Act::Skip(time) => {
                self.pending.skip_to(&self.chart, time);
                self.holds.skip_to(time);
            }
            Act::Rewind(time) => self.rewind_to(time),
            Act::Loop(beats) => self.pending.set_loop(&self.chart, beats, now),
            Act::Wrap => self.wrap(),
            Act::Edit(edit) => {
                match Arc::make_mut(&mut self.chart).apply(&edit) {
                    Ok(()) => self.pending.retime(&self.chart),
                    // Its maker has been told, and a replay file could not hold a NaN.
                    Err(_) => _ = self.steps.pop(),
                }
            }
        }
        self.holds
            .retime(|target| self.pending.end_of(&self.chart, target));
        if self.has_finished && !self.pending.is_spent(&self.chart) {
            // A listener may add a note as it hears of the last one.
            self.has_finished = false;
            self.events.retain(|event| *event != Event::Finished);
        }
        self.settle();
    }

    fn rewind_to(&mut self, time: Micros) {
        self.pending.rewind_to(&self.chart, time);
        self.holds = Holds::default();
        self.now = BEFORE_ALL;
    }

    fn wrap(&mut self) {
        if let Some(start) = self.pending.start_of_loop_behind() {
            return self.rewind_to(start);
        }
        let length = self.pending.wrap(&self.chart);
        self.holds.wrap(length);
        self.now = (self.now - length).max(BEFORE_ALL);
    }

    pub(super) fn judge_head(&mut self, target: Target, tier: Option<usize>, error: Option<f64>) {
        self.announce(target.note, tier, error, false);
        if !self.chart.notes()[target.note].is_hold() {
            return;
        }
        match tier {
            Some(_) => self
                .holds
                .begin(target, self.pending.end_of(&self.chart, &target)),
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
