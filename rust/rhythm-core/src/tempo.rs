//! The map between beats and song time: tempo changes, meters and pauses.

mod additions;
mod bars;
mod timing;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::Invalid;
use additions::Extremes;
use bars::{Meter, meters};

pub use additions::Addition;
pub use timing::{Pause, TempoChange, Timing, check_meter};

/// The tempos allowed. The top is far past music, because charts use it to skip beats.
pub const BPM_RANGE: RangeInclusive<f64> = 0.001..=1e9;
/// The beats that anything may be placed on.
pub const BEAT_RANGE: RangeInclusive<f64> = -1e9..=1e9;
/// The song times that anything may be placed at, in seconds.
pub const TIME_RANGE: RangeInclusive<f64> = -1e7..=1e7;
/// The meters allowed.
pub const METER_RANGE: RangeInclusive<u32> = 1..=1024;

/// Beats closer than this are the same beat, reached by different arithmetic.
pub const SAME_BEAT: f64 = 1e-9;

/// A beat at which something changes, with all that is needed to go on from it.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Anchor {
    beat: f64,
    reached: f64,
    delay: f64,
    stop: f64,
    seconds_per_beat: f64,
}

impl Anchor {
    fn left(&self) -> f64 {
        self.reached + self.delay + self.stop
    }

    fn reaches(&self, later_beat: f64) -> f64 {
        self.left() + (later_beat - self.beat) * self.seconds_per_beat
    }
}

/// A checked [`Timing`], prepared for quick look-ups in both directions.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Timing", into = "Timing")]
pub struct TempoMap {
    tables: Tables,
    /// What was added out of order, and is not in `tables` yet.
    added: Vec<Addition>,
    /// `tables` with `added` in them, made by the first look-up that needs them.
    merged: OnceLock<Box<Tables>>,
    extremes: Extremes,
}

/// A sorted [`Timing`], and what is worked out from it.
#[derive(Debug, Clone)]
struct Tables {
    timing: Timing,
    anchors: Vec<Anchor>,
    meters: Vec<Meter>,
}

impl Tables {
    fn of(timing: Timing) -> Self {
        Self {
            anchors: anchors(&timing),
            meters: meters(&timing.changes),
            timing,
        }
    }
}

impl PartialEq for TempoMap {
    fn eq(&self, other: &Self) -> bool {
        self.timing() == other.timing()
    }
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
        map.timing().clone()
    }
}

impl TryFrom<Timing> for TempoMap {
    type Error = Invalid;

    fn try_from(mut timing: Timing) -> Result<Self, Invalid> {
        timing.check_and_sort()?;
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
            extremes: Extremes::of(&timing),
            tables: Tables::of(timing),
            added: Vec::new(),
            merged: OnceLock::new(),
        }
    }

    /// The map as its author states it, sorted by beat.
    pub fn timing(&self) -> &Timing {
        &self.tables().timing
    }

    /// This map with `change` made to its timing.
    pub fn edited(&self, change: impl FnOnce(&mut Timing)) -> Result<Self, Invalid> {
        let mut timing = self.timing().clone();
        change(&mut timing);
        timing.try_into()
    }

    /// This map with one more change. It replaces any on its beat, whose meter stays unless stated.
    pub fn with_change(&self, change: TempoChange) -> Result<Self, Invalid> {
        let mut map = self.clone();
        map.add(Addition::Change(change))?;
        Ok(map)
    }

    /// Makes `bpm` hold from `beat` to the end. Earlier beats, pauses and meters stay. A change after
    /// all the others costs the same however many they are, and the tempo that holds already adds none.
    pub fn set_tempo_from(&mut self, beat: f64, bpm: f64) -> Result<(), Invalid> {
        let change = TempoChange::new(beat, bpm);
        change.check()?;
        if self.keeps_tempo_from(beat, bpm) {
            return Ok(());
        }
        let last = self.tables().anchors.last();
        if last.is_some_and(|last| beat - last.beat > SAME_BEAT) {
            return self.add(Addition::Change(change));
        }
        *self = self.rewritten_from(beat, bpm)?;
        Ok(())
    }

    /// Whether `bpm` holds from `beat` to the end.
    pub(crate) fn keeps_tempo_from(&self, beat: f64, bpm: f64) -> bool {
        let changes = self.timing().changes.iter().rev();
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
        let anchors = &self.tables().anchors;
        let passed = anchors.partition_point(|anchor| anchor.beat <= beat + SAME_BEAT);
        let anchor = &anchors[passed.saturating_sub(1)];
        let beats = beat - anchor.beat;
        if beats.abs() <= SAME_BEAT {
            anchor.reached + anchor.delay
        } else if beats < 0.0 {
            anchor.reached + beats * anchor.seconds_per_beat
        } else {
            anchor.reaches(beat)
        }
    }

    /// The seconds by which a song time is after the nearest whole beat.
    pub fn time_from_nearest_beat(&self, time: f64) -> f64 {
        time - self.beat_to_time(self.time_to_beat(time).round())
    }

    /// The beat at a song time. It stands still through a pause.
    pub fn time_to_beat(&self, time: f64) -> f64 {
        let anchors = &self.tables().anchors;
        let passed = anchors.partition_point(|anchor| anchor.reached <= time);
        let anchor = &anchors[passed.saturating_sub(1)];
        anchor.beat + (time - time.clamp(anchor.reached, anchor.left())) / anchor.seconds_per_beat
    }

    /// The tempo that holds at `beat`.
    pub fn bpm_at(&self, beat: f64) -> f64 {
        let changes = &self.timing().changes;
        let passed = changes.partition_point(|change| change.beat <= beat);
        changes[passed.saturating_sub(1)].bpm
    }
}

fn anchors(timing: &Timing) -> Vec<Anchor> {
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
    let mut anchors: Vec<Anchor> = Vec::with_capacity(beats.len());
    for beat in beats {
        let reach = beat + SAME_BEAT;
        while let Some(change) = changes.next_if(|change| change.beat <= reach) {
            bpm = change.bpm;
        }
        let [delay, stop] = pauses.each_mut().map(|list| {
            std::iter::from_fn(|| list.next_if(|pause| pause.beat <= reach))
                .fold(0.0, |sum, pause| sum + pause.seconds)
        });
        let reached = anchors.last().map_or(0.0, |last| last.reaches(beat));
        anchors.push(Anchor {
            beat,
            reached,
            delay,
            stop,
            seconds_per_beat: 60.0 / bpm,
        });
        // Later anchors follow from this one, so one added in play has the very same time.
        if beat.abs() <= SAME_BEAT {
            for anchor in &mut anchors {
                anchor.reached = anchor.reached - reached + timing.first_beat;
            }
        }
    }
    anchors
}
