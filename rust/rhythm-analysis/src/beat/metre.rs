//! Where each beat stands in its bar, and how many beats that bar has.

use std::array::from_fn;
use std::ops::RangeInclusive;

use super::grid::Grid;
use super::odds::{Moment, Odds};
use crate::stats::{self, greater};

/// Every beat of a bar of two, three and four: the bar's length, and the beats before this one.
pub const PLACES: [(u32, u32); 9] = [
    (2, 0),
    (2, 1),
    (3, 0),
    (3, 1),
    (3, 2),
    (4, 0),
    (4, 1),
    (4, 2),
    (4, 3),
];
/// In log odds, as is every score here.
const CHANGE_COST: f32 = 16.0;
const BAR_WEIGHT: f32 = 0.8;
const BAR_BIAS: f32 = 0.5;
const TRIPLE_WEIGHT: f32 = 0.1;
/// For each beat: bars of four are more usual, and most bars of two can be paired.
const DUPLE_COST: f32 = 0.06;
const PAIRED_COST: f32 = 2.0;

/// Bar lines that are pinned this many beats apart say how long a bar is.
const PINNED_LENGTHS: RangeInclusive<i64> = 2..=5;

/// A score for each of the [`PLACES`].
pub type Scores = [f32; PLACES.len()];

/// Bars of one length, from the beat at place `first` of a grid.
#[derive(Debug, Clone, Copy)]
pub struct Metre {
    pub first: i64,
    pub beats: u32,
}

/// How well `moment` suits each place.
pub fn suits(moment: &Moment) -> Scores {
    PLACES.map(|(beats, before)| {
        let bar = f32::from(before == 0) * BAR_WEIGHT * (moment.first_of_bar + BAR_BIAS);
        bar + match beats {
            2 => -DUPLE_COST,
            3 => TRIPLE_WEIGHT * moment.triple,
            _ => 0.0,
        }
    })
}

/// The best score with which each place is reached from the beat before.
pub fn advanced(scores: &Scores) -> Scores {
    let changed = greater(greater(scores[1], scores[4]), scores[8]) - CHANGE_COST;
    from_fn(|place| match PLACES[place] {
        (beats, 0) => greater(scores[place + beats as usize - 1], changed),
        _ => scores[place - 1],
    })
}

/// The place from which [`advanced`] reached `place`.
pub fn origin(scores: &Scores, place: usize) -> usize {
    match PLACES[place] {
        (beats, 0) => {
            let cost = |end: usize| f32::from(PLACES[end].0 != beats) * CHANGE_COST;
            stats::best([1, 4, 8], |end| scores[*end] - cost(*end)).unwrap_or(0)
        }
        _ => place - 1,
    }
}

pub fn best_place(scores: &Scores) -> usize {
    stats::best(0..PLACES.len(), |place| scores[*place]).unwrap_or(0)
}

/// The bars of `grid`: at least one metre, which may begin before the grid does. With `pairs_twos`,
/// two bars of two count as one of four, as those who make music on a machine have it.
pub fn find(grid: &Grid, odds: &Odds, pairs_twos: bool) -> Vec<Metre> {
    let mut totals: Vec<Scores> = Vec::new();
    for time in grid.times() {
        let reached = totals.last().map(advanced).unwrap_or_default();
        let mut suits = suits(&odds.near(*time));
        suits[0] -= PAIRED_COST * f32::from(pairs_twos);
        totals.push(from_fn(|place| reached[place] + suits[place]));
    }
    let mut place = best_place(&totals[totals.len() - 1]);
    let mut metres = Vec::new();
    for beat in (0..totals.len()).rev() {
        let (beats, before) = PLACES[place];
        let first = beat as i64 - i64::from(before);
        metres.push(Metre { first, beats });
        place = origin(&totals[beat.saturating_sub(1)], place);
    }
    metres.reverse();
    metres.dedup_by_key(|metre| metre.beats);
    metres
}

/// `metres` moved so that a bar begins on each of `bar_lines`. The first of those within a metre
/// moves all of it, and a later one that disagrees cuts a bar short.
pub fn pinned(metres: &[Metre], bar_lines: &[i64]) -> Vec<Metre> {
    let mut moved: Vec<Metre> = Vec::new();
    for (index, metre) in metres.iter().enumerate() {
        let start = if index == 0 { i64::MIN } else { metre.first };
        let end = metres.get(index + 1).map_or(i64::MAX, |next| next.first);
        let mut current = *metre;
        let within = (0..bar_lines.len()).filter(|at| (start..end).contains(&bar_lines[*at]));
        for (count, at) in within.enumerate() {
            let line = bar_lines[at];
            let to_next = bar_lines.get(at + 1).map(|next| next - line);
            let beats = to_next.filter(|it| PINNED_LENGTHS.contains(it));
            let beats = beats.unwrap_or(current.beats.into());
            let offset = (line - current.first).rem_euclid(beats);
            if count == 0 {
                current.first += offset;
            } else if offset != 0 || beats != i64::from(current.beats) {
                moved.push(current);
                current.first = line;
            }
            current.beats = beats as u32;
        }
        moved.push(current);
    }
    moved
}
