//! Actions that are graded against the beat itself, for games without lanes.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Act, Game, Grade, Hit, Micros, PLAIN, micros, seconds};
use crate::chart::ChartView;

/// The spans of beats that an action can be graded against.
pub const BEAT_SPAN_RANGE: RangeInclusive<f64> = 0.001..=1e6;

/// The beats that have had an action in this pass, in millionths so that they can be compared.
#[derive(Debug, Clone, Default)]
pub struct PlayedBeats(BTreeSet<i64>);

impl PlayedBeats {
    /// An early action on the loop's end was for its start.
    pub fn wrap(&mut self, loop_beats: [f64; 2]) {
        let [start, end] = loop_beats.map(micros);
        let early = self.0.split_off(&end);
        self.0 = early.into_iter().map(|beat| beat - end + start).collect();
    }
}

impl Game {
    /// Grades an action against the nearest multiple of `beats`, after all that was due before it.
    pub fn judge_beat(&mut self, chart: ChartView, time: Micros, beats: f64) {
        if !self.is_replay {
            self.advance(chart, time);
            let late = self.now - time;
            self.perform(chart, Act::Beat { beats, late }, None);
        }
    }

    pub(super) fn act_on_beat(&mut self, chart: ChartView, time: Micros, beats: f64) {
        let before = (chart.tempo.time_to_beat(seconds(time)) / beats).floor();
        let gap_to = |beat: f64| (time - micros(chart.tempo.beat_to_time(beat)), micros(beat));
        let [earlier, later] = [before, before + 1.0].map(|count| gap_to(count * beats));
        let (gap, beat) = if earlier.0.abs() <= later.0.abs() {
            earlier
        } else {
            later
        };
        let windows = &self.windows[PLAIN];
        let grade = match self.played_beats.0.insert(beat) {
            true => windows.head_grade(gap),
            false => Grade::Miss,
        };
        self.announce(Hit::new(None, PLAIN, grade, Some(windows.error(gap))));
    }
}
