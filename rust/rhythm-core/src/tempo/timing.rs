//! A tempo map as its author states it, and as files hold it.

use serde::{Deserialize, Serialize};

use super::{BEAT_RANGE, BPM_RANGE, METER_RANGE, TIME_RANGE};
use crate::Invalid;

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

    /// A change of tempo, and of meter unless `beats_per_bar` is 0.
    pub fn with_meter(beat: f64, bpm: f64, beats_per_bar: i64) -> Result<Self, Invalid> {
        let meter = (beats_per_bar != 0).then(|| check_meter(beats_per_bar));
        Ok(Self {
            beats_per_bar: meter.transpose()?,
            ..Self::new(beat, bpm)
        })
    }

    pub(super) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("beat", self.beat, BEAT_RANGE)?;
        Invalid::unless_within("bpm", self.bpm, BPM_RANGE)?;
        if let Some(meter) = self.beats_per_bar {
            Invalid::unless_within("beats_per_bar", meter, METER_RANGE)?;
        }
        Ok(())
    }
}

/// Passes on a length that a bar may have.
pub fn check_meter(beats: i64) -> Result<u32, Invalid> {
    let range = (*METER_RANGE.start()).into()..=(*METER_RANGE.end()).into();
    Invalid::unless_within("beats_per_bar", beats, range).map(|beats| beats as u32)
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

impl Pause {
    pub(super) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("beat", self.beat, BEAT_RANGE)?;
        Invalid::unless_within("seconds", self.seconds, 0.0..=*TIME_RANGE.end()).map(drop)
    }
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

impl Timing {
    pub(super) fn check_and_sort(&mut self) -> Result<(), Invalid> {
        Invalid::unless_within("first_beat", self.first_beat, TIME_RANGE)?;
        if self.changes.is_empty() {
            return Err(Invalid("tempo needs at least one entry".into()));
        }
        for (index, change) in self.changes.iter().enumerate() {
            change
                .check()
                .map_err(|error| error.at(format!("tempo[{index}]")))?;
        }
        self.changes.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        if let Some(pair) = self
            .changes
            .windows(2)
            .find(|pair| pair[0].beat == pair[1].beat)
        {
            return Err(Invalid(format!(
                "tempo has two entries on beat {}",
                pair[0].beat
            )));
        }
        for (name, pauses) in [("stops", &mut self.stops), ("delays", &mut self.delays)] {
            for (index, pause) in pauses.iter().enumerate() {
                pause
                    .check()
                    .map_err(|error| error.at(format!("{name}[{index}]")))?;
            }
            pauses.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        }
        Ok(())
    }
}
