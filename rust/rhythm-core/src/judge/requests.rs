//! Inputs as a game takes them, and what a release or a flick does.

use super::pending::{Progress, Target};
use super::{
    Act, Action, Game, Grade, Micros, Outcome, PLAIN, Request, TraceLine, micros, seconds,
};
use crate::chart::ChartView;
use crate::rules::{Behavior, Selection};

impl Game {
    /// Judges an input, after all that was due before it.
    pub fn request(&mut self, chart: ChartView, request: Request) {
        self.has_begun = true;
        let refusal = if !self.trace.claim(request.id) {
            Some(Outcome::Repeated)
        } else if self.is_replay || self.plays_itself {
            Some(Outcome::NotPlaying)
        } else {
            None
        };
        if let Some(outcome) = refusal {
            return self.trace.push(TraceLine::new(request, outcome));
        }
        self.advance(chart, request.time);
        let (lane, note, late) = (request.lane, request.note, self.now - request.time);
        let has_flicks = self
            .kinds
            .iter()
            .any(|kind| kind.behavior == Behavior::Flick);
        let act = match request.action {
            Action::Press => Act::Press {
                lane,
                late,
                note,
                flicks: false,
            },
            Action::KeyPress => Act::Press {
                lane,
                late,
                note,
                flicks: has_flicks,
            },
            Action::Release => Act::Release { lane, late, note },
            Action::Grip => Act::Grip { lane, note },
            Action::Flick(direction) => Act::Flick {
                lane,
                late,
                note,
                direction,
            },
        };
        self.perform(chart, act, request.id);
    }

    /// Whether a request with this id would do nothing.
    pub fn has_seen(&self, id: Option<i64>) -> bool {
        self.trace.has_seen(id)
    }

    /// How late `time` is for the nearest note of a lane, judged or not, in real seconds.
    pub fn error_to_nearest(&self, chart: ChartView, lane: usize, time: Micros) -> Option<f64> {
        const LOOK_AROUND: usize = 256;
        let (before, after) = chart.notes().split_at(chart.first_note_from(seconds(time)));
        let before = before
            .iter()
            .rev()
            .take(LOOK_AROUND)
            .find(|note| note.lanes().has(lane));
        let after = after
            .iter()
            .take(LOOK_AROUND)
            .find(|note| note.lanes().has(lane));
        let gaps = before
            .into_iter()
            .chain(after)
            .map(|note| time - micros(chart.time_of(note)));
        gaps.min_by_key(|gap| gap.abs())
            .map(|gap| self.windows[PLAIN].error(gap))
    }

    pub(super) fn release(&mut self, chart: ChartView, request: Request) {
        let was_down = self.down.has(request.lane) || request.note.is_some();
        let near = self.touch(chart, &request, false);
        if was_down {
            self.catch(chart, &near, request.time);
        }
        let mut line = TraceLine::new(request, Outcome::NothingHeld);
        self.release_holds(&mut line);
        if let Some(lift) = self.choose(&near, &mut line, |it| it.behavior == Behavior::Lift) {
            self.judge_input(chart, lift, &mut line);
        }
        self.trace.push(line);
    }

    /// A flick near no note costs nothing, since every finger that slides makes some.
    pub(super) fn flick(&mut self, chart: ChartView, request: Request) {
        let near = self.near(chart, &request);
        let mut line = TraceLine::new(request.clone(), Outcome::Stray);
        let chosen = self.choose(&near, &mut line, |target| {
            target.behavior == Behavior::Flick && request.action.flicks(&chart.notes()[target.note])
        });
        if let Some(tail) = self.tail_to_flick(chart, &request) {
            self.flick_tail(tail, &mut line);
        } else if let Some(target) = chosen {
            self.judge_input(chart, target, &mut line);
        }
        self.trace.push(line);
    }

    pub(super) fn grip(&mut self, chart: ChartView, request: Request) {
        let near = self.touch(chart, &request, true);
        self.catch(chart, &near, request.time);
        let gripped = self.grip_hold(&request, None);
        let mut line = TraceLine::new(request, Outcome::Paused);
        if let Some(note) = gripped {
            line.decide(note, None, Outcome::Gripped);
        }
        self.trace.push(line);
    }

    /// Puts a lane or a single note down, or lifts it. Gives the notes that this may concern.
    pub(super) fn touch(
        &mut self,
        chart: ChartView,
        request: &Request,
        is_down: bool,
    ) -> Vec<Target> {
        let mut near = self.near(chart, request);
        match (request.note, near.first_mut()) {
            (None, _) => self.down.set(request.lane, is_down),
            (Some(_), Some(target)) => {
                target.is_touched = is_down;
                self.pending.update(*target);
            }
            (Some(_), None) => {}
        }
        near
    }

    /// Notes that a lane was down at `time`. A note that is caught early has its result when it is due.
    pub(super) fn catch(&mut self, chart: ChartView, near: &[Target], time: Micros) {
        for mut target in near
            .iter()
            .copied()
            .filter(|it| it.behavior == Behavior::Catch)
        {
            if (time - target.time).abs() > self.windows[target.kind].best {
                continue;
            }
            if target.progress == Progress::Reached {
                self.judge_head(chart, target, Grade::BEST, Some(time - target.time));
            } else {
                target.progress = Progress::Caught;
                self.pending.update(target);
            }
        }
    }

    /// The note that an input goes to, of those in reach that `takes` it. A tie goes to the earlier.
    pub(super) fn choose(
        &self,
        near: &[Target],
        line: &mut TraceLine,
        takes: impl Fn(&Target) -> bool,
    ) -> Option<Target> {
        let time = line.request.time;
        let is_in_reach = |it: &&Target| self.windows[it.kind].reaches(time - it.time) && takes(it);
        let mut candidates = near.iter().filter(is_in_reach);
        line.set_candidates(candidates.clone().map(|target| target.note));
        match self.rules.selection {
            Selection::Nearest => candidates.min_by_key(|target| (time - target.time).abs()),
            Selection::Earliest => candidates.next(),
        }
        .copied()
    }

    /// Grades a note by the time of the input that went to it.
    pub(super) fn judge_input(
        &mut self,
        chart: ChartView,
        mut target: Target,
        line: &mut TraceLine,
    ) {
        let (windows, gap) = (&self.windows[target.kind], line.request.time - target.time);
        let grade = windows.head_grade(gap);
        line.decide(
            target.note,
            Some(windows.error(gap)),
            Outcome::Judged(grade),
        );
        if target.behavior == Behavior::Double && grade.is_hit() {
            target.progress = Progress::Pressed { gap };
            self.pending.update(target);
        } else {
            self.judge_head(chart, target, grade, Some(gap));
        }
    }

    /// The note that an input is aimed at, or else those of its lane that are near or under way.
    fn near(&mut self, chart: ChartView, request: &Request) -> Vec<Target> {
        if let Some(note) = request.note {
            return self.pending.find(chart, note).into_iter().collect();
        }
        let horizon = request.time + self.widest_reach();
        let due = self.pending.until(chart, horizon);
        due.filter(|target| target.lanes.has(request.lane))
            .collect()
    }
}
