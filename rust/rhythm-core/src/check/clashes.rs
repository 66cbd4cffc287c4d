//! Notes that are in each other's way.

use std::ops::Range;

use super::kinds::behavior_of;
use super::{Fault, Problem, SAME_MOMENT};
use crate::chart::{Chart, MAX_LANES, Note};
use crate::rules::Behavior::{self, Avoid, Catch, Flick, Roll, Scripted};
use crate::rules::Rules;

/// More notes than this under way at once are not all remembered, which keeps a broken chart quick.
const MOST_UNDER_WAY: usize = 4 * MAX_LANES;

struct Timed<'a> {
    note: &'a Note,
    behavior: Behavior,
    start: f64,
    end: f64,
}

pub fn find(chart: &Chart, rules: Option<&Rules>) -> Vec<Problem> {
    let (mut under_way, mut problems) = (Vec::<Timed>::new(), Vec::new());
    for (index, note) in chart.notes().iter().enumerate() {
        let next = Timed {
            note,
            behavior: behavior_of(note, rules),
            start: chart.time_of(note),
            end: chart.end_time_of(note),
        };
        if next.behavior == Scripted {
            continue;
        }
        under_way.retain(|it| next.start < it.end + SAME_MOMENT);
        let fault = match under_way.iter().any(|it| it.is_under(&next)) {
            true => Some(Fault::Stacked),
            false => (under_way.iter().any(|it| it.surrounds(&next))).then_some(Fault::InsideHold),
        };
        problems.extend(fault.map(|fault| Problem::of_note(fault, index, note)));
        under_way.truncate(MOST_UNDER_WAY - 1);
        under_way.push(next);
    }
    problems
}

impl Timed<'_> {
    fn is_under(&self, next: &Self) -> bool {
        // One press serves a note to catch as well as the note that it is meant for.
        let shares_a_press = (self.behavior == Catch) != (next.behavior == Catch);
        next.start < self.start + SAME_MOMENT
            && (self.hurts_with(next)).unwrap_or_else(|| !shares_a_press && self.meets(next))
    }

    fn surrounds(&self, next: &Self) -> bool {
        let lasts = self.behavior.holds() || matches!(self.behavior, Avoid | Roll);
        let needs_the_lane = self.behavior.holds() && !matches!(next.behavior, Catch | Flick);
        lasts
            && next.start < self.end - SAME_MOMENT
            && (self.hurts_with(next)).unwrap_or_else(|| needs_the_lane && self.meets(next))
    }

    /// If just one of the two is to be avoided: whether it leaves the other no lane to be played in.
    fn hurts_with(&self, next: &Self) -> Option<bool> {
        let (own, other) = (self.lanes_at(next), next.lanes_at(next));
        let covers = |a: Range<usize>, b: Range<usize>| a.start <= b.start && b.end <= a.end;
        match (self.behavior == Avoid, next.behavior == Avoid) {
            (true, false) => Some(covers(own, other)),
            (false, true) => Some(covers(other, own)),
            _ => None,
        }
    }

    fn meets(&self, next: &Self) -> bool {
        let (own, other) = (self.lanes_at(next), next.lanes_at(next));
        own.start < other.end && other.start < own.end
    }

    /// The lanes that it mostly lies over as `other` is due.
    fn lanes_at(&self, other: &Self) -> Range<usize> {
        let left = self.note.lane_at(other.note.beat - self.note.beat).round() as usize;
        left..left + self.note.width()
    }
}
