//! Giving notes their results.

use super::pending::{Progress, Target};
use super::{Event, Game, Grade, Hit, Micros};
use crate::chart::ChartView;
use crate::rules::Behavior;

impl Game {
    /// Ends a pending note, and begins its hold. `gap` is how late the input was, if one caused it.
    pub(super) fn judge_head(
        &mut self,
        chart: ChartView,
        target: Target,
        grade: Grade,
        gap: Option<Micros>,
    ) {
        let is_doubled = self.plays_itself && target.behavior == Behavior::Double;
        self.announce_head(&target, grade, gap, is_doubled);
        if !(chart.notes()[target.note].is_hold() && target.behavior.holds()) {
            return;
        }
        if grade.is_hit() {
            self.begin_hold(chart, target, target.time + gap.unwrap_or(0));
        } else {
            self.announce_tail(&target, Grade::Miss, None);
        }
    }

    /// Gives a note that has had its first press the result of that.
    pub(super) fn finish_double(&mut self, target: Target, is_doubled: bool) {
        if let Progress::Pressed { gap } = target.progress {
            let grade = self.windows[target.kind].head_grade(gap);
            self.announce_head(&target, grade, Some(gap), is_doubled);
        }
    }

    /// What was earned must not be lost to a jump, nor regraded at a new rate.
    pub(super) fn finish_doubles(&mut self) {
        for target in self.pending.opened().collect::<Vec<_>>() {
            self.finish_double(target, false);
        }
    }

    /// Whether the game's script can still decide a note.
    pub fn awaits_script(&mut self, chart: ChartView, note: usize) -> bool {
        let target = self.pending.find(chart, note);
        !self.is_replay && target.is_some_and(|it| it.behavior == Behavior::Scripted)
    }

    pub(super) fn resolve(&mut self, chart: ChartView, note: usize, grade: Grade) {
        let target = self.pending.find(chart, note);
        if let Some(target) = target.filter(|it| it.behavior == Behavior::Scripted) {
            self.judge_head(chart, target, grade, None);
        }
    }

    pub(super) fn announce_tail(&mut self, head: &Target, grade: Grade, error: Option<f64>) {
        self.announce(Hit {
            is_tail: true,
            ..Hit::new(Some(head.note), head.kind, grade, error)
        });
    }

    pub(super) fn announce(&mut self, hit: Hit) {
        self.has_begun = true;
        self.events.push_back(Event::Judged(hit));
    }

    fn announce_head(
        &mut self,
        target: &Target,
        grade: Grade,
        gap: Option<Micros>,
        is_doubled: bool,
    ) {
        self.pending.remove(target);
        self.latest_result = self.latest_result.max(target.time);
        let error = gap.map(|gap| self.windows[target.kind].error(gap));
        self.announce(Hit {
            is_doubled,
            ..Hit::new(Some(target.note), target.kind, grade, error)
        });
    }
}

impl Hit {
    pub(super) fn new(note: Option<usize>, kind: usize, grade: Grade, error: Option<f64>) -> Self {
        Self {
            note,
            grade,
            error,
            is_tail: false,
            points: 0,
            kind,
            is_doubled: false,
        }
    }
}
