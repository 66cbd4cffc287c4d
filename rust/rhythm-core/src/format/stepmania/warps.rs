//! Stretches of rows that are skipped: warps, fakes, and the clock running backwards.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lists::List;
use super::{beat_of, row_of};

/// In an `.sm` file, a faster tempo than this takes no time at all.
const ENDLESS_BPM: f64 = 9_999_999.0;

/// Ranges of rows, in order and apart.
#[derive(Default)]
pub struct Spans(pub Vec<Range<i64>>);

impl Spans {
    pub fn new(mut ranges: Vec<Range<i64>>) -> Self {
        ranges.retain(|range| !range.is_empty());
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, kept| {
            let touches = later.start <= kept.end;
            if touches {
                kept.end = kept.end.max(later.end);
            }
            touches
        });
        Self(ranges)
    }

    pub fn contains(&self, row: i64) -> bool {
        self.first_row_outside(row) > row
    }

    /// The first row from `row` on that is in no range.
    pub fn first_row_outside(&self, row: i64) -> i64 {
        let begun = self.0.partition_point(|range| range.start <= row);
        self.0[..begun]
            .last()
            .map_or(row, |range| range.end.max(row))
    }
}

fn is_forward(bpm: f64) -> bool {
    (0.0..=ENDLESS_BPM).contains(&bpm)
}

/// Takes negative tempos and stops out of their lists, and gives the warps that stand for them:
/// each lasts until the clock regains the time it had reached. One that never does ends at `i64::MAX`.
pub fn from_reversals(tempos: &mut List<f64>, stops: &mut List<f64>) -> Vec<Range<i64>> {
    let rows: BTreeSet<i64> = tempos.keys().chain(stops.keys()).copied().collect();
    let mut warps = Vec::new();
    let (mut start, mut seconds_behind, mut bpm) = (None, 0.0, 0.0);
    let mut rows = rows.into_iter().peekable();
    while let Some(row) = rows.next() {
        bpm = tempos.get(&row).map_or(bpm, |tempo| tempo.0);
        if let Some((stop, _)) = stops.get_mut(&row) {
            let regained = stop.min(seconds_behind);
            seconds_behind -= regained;
            *stop -= regained;
        }
        if seconds_behind > 0.0 || !is_forward(bpm) {
            start.get_or_insert(row);
        }
        let Some(first) = start else { continue };
        let beats = rows
            .peek()
            .map_or(f64::INFINITY, |next| beat_of(next - row));
        let needed = seconds_behind * bpm / 60.0;
        if is_forward(bpm) && needed <= beats {
            warps.push(first..row.saturating_add(row_of(needed)));
            (start, seconds_behind) = (None, 0.0);
        } else if bpm <= ENDLESS_BPM {
            seconds_behind -= beats * 60.0 / bpm;
        }
    }
    warps.extend(start.map(|first| first..i64::MAX));
    tempos.retain(|_, tempo| is_forward(tempo.0));
    stops.retain(|_, stop| stop.0 > 1e-9);
    warps
}
