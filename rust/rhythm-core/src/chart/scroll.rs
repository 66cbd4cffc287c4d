//! Changes in how fast notes travel. They alter the picture, never when a note is due.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::Chart;
use crate::Invalid;

/// The scroll speeds allowed. Notes may stand still, but never travel backwards.
pub const SPEED_RANGE: RangeInclusive<f64> = 0.0..=1e4;

/// A speed at which all notes travel, from the moment its beat is due.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScrollSpeed {
    /// Where it begins.
    pub beat: f64,
    /// A multiple of the usual speed.
    pub speed: f64,
}

impl Chart {
    /// Its changes of scroll speed, by beat. Before the first, the speed is 1.
    pub fn scroll_speeds(&self) -> &[ScrollSpeed] {
        &self.scroll_speeds
    }

    /// The scroll speed that holds at `beat`.
    pub fn scroll_speed_at(&self, beat: f64) -> f64 {
        let speeds = &self.scroll_speeds;
        let begun = speeds.partition_point(|change| change.beat <= beat);
        speeds[..begun].last().map_or(1.0, |change| change.speed)
    }

    /// Replaces all scroll speeds, given in any order.
    pub fn set_scroll_speeds(&mut self, mut speeds: Vec<ScrollSpeed>) -> Result<(), Invalid> {
        for (index, change) in speeds.iter().enumerate() {
            self.check_speed(change)
                .map_err(|error| error.at(format!("scroll_speeds[{index}]")))?;
        }
        speeds.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        if let Some(pair) = speeds.windows(2).find(|pair| pair[0].beat == pair[1].beat) {
            return Err(Invalid(format!(
                "scroll_speeds has two entries on beat {}",
                pair[0].beat
            )));
        }
        self.scroll_speeds = speeds;
        Ok(())
    }

    /// Puts a scroll speed in its place, instead of any on its beat.
    pub fn add_scroll_speed(&mut self, change: ScrollSpeed) -> Result<(), Invalid> {
        self.check_speed(&change)?;
        let speeds = &mut self.scroll_speeds;
        let start = speeds.partition_point(|other| other.beat < change.beat);
        let end = speeds.partition_point(|other| other.beat <= change.beat);
        speeds.splice(start..end, [change]);
        Ok(())
    }

    fn check_speed(&self, change: &ScrollSpeed) -> Result<(), Invalid> {
        Invalid::unless_within("speed", change.speed, SPEED_RANGE)?;
        self.check_beat("beat", change.beat)
    }
}
