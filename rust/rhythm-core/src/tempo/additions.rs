//! Building a tempo map an entry at a time, without working it all out again for each.
//!
//! An entry at the end is appended. Any other waits, with all that follow it, for the next look-up.

use super::{Anchor, Pause, SAME_BEAT, Tables, TempoChange, TempoMap, Timing};
use crate::Invalid;

/// One more entry for a tempo map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Addition {
    /// It replaces any change on its beat, whose meter stays unless it states one.
    Change(TempoChange),
    /// A pause that follows the notes on its beat.
    Stop(Pause),
    /// A pause that comes before the notes on its beat.
    Delay(Pause),
}

/// Enough of a map to bound the time of any beat without working it out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extremes {
    lowest_bpm: f64,
    /// The first beat's distance from 0, and all pauses.
    fixed_seconds: f64,
}

impl Extremes {
    pub fn of(timing: &Timing) -> Self {
        let pauses = timing.stops.iter().chain(&timing.delays);
        Self {
            lowest_bpm: (timing.changes.iter().map(|it| it.bpm)).fold(f64::MAX, f64::min),
            fixed_seconds: timing.first_beat.abs() + pauses.map(|it| it.seconds).sum::<f64>(),
        }
    }

    fn with(mut self, addition: Addition) -> Self {
        match addition {
            Addition::Change(change) => self.lowest_bpm = self.lowest_bpm.min(change.bpm),
            Addition::Stop(pause) | Addition::Delay(pause) => self.fixed_seconds += pause.seconds,
        }
        self
    }
}

impl TempoMap {
    /// Adds an entry, or changes nothing if it is refused.
    pub fn add(&mut self, addition: Addition) -> Result<(), Invalid> {
        match addition {
            Addition::Change(change) => change.check()?,
            Addition::Stop(pause) | Addition::Delay(pause) => pause.check()?,
        }
        self.extremes = self.extremes.with(addition);
        if let Some(merged) = self.merged.take() {
            self.tables = *merged;
            self.added.clear();
        }
        if !self.added.is_empty() || !self.tables.append(addition) {
            self.added.push(addition);
        }
        Ok(())
    }

    /// With `addition`, no beat within `beats` of beat 0 would be further than this from time 0.
    pub(crate) fn most_seconds_to(&self, beats: f64, addition: Addition) -> f64 {
        let extremes = self.extremes.with(addition);
        extremes.fixed_seconds + beats * 60.0 / extremes.lowest_bpm
    }

    pub(super) fn tables(&self) -> &Tables {
        if self.added.is_empty() {
            return &self.tables;
        }
        self.merged.get_or_init(|| Box::new(self.merge()))
    }

    fn merge(&self) -> Tables {
        let mut timing = self.tables.timing.clone();
        for &addition in &self.added {
            timing.push(addition);
        }
        timing.changes.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        timing.changes.dedup_by(|later, kept| {
            let is_same_beat = later.beat == kept.beat;
            if is_same_beat {
                kept.bpm = later.bpm;
                kept.beats_per_bar = later.beats_per_bar.or(kept.beats_per_bar);
            }
            is_same_beat
        });
        for pauses in [&mut timing.stops, &mut timing.delays] {
            pauses.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        }
        Tables::of(timing)
    }
}

impl Timing {
    fn push(&mut self, addition: Addition) {
        match addition {
            // Adding zero turns -0 into 0, which would else sort before an earlier change on beat 0.
            Addition::Change(change) => self.changes.push(TempoChange {
                beat: change.beat + 0.0,
                ..change
            }),
            Addition::Stop(pause) => self.stops.push(pause),
            Addition::Delay(pause) => self.delays.push(pause),
        }
    }
}

impl Tables {
    /// Takes in an entry that comes after all the others, and says whether it did.
    fn append(&mut self, addition: Addition) -> bool {
        let timing = &self.timing;
        let (beat, before) = match addition {
            Addition::Change(it) => (it.beat, timing.changes.last().map(|last| last.beat)),
            Addition::Stop(it) => (it.beat, timing.stops.last().map(|last| last.beat)),
            Addition::Delay(it) => (it.beat, timing.delays.last().map(|last| last.beat)),
        };
        let Some(mut anchor) = self.anchors.last().copied() else {
            return false;
        };
        if beat - anchor.beat > SAME_BEAT {
            anchor = Anchor {
                beat,
                reached: anchor.reaches(beat),
                delay: 0.0,
                stop: 0.0,
                ..anchor
            };
        } else if beat == anchor.beat && beat > 0.0 && before < Some(beat) {
            self.anchors.pop();
        } else {
            return false;
        }
        match addition {
            Addition::Change(change) => {
                anchor.seconds_per_beat = 60.0 / change.bpm;
                let meter = self.meters.last().zip(change.beats_per_bar);
                let meter = meter.map(|(last, length)| last.followed_by(beat, length));
                self.meters.extend(meter);
            }
            Addition::Stop(pause) => anchor.stop += pause.seconds,
            Addition::Delay(pause) => anchor.delay += pause.seconds,
        }
        self.anchors.push(anchor);
        self.timing.push(addition);
        true
    }
}
