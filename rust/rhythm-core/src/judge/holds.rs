//! Holds whose head was hit and whose tail has no result yet.

use super::pending::Target;
use super::{Event, Game, Grade, Micros, Outcome, Request, TraceLine};
use crate::chart::{ChartView, Lanes};
use crate::rules::Behavior;

#[derive(Debug, Clone)]
pub struct Hold {
    head: Target,
    end: Micros,
    /// When it was last taken up, or jumped into.
    held_since: Micros,
    let_go_at: Option<Micros>,
    /// Whether a finger is on the note itself, so that lanes do not matter.
    is_aimed: bool,
    /// The lanes under it now.
    lanes: Lanes,
    /// The lanes that it has yet to slide over, last first, with their beats from its head.
    coming: Vec<(f64, Lanes)>,
    ticks_passed: u32,
}

/// What time brings to a hold, in the order in which they come at one moment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HoldStep {
    Slide,
    Tick,
    End,
}

impl Hold {
    fn takes(&self, request: &Request) -> bool {
        match request.note {
            Some(note) => note == self.head.note,
            None => self.lanes.has(request.lane),
        }
    }
}

impl Game {
    /// Whether a hold's head was hit and it has not been let go.
    pub fn is_holding(&self, note: usize) -> bool {
        self.held().any(|hold| hold.head.note == note)
    }

    /// Whether any hold is being held in a lane.
    pub fn is_holding_in(&self, lane: usize) -> bool {
        self.held().any(|hold| hold.lanes.has(lane))
    }

    pub(super) fn begin_hold(&mut self, chart: ChartView, head: Target, time: Micros) {
        let mut coming = chart.notes()[head.note].lane_changes();
        coming.reverse();
        let is_held = self.plays_itself || head.is_touched || self.down.meets(head.lanes);
        self.holds.push(Hold {
            end: self.pending.end_of(chart, &head),
            held_since: time,
            let_go_at: (!is_held).then_some(time),
            is_aimed: head.is_touched,
            lanes: head.lanes,
            coming,
            ticks_passed: 0,
            head,
        });
    }

    /// The first thing that time will bring to any hold, and that hold's place.
    pub(super) fn next_hold_step(&self, chart: ChartView) -> Option<(Micros, HoldStep, usize)> {
        let steps = self.holds.iter().enumerate().flat_map(|(place, hold)| {
            let time_of = |beats| self.pending.time_into(chart, &hold.head, beats);
            let slide = hold.coming.last().map(|(beats, _)| time_of(*beats));
            let every = self.kinds[hold.head.kind].tick_beats;
            let tick = (every > 0.0).then(|| time_of(every * f64::from(hold.ticks_passed + 1)));
            [
                slide
                    .filter(|time| *time < hold.end)
                    .map(|time| (time, HoldStep::Slide, place)),
                tick.filter(|time| *time <= hold.end)
                    .map(|time| (time, HoldStep::Tick, place)),
                Some((self.tail_deadline(hold), HoldStep::End, place)),
            ]
        });
        steps.flatten().min()
    }

    pub(super) fn step_hold(
        &mut self,
        chart: ChartView,
        time: Micros,
        step: HoldStep,
        place: usize,
    ) {
        let hold = &mut self.holds[place];
        match step {
            HoldStep::Slide => {
                hold.lanes = hold.coming.pop().map_or(hold.lanes, |(_, lanes)| lanes);
                let time = time.max(hold.held_since);
                if self.plays_itself || self.down.meets(hold.lanes) {
                    hold.let_go_at = None;
                } else if !hold.is_aimed {
                    hold.let_go_at = hold.let_go_at.or(Some(time));
                }
            }
            HoldStep::Tick => {
                hold.ticks_passed += 1;
                if hold.let_go_at.is_none() && time >= hold.held_since {
                    let head = hold.head;
                    self.tick(&head);
                }
            }
            HoldStep::End => {
                let hold = self.holds.remove(place);
                let slides = !chart.notes()[hold.head.note].path().is_empty();
                let grade = match hold.let_go_at {
                    _ if self.needs_flick(&hold) => Grade::Miss,
                    None => Grade::BEST,
                    // Sliding out from under a finger is judged as a release.
                    Some(time) if slides => {
                        self.windows[hold.head.kind].tail_grade(time - hold.end)
                    }
                    Some(_) => Grade::Miss,
                };
                self.announce_tail(&hold.head, grade, None);
            }
        }
    }

    pub(super) fn tick(&mut self, target: &Target) {
        self.events.push_back(Event::Ticked {
            note: target.note,
            points: self.kinds[target.kind].tick_points,
        });
    }

    /// Lets go of the holds that nothing holds down any more.
    pub(super) fn release_holds(&mut self, line: &mut TraceLine) {
        let request = line.request.clone();
        for mut hold in std::mem::take(&mut self.holds) {
            let is_lifted =
                request.note.is_some() || !(hold.is_aimed || self.down.meets(hold.lanes));
            if hold.let_go_at.is_some() || !hold.takes(&request) || !is_lifted {
                self.holds.push(hold);
                continue;
            }
            let (windows, gap) = (&self.windows[hold.head.kind], request.time - hold.end);
            let (grade, error) = (windows.tail_grade(gap), Some(windows.error(gap)));
            if grade.is_hit() && !self.needs_flick(&hold) {
                line.decide(hold.head.note, error, Outcome::Judged(grade));
                self.announce_tail(&hold.head, grade, error);
            } else {
                // Near its end, a key must come up before it can flick.
                hold.let_go_at = (!grade.is_hit()).then_some(request.time);
                line.decide(hold.head.note, error, Outcome::LetGo);
                self.holds.push(hold);
            }
        }
    }

    /// Takes up a hold that was let go, unless it has ended by `unless_ended_by`.
    pub(super) fn grip_hold(
        &mut self,
        request: &Request,
        unless_ended_by: Option<Micros>,
    ) -> Option<usize> {
        let hold = self.holds.iter_mut().find(|hold| {
            hold.let_go_at.is_some()
                && hold.takes(request)
                && unless_ended_by.is_none_or(|time| time < hold.end)
        })?;
        (hold.let_go_at, hold.is_aimed) = (None, request.note.is_some());
        hold.held_since = hold.held_since.max(request.time);
        Some(hold.head.note)
    }

    /// The wide or sliding hold that a press moves along, or is about to.
    pub(super) fn hold_carried_by(&self, request: &Request) -> Option<usize> {
        let is_carried = |hold: &&Hold| {
            let next = hold.coming.last().map(|(_, lanes)| *lanes);
            (hold.lanes.is_wide() || next.is_some()) && hold.takes(request)
                || next.is_some_and(|lanes| lanes.has(request.lane))
        };
        self.holds
            .iter()
            .find(is_carried)
            .map(|hold| hold.head.note)
    }

    /// The place of the tail that a flick would hit, and how late it is for that.
    pub(super) fn tail_to_flick(
        &self,
        chart: ChartView,
        request: &Request,
    ) -> Option<(usize, Micros)> {
        let tails = self.holds.iter().enumerate().filter(|(_, hold)| {
            self.needs_flick(hold)
                && hold.takes(request)
                && request.action.flicks(&chart.notes()[hold.head.note])
                && self.windows[hold.head.kind]
                    .tail_grade(request.time - hold.end)
                    .is_hit()
        });
        let gaps = tails.map(|(place, hold)| (place, request.time - hold.end));
        gaps.min_by_key(|(_, gap)| gap.abs())
    }

    pub(super) fn flick_tail(&mut self, (place, gap): (usize, Micros), line: &mut TraceLine) {
        let head = self.holds.remove(place).head;
        let windows = &self.windows[head.kind];
        let (grade, error) = (windows.tail_grade(gap), Some(windows.error(gap)));
        line.decide(head.note, error, Outcome::Judged(grade));
        self.announce_tail(&head, grade, error);
    }

    pub(super) fn skip_holds_to(&mut self, time: Micros) {
        self.holds.retain_mut(|hold| {
            hold.held_since = hold.held_since.max(time);
            hold.end >= time && hold.let_go_at.is_none()
        });
    }

    pub(super) fn wrap_holds(&mut self, length: Micros) {
        for hold in &mut self.holds {
            hold.head.pass -= 1;
            hold.held_since -= length;
            hold.let_go_at = hold.let_go_at.map(|time| time - length);
        }
    }

    pub(super) fn retime_holds(&mut self, chart: ChartView) {
        for hold in &mut self.holds {
            hold.end = self.pending.end_of(chart, &hold.head);
        }
    }

    fn held(&self) -> impl Iterator<Item = &Hold> {
        self.holds.iter().filter(|hold| hold.let_go_at.is_none())
    }

    fn needs_flick(&self, hold: &Hold) -> bool {
        self.kinds[hold.head.kind].behavior == Behavior::Flick && !self.plays_itself
    }

    fn tail_deadline(&self, hold: &Hold) -> Micros {
        let windows = &self.windows[hold.head.kind];
        match hold.let_go_at {
            Some(time) => time + windows.grace + 1,
            None if self.needs_flick(hold) => hold.end + windows.late_tail + 1,
            None => hold.end,
        }
    }
}
