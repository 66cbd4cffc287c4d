//! Which note a press goes to.

use super::pending::{Progress, Target};
use super::{Event, Game, Grade, Micros, Outcome, Request, TraceLine, micros};
use crate::chart::ChartView;
use crate::rules::Behavior;

impl Game {
    pub(super) fn press(&mut self, chart: ChartView, request: Request) {
        let near = self.touch(chart, &request, true);
        let mut line = TraceLine::new(request, Outcome::Stray);
        // Each of these has the press only if none before it took it.
        let is_taken = self.press_double_again(&near, &mut line)
            || self.press_note_or_hold(chart, &near, &mut line)
            || self.press_avoided_note(chart, &near, &mut line);
        let is_needed = self.press_other_notes(chart, &near, &mut line);
        if !is_taken && !is_needed {
            let Request { lane, time, .. } = line.request;
            line.error = self.error_to_nearest(chart, lane, time);
            let first_note = || {
                chart
                    .notes()
                    .first()
                    .map(|note| micros(chart.time_of(note)))
            };
            let is_free = self.rules.free_warm_up && first_note().is_none_or(|due| time < due);
            self.events.push_back(Event::Stray { lane, is_free });
        }
        self.trace.push(line);
    }

    fn press_double_again(&mut self, near: &[Target], line: &mut TraceLine) -> bool {
        let double = near.iter().find(|target| {
            let reach = self.windows[target.kind].second_press;
            matches!(target.progress, Progress::Pressed { gap } if (line.request.time - target.time - gap).abs() <= reach)
        });
        if let Some(&double) = double {
            line.decide(double.note, None, Outcome::Doubled);
            self.finish_double(double, true);
        }
        double.is_some()
    }

    fn press_note_or_hold(
        &mut self,
        chart: ChartView,
        near: &[Target],
        line: &mut TraceLine,
    ) -> bool {
        let request = line.request.clone();
        let roll_end = self.press_rolls(chart, near, line);
        let is_hit = |game: &Self, it: &Target| {
            game.windows[it.kind]
                .head_grade(request.time - it.time)
                .is_hit()
        };
        let chosen = self.choose(near, line, |target| {
            let is_pressed = match target.behavior {
                Behavior::Tap | Behavior::Double => target.progress == Progress::Coming,
                Behavior::Flick => request.action.flicks(&chart.notes()[target.note]),
                _ => false,
            };
            // Drumming on a roll must not spend the note after it.
            is_pressed && roll_end.is_none_or(|end| target.time <= end && is_hit(self, target))
        });
        let is_nearer = |(_, gap): &(usize, Micros)| {
            chosen.is_none_or(|it| gap.abs() <= (request.time - it.time).abs())
        };
        if let Some(tail) = self.tail_to_flick(chart, &request).filter(is_nearer) {
            self.flick_tail(tail, line);
            return true;
        }
        // The next note has the better claim than a hold that was let go: once the hold has ended,
        // and since the second version of the judging whenever the press would hit it.
        let is_claimed = chosen.is_some_and(|it| self.judging >= 2 && is_hit(self, &it));
        let claim = chosen.map(|it| {
            if is_claimed {
                it.time.max(request.time)
            } else {
                request.time
            }
        });
        let gripped = self.grip_hold(&request, claim);
        if let Some(note) = gripped {
            line.decide(note, None, Outcome::Gripped);
        }
        if let Some(target) = chosen.filter(|_| is_claimed || gripped.is_none()) {
            self.judge_input(chart, target, line);
        }
        chosen.is_some() || gripped.is_some() || roll_end.is_some()
    }

    /// Ticks the rolls that are under way, and gives the latest of their ends.
    fn press_rolls(
        &mut self,
        chart: ChartView,
        near: &[Target],
        line: &mut TraceLine,
    ) -> Option<Micros> {
        let mut latest = None;
        for roll in near.iter().filter(|it| it.behavior == Behavior::Roll) {
            let end = self.pending.end_of(chart, roll);
            if (roll.time..=end).contains(&line.request.time) {
                line.decide(roll.note, None, Outcome::Ticked);
                self.hit_roll(*roll);
                latest = latest.max(Some(end));
            }
        }
        latest
    }

    fn press_avoided_note(
        &mut self,
        chart: ChartView,
        near: &[Target],
        line: &mut TraceLine,
    ) -> bool {
        let time = line.request.time;
        let struck = near.iter().filter(|it| {
            let reach = self.windows[it.kind].best;
            it.behavior == Behavior::Avoid
                && (it.time - reach..=self.pending.end_of(chart, it) + reach).contains(&time)
        });
        let struck = struck.min_by_key(|it| (time - it.time).abs());
        if let Some(&target) = struck {
            let error = self.windows[target.kind].error(time - target.time);
            line.decide(target.note, Some(error), Outcome::Judged(Grade::Miss));
            self.judge_head(chart, target, Grade::Miss, Some(time - target.time));
        }
        struck.is_some()
    }

    /// Catches notes, which take a press from no other. Gives whether any note has a use for the
    /// lane's being down, so that the press is no stray.
    fn press_other_notes(
        &mut self,
        chart: ChartView,
        near: &[Target],
        line: &mut TraceLine,
    ) -> bool {
        self.catch(chart, near, line.request.time);
        let waiting = near.iter().find(|it| {
            use Behavior::{Catch, Flick, Lift, Roll};
            matches!(it.behavior, Catch | Flick | Lift | Roll)
                && self.windows[it.kind].reaches(line.request.time - it.time)
        });
        let note = waiting
            .map(|it| it.note)
            .or_else(|| self.hold_carried_by(&line.request));
        if let Some(note) = note.filter(|_| line.outcome == Outcome::Stray) {
            line.decide(note, None, Outcome::Readied);
        }
        note.is_some()
    }
}
