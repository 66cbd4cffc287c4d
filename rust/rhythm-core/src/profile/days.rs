//! The days that were played, and the streak that they make.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

const DAY: i64 = 86_400;

/// A reading of the player's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    /// Seconds since 1970, in UTC.
    pub unix: i64,
    /// Seconds by which the local time is ahead of UTC.
    pub zone: i32,
}

impl Moment {
    /// The local date, in days since 1970.
    fn date(self) -> i64 {
        self.unix.saturating_add(self.zone.into()).div_euclid(DAY)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a day played")]
struct Day {
    /// When it was first played.
    first: i64,
    /// When the next day ends in the zone where this one was played.
    keeps_until: i64,
}

/// By local date.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Days(BTreeMap<i64, Day>);

impl Days {
    pub fn merge(&mut self, other: Self) {
        other
            .0
            .into_iter()
            .for_each(|(date, day)| self.add(date, day));
    }

    pub fn mark(&mut self, now: Moment) {
        let date = now.date();
        // Setting the clock back must not make up for a skipped day.
        if self.0.contains_key(&date) || !self.0.contains_key(&(date + 1)) {
            let day = Day {
                first: now.unix,
                keeps_until: (date + 2).saturating_mul(DAY) - i64::from(now.zone),
            };
            self.add(date, day);
        }
    }

    /// A clock that is behind the last day played was set back, or was once ahead. Either way the
    /// player keeps the longer of the streak that ends today and the one that ends on that day.
    pub fn streak(&self, now: Moment) -> usize {
        let ending_by = |last: i64| {
            let mut next = (now.date(), now.unix);
            let days = self.0.range(..=last).rev();
            days.take_while(|&(&date, day)| {
                let (next_date, next_time) = std::mem::replace(&mut next, (date, day.first));
                // A flight east can skip a date that never passed where the player set off.
                next_date <= date.saturating_add(1) || next_time < day.keeps_until
            })
            .count()
        };
        ending_by(now.date()).max(ending_by(i64::MAX))
    }

    fn add(&mut self, date: i64, day: Day) {
        let known = self.0.entry(date).or_insert(day);
        known.first = known.first.min(day.first);
        known.keeps_until = known.keeps_until.max(day.keeps_until);
    }
}
