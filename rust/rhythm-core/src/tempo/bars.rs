//! Which bar a beat is in.

use super::{SAME_BEAT, TempoChange, TempoMap};

const COMMON_METER: u32 = 4;

/// A run of bars of one length, from the beat on which the first begins.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Meter {
    beat: f64,
    bar: i64,
    beats_per_bar: f64,
}

impl TempoMap {
    /// The length of the bar that `beat` is in.
    pub fn beats_per_bar_at(&self, beat: f64) -> u32 {
        self.meter_at(beat).beats_per_bar as u32
    }

    /// The number of the bar that `beat` is in. Bar 0 is the one with beat 0.
    pub fn bar_at(&self, beat: f64) -> i64 {
        self.meter_at(beat).bar_at(beat)
    }

    /// The beat on which a bar begins.
    pub fn bar_to_beat(&self, bar: i64) -> f64 {
        let meters = &self.tables().meters;
        let passed = meters.partition_point(|meter| meter.bar <= bar);
        let meter = &meters[passed.saturating_sub(1)];
        meter.beat + bar.saturating_sub(meter.bar) as f64 * meter.beats_per_bar
    }

    /// Whether a bar begins on `beat`.
    pub fn starts_bar(&self, beat: f64) -> bool {
        (self.bar_to_beat(self.bar_at(beat)) - beat).abs() <= SAME_BEAT
    }

    fn meter_at(&self, beat: f64) -> &Meter {
        let meters = &self.tables().meters;
        let passed = meters.partition_point(|meter| meter.beat <= beat + SAME_BEAT);
        &meters[passed.saturating_sub(1)]
    }
}

impl Meter {
    /// The run that follows from `beat` on, and cuts the bar before it short.
    pub fn followed_by(&self, beat: f64, beats_per_bar: u32) -> Self {
        let bars = ((beat - self.beat - SAME_BEAT) / self.beats_per_bar).ceil() as i64;
        Self {
            beat,
            bar: self.bar + bars,
            beats_per_bar: beats_per_bar.into(),
        }
    }

    fn bar_at(&self, beat: f64) -> i64 {
        let bars = ((beat - self.beat + SAME_BEAT) / self.beats_per_bar).floor();
        self.bar.saturating_add(bars as i64)
    }
}

pub fn meters(changes: &[TempoChange]) -> Vec<Meter> {
    let mut meters: Vec<Meter> = Vec::new();
    let mut stated = changes
        .iter()
        .filter_map(|change| Some((change.beat, change.beats_per_bar?)))
        .peekable();
    let opening = stated.next_if(|(beat, _)| *beat <= 0.0);
    let (beat, length) = opening.unwrap_or((0.0, COMMON_METER));
    let mut last = Meter {
        beat,
        bar: 0,
        beats_per_bar: length.into(),
    };
    for (beat, length) in stated {
        meters.push(last);
        last = last.followed_by(beat, length);
    }
    meters.push(last);
    let at_zero = meters
        .iter()
        .rfind(|meter| meter.beat <= 0.0)
        .unwrap_or(&meters[0])
        .bar_at(0.0);
    for meter in &mut meters {
        meter.bar -= at_zero;
    }
    meters
}
