//! What time alone does to a pending note of each behaviour.

use super::pending::{Progress, Target};
use super::{Game, Grade, Micros};
use crate::chart::ChartView;
use crate::rules::Behavior;

/// How fast auto-play drums on a roll that asks for no number of presses.
const BEATS_BETWEEN_FREE_HITS: f64 = 0.25;

impl Game {
    /// The pending note that time will bring something to first, and when.
    pub(super) fn next_note_due(&mut self, chart: ChartView) -> Option<(Micros, Target)> {
        // Without kinds, the first note is also the first to be due.
        let look_ahead = (self.kinds.len() > 1).then(|| self.widest_reach());
        let mut first: Option<(Micros, Target)> = None;
        for place in 0.. {
            let Some(target) = self.pending.at(chart, place) else {
                break;
            };
            let due = self.due(chart, &target);
            let best = first
                .filter(|(time, _)| *time <= due)
                .unwrap_or((due, target));
            first = Some(best);
            if look_ahead.is_none_or(|reach| target.time - reach > best.0) {
                break;
            }
        }
        first
    }

    /// How long before a note of any kind a press can go to it.
    pub(super) fn widest_reach(&self) -> Micros {
        self.windows.iter().map(|it| it.early).max().unwrap_or(0)
    }

    /// Does to a note what is due.
    pub(super) fn step_note(&mut self, chart: ChartView, mut target: Target) {
        let is_down = target.is_touched || self.down.meets(target.lanes);
        let grade = match (target.behavior, target.progress) {
            (_, Progress::Pressed { .. }) => return self.finish_double(target, false),
            (Behavior::Scripted, _) => Grade::Miss,
            (Behavior::Roll, _) if self.next_auto_hit(chart, &target).is_some() => {
                return self.hit_roll(target);
            }
            (Behavior::Roll, _) => {
                match self.kinds[target.kind].hits_for(&chart.notes()[target.note]) {
                    0 => Grade::Passed,
                    needed if target.roll_hits >= needed => Grade::BEST,
                    _ => Grade::Miss,
                }
            }
            (Behavior::Avoid, _) if self.plays_itself => Grade::Passed,
            _ if self.plays_itself => Grade::BEST,
            (Behavior::Avoid, Progress::Reached) => Grade::Passed,
            (Behavior::Avoid, _) if is_down => Grade::Miss,
            (Behavior::Catch, Progress::Caught) => Grade::BEST,
            (Behavior::Catch, Progress::Coming) if is_down => Grade::BEST,
            (Behavior::Avoid | Behavior::Catch, Progress::Coming) => {
                target.progress = Progress::Reached;
                return self.pending.update(target);
            }
            _ => Grade::Miss,
        };
        self.judge_head(chart, target, grade, None);
    }

    pub(super) fn hit_roll(&mut self, mut roll: Target) {
        roll.roll_hits = roll.roll_hits.saturating_add(1);
        self.pending.update(roll);
        self.tick(&roll);
    }

    fn due(&self, chart: ChartView, target: &Target) -> Micros {
        let (windows, end) = (&self.windows[target.kind], || {
            self.pending.end_of(chart, target)
        });
        match (target.behavior, target.progress) {
            (_, Progress::Pressed { gap }) => target.time + gap + windows.second_press + 1,
            (Behavior::Scripted, _) => end() + windows.late + 1,
            (Behavior::Roll, _) => self
                .next_auto_hit(chart, target)
                .unwrap_or_else(|| end() + 1),
            _ if self.plays_itself => target.time,
            (Behavior::Avoid, Progress::Reached) => end() + windows.best + 1,
            (Behavior::Catch, Progress::Reached) => target.time + windows.best + 1,
            (Behavior::Avoid | Behavior::Catch, _) => target.time,
            _ => target.time + windows.late + 1,
        }
    }

    /// Auto-play spreads a roll's presses evenly over it.
    fn next_auto_hit(&self, chart: ChartView, roll: &Target) -> Option<Micros> {
        let note = &chart.notes()[roll.note];
        let hits = match self.kinds[roll.kind].hits_for(note) {
            0 => (note.length / BEATS_BETWEEN_FREE_HITS).ceil() as u32,
            hits => hits,
        };
        (self.plays_itself && roll.roll_hits < hits).then(|| {
            let length = self.pending.end_of(chart, roll) - roll.time;
            roll.time + length / i64::from(hits) * i64::from(roll.roll_hits)
        })
    }
}
