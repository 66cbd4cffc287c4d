//! The beats of a song whose tempo steps or drifts: each stretch on its own, then all joined.

use std::ops::Range;

use super::accents::Accents;
use super::exact::{STEADY_MARGIN, is_worth_changes};
use super::grid::Grid;
use super::groove::{Groove, evidence};
use super::map::EXACT;
use super::tempogram::Section;
use super::{level, steady, track};
use crate::{Onset, stats};

/// A stretch needs this many seconds and onsets for its beat to be told.
const SHORTEST: f64 = 4.0;
const FEWEST_ONSETS: usize = 8;
/// After so many seconds without an onset, the beat may come back anywhere.
const BREAK: f64 = 1.5;
/// A break makes a new stretch only with this many seconds on both sides.
const SHORTEST_BY_BREAK: f64 = 10.0;
/// A tempo that holds for this many seconds is no part of a drift.
const SHORTEST_RUN: f64 = 10.0;
/// How many seconds a step may be from where the tempogram put it.
const DOUBT: f64 = 4.0;

/// A stretch of the song and its beats.
type Part = (Range<f64>, Grid);

/// `None` if no change of tempo is found.
pub fn follow(envelope: &[f32], sections: &[Section], accents: &Accents) -> Option<Grid> {
    let mut parts: Vec<Part> = Vec::new();
    for section in sections {
        for span in cut_at_breaks(&section.span, accents) {
            let onsets = accents.onsets_in(&span);
            if span.end - span.start < SHORTEST || onsets.len() < FEWEST_ONSETS {
                continue;
            }
            let steady = steady::fit(envelope, onsets, &span, section.usual_period(&span));
            let played = onsets[0].time - 0.1..onsets[onsets.len() - 1].time + 0.1;
            match track::follow(envelope, onsets, section, &played) {
                Some(tracked) if is_worth_changes(&tracked, &steady, onsets) => {
                    let steps = as_small_steps(envelope, &tracked, &span, accents);
                    parts.extend(steps.unwrap_or_else(|| vec![(span, tracked)]));
                }
                _ => parts.push((span, steady)),
            }
        }
    }
    if parts.len() == 1 && parts[0].1.corners(EXACT).len() == 2 {
        return None;
    }
    // The longest stretch is the surest of its tempo, so the others take their lead from it.
    let longest = stats::best(0..parts.len(), |at| {
        (parts[*at].0.end - parts[*at].0.start) as f32
    })?;
    parts[longest].1 = level::settle(&parts[longest].1, accents, None);
    let later = (longest + 1..parts.len()).map(|at| (at, at - 1));
    for (at, neighbour) in later.chain((0..longest).rev().map(|at| (at, at + 1))) {
        parts[at].1 = level::settle(&parts[at].1, accents, Some(&parts[neighbour].1));
    }

    let mut times = Vec::new();
    let mut from = 0.0;
    for (at, part) in parts.iter().enumerate() {
        let grid = &part.1;
        let (until, next_from) = match parts.get(at + 1) {
            Some(next) => junction(part, next, accents),
            None => (grid.times().len() as f64 - 1.0, 0.0),
        };
        for beat in from as i64..=until as i64 {
            let time = grid.time_at(beat as f64);
            if times
                .last()
                .is_none_or(|last| time > last + 0.4 * grid.period())
            {
                times.push(time);
            }
        }
        from = next_from;
    }
    Grid::new(times)
}

/// Tracking rounds off a small step. If `tracked` is a few long straight runs, this is each run
/// at its own exact tempo.
fn as_small_steps(
    envelope: &[f32],
    tracked: &Grid,
    span: &Range<f64>,
    accents: &Accents,
) -> Option<Vec<Part>> {
    let corners = tracked.corners(2.0 * EXACT);
    let time = |beat: usize| tracked.times()[beat];
    let runs: Vec<&[usize]> = (corners.windows(2))
        .filter(|run| time(run[1]) - time(run[0]) > SHORTEST_RUN)
        .collect();
    let mut parts: Vec<Part> = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        let start = parts.last().map_or(span.start, |(span, _)| span.end);
        let end = (runs.get(at + 1)).map_or(span.end, |next| (time(run[1]) + time(next[0])) / 2.0);
        let period = (time(run[1]) - time(run[0])) / (run[1] - run[0]) as f64;
        let span = start..end;
        let grid = steady::fit(envelope, accents.onsets_in(&span), &span, period);
        parts.push((span, grid));
    }
    let is_straight = |(span, grid): &Part| {
        let onsets = accents.onsets_in(span);
        evidence(grid, onsets) > (1.0 - STEADY_MARGIN) * evidence(tracked, onsets)
    };
    (parts.len() > 1 && parts.iter().all(is_straight)).then_some(parts)
}

fn cut_at_breaks(span: &Range<f64>, accents: &Accents) -> Vec<Range<f64>> {
    let clear = accents
        .onsets_in(span)
        .iter()
        .filter(|onset| onset.strength > 0.1);
    let times: Vec<f64> = clear.map(|onset| onset.time).collect();
    let mut spans = Vec::new();
    let mut start = span.start;
    for pair in times.windows(2) {
        let room = (pair[0] - start).min(span.end - pair[1]);
        if pair[1] - pair[0] > BREAK && room > SHORTEST_BY_BREAK {
            let cut = pair[1] - BREAK / 2.0;
            spans.push(start..cut);
            start = cut;
        }
    }
    spans.push(start..span.end);
    spans
}

/// The last beat of the earlier grid and the first of the later one.
fn junction(earlier: &Part, later: &Part, accents: &Accents) -> (f64, f64) {
    let doubt = |span: &Range<f64>| DOUBT.min((span.end - span.start) / 2.0);
    let zone = earlier.0.end - doubt(&earlier.0)..later.0.start + doubt(&later.0);
    let grooves = [earlier, later].map(|(span, grid)| Groove::learn(grid, accents.onsets_in(span)));
    let (earlier, later) = (&earlier.1, &later.1);
    let lead =
        |onset: &Onset| grooves[0].support(earlier, onset) - grooves[1].support(later, onset);

    let beats = earlier.beat_at(zone.start).floor() as i64..=earlier.beat_at(zone.end) as i64;
    let pairs = beats.map(|beat| {
        let time = earlier.time_at(beat as f64);
        (beat as f64, (later.beat_at(time) + 0.5).ceil())
    });
    let score = |&(last, first): &(f64, f64)| {
        let (start, end) = (earlier.time_at(last), later.time_at(first));
        let explained: f32 = accents
            .onsets_in(&(zone.start..(start + end) / 2.0))
            .iter()
            .map(lead)
            .sum();
        // The beat that bridges the two should last as long as one of theirs, or in between.
        let lengths = [
            start - earlier.time_at(last - 1.0),
            later.time_at(first + 1.0) - end,
        ];
        let fitting = (end - start).clamp(lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));
        explained - 3.0 * (((end - start - fitting).abs() / 0.02) as f32).min(1.0)
    };
    stats::best(pairs, score).unwrap_or_default()
}
