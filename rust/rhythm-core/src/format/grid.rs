//! A grid of beats for the games that state their tempos by time.

use std::ops::RangeInclusive;

use crate::Invalid;
use crate::tempo::{TempoChange, TempoMap, Timing};

/// A point that comes this little after a beat stretches it instead of adding another.
const STRETCH: f64 = 0.1;
/// Points that are closer than this, in seconds, are at one time.
pub const SAME_TIME: f64 = 1e-6;

/// The tempos at which beats are counted. Maps go far past them, but only to move their notes about.
pub const TEMPO_RANGE: RangeInclusive<f64> = 1.0..=10_000.0;
pub const EXTREME_TEMPOS: &str = "tempos outside 1 to 10,000 BPM kept only as scroll speeds";

/// A tempo that holds from a song time on.
#[derive(Clone, Copy)]
pub struct TempoPoint {
    pub time: f64,
    pub bpm: f64,
    /// The tempo as it is stated, which sets the scroll speed even outside [`TEMPO_RANGE`].
    pub stated_bpm: f64,
    pub meter: u32,
    pub starts_beat: bool,
    pub starts_bar: bool,
}

impl TempoPoint {
    /// A point on which a bar begins.
    pub fn new(time: f64, bpm: f64, meter: u32) -> Self {
        Self {
            time,
            bpm: bpm.clamp(*TEMPO_RANGE.start(), *TEMPO_RANGE.end()),
            stated_bpm: bpm,
            meter,
            starts_beat: true,
            starts_bar: true,
        }
    }

    fn change(&self, beat: f64, starts_bar: bool) -> TempoChange {
        TempoChange {
            beats_per_bar: starts_bar.then_some(self.meter),
            ..TempoChange::new(beat, self.bpm)
        }
    }
}

/// In those games a point restarts the beat, wherever it falls. Here beats count on, so the beat
/// before a point is fitted to end on it, and the notes after it are on whole beats again.
pub fn tempo_map(points: &[TempoPoint]) -> Result<TempoMap, Invalid> {
    let mut last = *(points.first()).ok_or_else(|| Invalid("there is no tempo".into()))?;
    let mut timing = Timing {
        first_beat: last.time,
        changes: vec![last.change(0.0, true)],
        ..Timing::default()
    };
    let mut last_beat = 0.0;
    for (index, &point) in points.iter().enumerate().skip(1) {
        let exact = last_beat + (point.time - last.time) * last.bpm / 60.0;
        let lasts_a_beat =
            |next: &TempoPoint| (next.time - point.time) * point.bpm / 60.0 > 1.0 - STRETCH;
        let mut restarts = points[index + 1..].iter().filter(|it| it.starts_beat);
        let is_on_beat = point.starts_beat && restarts.next().is_none_or(lasts_a_beat);
        let whole = (exact - STRETCH)
            .ceil()
            .max(f64::floor(last_beat + 1e-6) + 1.0);
        let beat = if is_on_beat { whole } else { exact };
        if (beat - exact).abs() > 1e-6 {
            let from = f64::max(beat - 1.0, last_beat);
            let bpm = last.bpm * (beat - from) / (exact - from);
            match timing.changes.last_mut() {
                Some(change) if change.beat == from => change.bpm = bpm,
                _ => timing.changes.push(TempoChange::new(from, bpm)),
            }
        }
        let starts_bar = is_on_beat && point.starts_bar || point.meter != last.meter;
        timing.changes.push(point.change(beat, starts_bar));
        (last, last_beat) = (point, beat);
    }
    TempoMap::try_from(timing)
}

pub fn beat_at(tempo: &TempoMap, time: f64) -> f64 {
    tidy(tempo.time_to_beat(time))
}

/// Drops the noise of division, so that 174 is not saved as 173.99999999999997.
pub fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}
