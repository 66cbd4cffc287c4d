//! Between Rhythm's scroll speeds and those of other games.
//!
//! There, notes also travel faster at a faster tempo, and mappers set their speeds against that.
//! Here a speed is the whole of it.

use std::collections::BTreeMap;

use super::WARP_BPM;
use super::grid::{TempoPoint, beat_at};
use super::tally::Tally;
use crate::chart::{Chart, SPEED_RANGE, ScrollSpeed};
use crate::tempo::TempoMap;

/// Values that hold from a beat or a time on, in order.
pub type Steps = Vec<(f64, f64)>;

/// The tempo that lasts longest before `end`, of tempos listed by time.
fn main_tempo(tempos: &[(f64, f64)], end: f64) -> f64 {
    let mut lengths = BTreeMap::new();
    for (index, &(start, bpm)) in tempos.iter().enumerate() {
        let until = tempos.get(index + 1).map_or(end, |next| next.0.min(end));
        *lengths.entry(bpm.to_bits()).or_insert(0.0) += (until - start).max(0.0);
    }
    let longest = lengths.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    longest.map_or(1.0, |(bits, _)| f64::from_bits(bits))
}

/// Each of these tempos by time, as a multiple of the main one before `end`.
pub fn relative_by_time(tempos: &Steps, end: f64) -> Steps {
    let main = main_tempo(tempos, end);
    tempos
        .iter()
        .map(|&(time, bpm)| (time, bpm / main))
        .collect()
}

/// Each tempo by beat, as a multiple of the main one up to `end_beat`. Warps are passed over.
pub fn relative_by_beat(tempo: &TempoMap, end_beat: f64) -> Steps {
    let changes = tempo.timing().changes.iter();
    let changes = changes.filter(|change| change.bpm < WARP_BPM);
    let by_time = changes.clone();
    let by_time: Steps = by_time
        .map(|change| (tempo.beat_to_time(change.beat), change.bpm))
        .collect();
    let main = main_tempo(&by_time, tempo.beat_to_time(end_beat));
    changes.map(|it| (it.beat, it.bpm / main)).collect()
}

/// `combine` of two lists wherever either changes. Each is 1 before its first step.
pub fn merge(first: &Steps, second: &Steps, combine: impl Fn(f64, f64) -> f64) -> Steps {
    let mut places: Vec<f64> = first.iter().chain(second).map(|step| step.0).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    let both = |place| combine(value_at(first, place), value_at(second, place));
    places.into_iter().map(|at| (at, both(at))).collect()
}

fn value_at(steps: &Steps, place: f64) -> f64 {
    let begun = steps.partition_point(|step| step.0 <= place);
    steps[..begun].last().map_or(1.0, |step| step.1)
}

/// Speeds by time, and the `tempos` that multiply them, as a chart with its notes keeps them.
pub fn by_time_for_chart(
    stated: &Steps,
    tempos: &[TempoPoint],
    chart: &Chart,
    tally: &mut Tally,
) -> Vec<ScrollSpeed> {
    let tempos = tempos.iter().map(|it| (it.time, it.stated_bpm)).collect();
    let relative = relative_by_time(&tempos, chart.duration());
    let by_time = merge(stated, &relative, |a, b| a * b).into_iter();
    for_chart(
        by_time.map(|(time, speed)| (beat_at(&chart.tempo, time), speed)),
        tally,
    )
}

/// Speeds by beat as a chart keeps them, without those that change nothing.
pub fn for_chart(
    speeds: impl IntoIterator<Item = (f64, f64)>,
    tally: &mut Tally,
) -> Vec<ScrollSpeed> {
    let mut kept: Vec<ScrollSpeed> = Vec::new();
    for (beat, speed) in speeds {
        if speed > *SPEED_RANGE.end() {
            tally.add(
                "scroll speeds brought down to 10,000",
                format_args!("beat {beat}"),
            );
        }
        let speed = (speed.clamp(0.0, *SPEED_RANGE.end()) * 1e6).round() / 1e6;
        kept.pop_if(|last| last.beat >= beat);
        if speed != kept.last().map_or(1.0, |last| last.speed) {
            kept.push(ScrollSpeed { beat, speed });
        }
    }
    kept
}
