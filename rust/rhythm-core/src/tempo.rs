//! The map between beats and song time: tempo changes, meters and pauses.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Invalid;

/// The tempos allowed. The top is far past music, because charts use it to skip beats.
pub const BPM_RANGE: RangeInclusive<f64> = 0.001..=1e9;
/// The beats that anything may be placed on.
pub const BEAT_RANGE: RangeInclusive<f64> = -1e9..=1e9;
/// The song times that anything may be placed at, in seconds.
pub const TIME_RANGE: RangeInclusive<f64> = -1e7..=1e7;
/// The meters allowed.
pub const METER_RANGE: RangeInclusive<u32> = 1..=1024;

const COMMON_METER: u32 = 4;
/// Beats closer than this are the same beat, reached by different arithmetic.
pub const SAME_BEAT: f64 = 1e-9;

/// A tempo that holds from its beat on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TempoChange {
    /// Where it begins.
    pub beat: f64,
    /// Beats a minute.
    pub bpm: f64,
    /// If set, a bar begins here, and bars have this length from here on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::json::optional_whole")]
    pub beats_per_bar: Option<u32>,
}

impl TempoChange {
    /// A change of tempo that leaves the meter alone.
    pub fn new(beat: f64, bpm: f64) -> Self {
        Self {
            beat,
            bpm,
            beats_per_bar: None,
        }
    }

    fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("beat", self.beat, BEAT_RANGE)?;
        Invalid::unless_within("bpm", self.bpm, BPM_RANGE)?;
        let meter = self.beats_per_bar.unwrap_or(COMMON_METER);
        Invalid::unless_within("beats_per_bar", meter, METER_RANGE).map(drop)
    }
}

/// A time for which the beat stands still: a stop or a delay.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pause {
    /// The beat that waits.
    pub beat: f64,
    /// How long it waits.
    pub seconds: f64,
}

/// A tempo map as its author states it.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timing {
    /// The song time at which beat 0 is reached.
    pub first_beat: f64,
    /// At least one. The first also holds before its beat.
    #[serde(rename = "tempo")]
    pub changes: Vec<TempoChange>,
    /// Pauses that follow the notes on their beat.
    pub stops: Vec<Pause>,
    /// Pauses that come before the notes on their beat.
    pub delays: Vec<Pause>,
}

/// A beat at which something changes, with all that is needed to go on from it.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Knot {
    beat: f64,
    reached: f64,
    delay: f64,
    stop: f64,
    seconds_per_beat: f64,
}

impl Knot {
    fn left(&self) -> f64 {
        self.reached + self.delay + self.stop
    }

    fn reaches(&self, later_beat: f64) -> f64 {
        self.left() + (later_beat - self.beat) * self.seconds_per_beat
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Meter {
    beat: f64,
    bar: i64,
    beats_per_bar: f64,
}

/// A checked [`Timing`], prepared for quick look-ups in both directions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Timing", into = "Timing")]
pub struct TempoMap {
    timing: Timing,
    knots: Vec<Knot>,
    meters: Vec<Meter>,
}

impl Default for TempoMap {
    fn default() -> Self {
        Self::prepare(Timing {
            changes: vec![TempoChange::new(0.0, 120.0)],
            ..Timing::default()
        })
    }
}

impl From<TempoMap> for Timing {
    fn from(map: TempoMap) -> Self {
        map.timing
    }
}

impl TryFrom<Timing> for TempoMap {
    type Error = Invalid;

    fn try_from(mut timing: Timing) -> Result<Self, Invalid> {
        Invalid::unless_within("first_beat", timing.first_beat, TIME_RANGE)?;
        if timing.changes.is_empty() {
            return Err(Invalid("tempo needs at least one entry".into()));
        }
        for (index, change) in timing.changes.iter().enumerate() {
            change
                .check()
                .map_err(|error| error.at(format!("tempo[{index}]")))?;
        }
        timing.changes.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        if let Some(pair) = timing
            .changes
            .windows(2)
            .find(|pair| pair[0].beat == pair[1].beat)
        {
            return Err(Invalid(format!(
                "tempo has two entries on beat {}",
                pair[0].beat
            )));
        }
        for (name, pauses) in [("stops", &mut timing.stops), ("delays", &mut timing.delays)] {
            for (index, pause) in pauses.iter().enumerate() {
                Invalid::unless_within("beat", pause.beat, BEAT_RANGE)
                    .and(Invalid::unless_within(
                        "seconds",
                        pause.seconds,
                        0.0..=*TIME_RANGE.end(),
                    ))
                    .map_err(|error| error.at(format!("{name}[{index}]")))?;
            }
            pauses.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        }
        Ok(Self::prepare(timing))
    }
}

impl TempoMap {
    /// One tempo throughout, in bars of four.
    pub fn steady(bpm: f64, first_beat: f64) -> Result<Self, Invalid> {
        let change = TempoChange::new(0.0, bpm);
        change.check()?;
        Timing {
            first_beat,
            changes: vec![change],
            ..Timing::default()
        }
        .try_into()
    }

    fn prepare(timing: Timing) -> Self {
        Self {
            knots: knots(&timing),
            meters: meters(&timing.changes),
            timing,
        }
    }

    /// The map as its author states it, sorted by beat.
    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// This map with `change` made to its timing.
    pub fn edited(&self, change: impl FnOnce(&mut Timing)) -> Result<Self, Invalid> {
        let mut timing = self.timing.clone();
        change(&mut timing);
        timing.try_into()
    }

    /// This map with one more change. It replaces any on its beat, whose meter stays unless stated.
    pub fn with_change(&self, mut change: TempoChange) -> Result<Self, Invalid> {
        change.check()?;
        self.edited(|timing| {
            for old in timing.changes.extract_if(.., |old| old.beat == change.beat) {
                change.beats_per_bar = change.beats_per_bar.or(old.beats_per_bar);
            }
            timing.changes.push(change);
        })
    }

    /// This map with `bpm` from `beat` to the end. Earlier beats, pauses and meters stay.
    pub fn with_tempo_from(&self, beat: f64, bpm: f64) -> Result<Self, Invalid> {
        let mut map = self.clone();
        map.set_tempo_from(beat, bpm)?;
        Ok(map)
    }

    /// [`with_tempo_from`](Self::with_tempo_from) in place. A change after all the others costs the
    /// same however many they are, and the tempo that holds already adds none.
    pub fn set_tempo_from(&mut self, beat: f64, bpm: f64) -> Result<(), Invalid> {
        let change = TempoChange::new(beat, bpm);
        change.check()?;
        if self.keeps_tempo_from(beat, bpm) {
            return Ok(());
        }
        match self
            .knots
            .last()
            .filter(|last| beat - last.beat > SAME_BEAT)
        {
            Some(last) => {
                self.knots.push(Knot {
                    beat,
                    reached: last.reaches(beat),
                    delay: 0.0,
                    stop: 0.0,
                    seconds_per_beat: 60.0 / bpm,
                });
                self.timing.changes.push(change);
            }
            None => *self = self.rewritten_from(beat, bpm)?,
        }
        Ok(())
    }

    /// Whether `bpm` holds from `beat` to the end.
    pub fn keeps_tempo_from(&self, beat: f64, bpm: f64) -> bool {
        let changes = self.timing.changes.iter().rev();
        let mut later = changes.take_while(|change| change.beat > beat);
        self.bpm_at(beat) == bpm && later.all(|change| change.bpm == bpm)
    }

    fn rewritten_from(&self, beat: f64, bpm: f64) -> Result<Self, Invalid> {
        let earlier_beat = beat - 1.0;
        let mut map = self.edited(|timing| {
            if timing.changes[0].beat >= beat {
                timing
                    .changes
                    .insert(0, TempoChange::new(earlier_beat, self.bpm_at(earlier_beat)));
            }
            timing
                .changes
                .retain(|old| old.beat < beat || old.beats_per_bar.is_some());
            for later in timing.changes.iter_mut().filter(|old| old.beat >= beat) {
                later.bpm = bpm;
            }
            if timing.changes.iter().all(|old| old.beat != beat) {
                timing.changes.push(TempoChange::new(beat, bpm));
            }
        })?;
        if beat < 0.0 {
            // Maps hang from beat 0, which a change in the count-in moves.
            let shift = self.beat_to_time(beat) - map.beat_to_time(beat);
            map = map.edited(|timing| timing.first_beat += shift)?;
        }
        Ok(map)
    }

    /// The song time at which a note on `beat` is due.
    pub fn beat_to_time(&self, beat: f64) -> f64 {
        let passed = self
            .knots
            .partition_point(|knot| knot.beat <= beat + SAME_BEAT);
        let knot = &self.knots[passed.saturating_sub(1)];
        let beats = beat - knot.beat;
        if beats.abs() <= SAME_BEAT {
            knot.reached + knot.delay
        } else if beats < 0.0 {
            knot.reached + beats * knot.seconds_per_beat
        } else {
            knot.reaches(beat)
        }
    }

    /// The beat at a song time. It stands still through a pause.
    pub fn time_to_beat(&self, time: f64) -> f64 {
        let passed = self.knots.partition_point(|knot| knot.reached <= time);
        let knot = &self.knots[passed.saturating_sub(1)];
        knot.beat + (time - time.clamp(knot.reached, knot.left())) / knot.seconds_per_beat
    }

    /// The tempo that holds at `beat`.
    pub fn bpm_at(&self, beat: f64) -> f64 {
        let passed = self
            .timing
            .changes
            .partition_point(|change| change.beat <= beat);
        self.timing.changes[passed.saturating_sub(1)].bpm
    }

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
        let passed = self.meters.partition_point(|meter| meter.bar <= bar);
        let meter = &self.meters[passed.saturating_sub(1)];
        meter.beat + (bar - meter.bar) as f64 * meter.beats_per_bar
    }

    /// Whether a bar begins on `beat`.
    pub fn starts_bar(&self, beat: f64) -> bool {
        (self.bar_to_beat(self.bar_at(beat)) - beat).abs() <= SAME_BEAT
    }

    fn meter_at(&self, beat: f64) -> &Meter {
        let passed = self
            .meters
            .partition_point(|meter| meter.beat <= beat + SAME_BEAT);
        &self.meters[passed.saturating_sub(1)]
    }
}

impl Meter {
    fn bar_at(&self, beat: f64) -> i64 {
        let bars = ((beat - self.beat + SAME_BEAT) / self.beats_per_bar).floor();
        self.bar.saturating_add(bars as i64)
    }
}

fn knots(timing: &Timing) -> Vec<Knot> {
    let pauses = timing
        .stops
        .iter()
        .chain(&timing.delays)
        .map(|pause| pause.beat);
    let changes = timing.changes.iter().map(|change| change.beat);
    let mut beats: Vec<f64> = changes.chain(pauses).chain([0.0]).collect();
    beats.sort_by(f64::total_cmp);
    beats.dedup_by(|later, kept| *later - *kept <= SAME_BEAT);

    let mut changes = timing.changes.iter().peekable();
    let mut pauses = [&timing.delays, &timing.stops].map(|list| list.iter().peekable());
    let mut bpm = timing.changes[0].bpm;
    let mut knots: Vec<Knot> = Vec::with_capacity(beats.len());
    for beat in beats {
        let reach = beat + SAME_BEAT;
        while let Some(change) = changes.next_if(|change| change.beat <= reach) {
            bpm = change.bpm;
        }
        let [delay, stop] = pauses.each_mut().map(|list| {
            std::iter::from_fn(|| list.next_if(|pause| pause.beat <= reach))
                .fold(0.0, |sum, pause| sum + pause.seconds)
        });
        let reached = knots.last().map_or(0.0, |last| last.reaches(beat));
        knots.push(Knot {
            beat,
            reached,
            delay,
            stop,
            seconds_per_beat: 60.0 / bpm,
        });
        // Later knots follow from this one, so one added in play has the very same time.
        if beat.abs() <= SAME_BEAT {
            for knot in &mut knots {
                knot.reached = knot.reached - reached + timing.first_beat;
            }
        }
    }
    knots
}

fn meters(changes: &[TempoChange]) -> Vec<Meter> {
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
        // A new meter cuts the bar before it short.
        let bars = ((beat - last.beat - SAME_BEAT) / last.beats_per_bar).ceil() as i64;
        last = Meter {
            beat,
            bar: last.bar + bars,
            beats_per_bar: length.into(),
        };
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
