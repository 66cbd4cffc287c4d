//! Beats, bars and any other even division of the beat.

use std::ops::RangeInclusive;

use crate::Invalid;
use crate::chart::is_at_or_after;
use crate::tempo::TempoMap;

const INTERVAL_RANGE: RangeInclusive<f64> = 0.001..=1e6;

/// What a tick counts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ticker {
    /// Whole beats.
    Beat,
    /// Bars.
    Bar,
    /// Spans of this many beats.
    Every(f64),
}

impl Ticker {
    fn time_of(self, tempo: &TempoMap, index: i64) -> f64 {
        tempo.beat_to_time(match self {
            Self::Beat => index as f64,
            Self::Bar => tempo.bar_to_beat(index),
            Self::Every(beats) => index as f64 * beats,
        })
    }

    /// The index of its first tick at `time` or later.
    pub(crate) fn first_from(self, tempo: &TempoMap, time: f64) -> i64 {
        let beat = tempo.time_to_beat(time);
        let last = match self {
            Self::Beat => beat.floor() as i64,
            Self::Bar => tempo.bar_at(beat),
            Self::Every(beats) => (beat / beats).floor() as i64,
        };
        last.saturating_add(i64::from(!is_at_or_after(self.time_of(tempo, last), time)))
    }
}

/// One count of a ticker.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tick {
    /// What is counted.
    pub ticker: Ticker,
    /// 0 on beat 0.
    pub index: i64,
    /// Its song time.
    pub time: f64,
}

/// The next tick of every ticker.
#[derive(Debug, Clone)]
pub struct Ticks(Vec<(Ticker, i64)>);

impl Default for Ticks {
    fn default() -> Self {
        Self(vec![(Ticker::Beat, 0), (Ticker::Bar, 0)])
    }
}

impl Ticks {
    /// Also counts spans of `beats`, from `time` on. Returns whether they were not yet counted.
    pub fn add(&mut self, beats: f64, tempo: &TempoMap, time: f64) -> Result<bool, Invalid> {
        let ticker = Ticker::Every(Invalid::unless_within("beats", beats, INTERVAL_RANGE)?);
        let is_new = self.0.iter().all(|(other, _)| *other != ticker);
        if is_new {
            self.0.push((ticker, ticker.first_from(tempo, time)));
        }
        Ok(is_new)
    }

    /// Goes on from `time`, whether that is earlier or later.
    pub fn restart(&mut self, tempo: &TempoMap, time: f64) {
        self.0
            .iter_mut()
            .for_each(|(ticker, next)| *next = ticker.first_from(tempo, time));
    }

    /// Passes over the ticks before `time`, and repeats none.
    pub fn skip_to(&mut self, tempo: &TempoMap, time: f64) {
        self.0
            .iter_mut()
            .for_each(|(ticker, next)| *next = ticker.first_from(tempo, time).max(*next));
    }

    /// The earliest tick that is due by `until`. It stays so until it is [taken](Self::take).
    pub fn peek(&self, tempo: &TempoMap, until: f64) -> Option<Tick> {
        let ticks = self.0.iter().map(|&(ticker, index)| Tick {
            ticker,
            index,
            time: ticker.time_of(tempo, index),
        });
        ticks
            .filter(|tick| tick.time <= until)
            .min_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// Moves past a tick.
    pub fn take(&mut self, tick: Tick) {
        if let Some((_, next)) = self.0.iter_mut().find(|(ticker, _)| *ticker == tick.ticker) {
            *next = tick.index.saturating_add(1);
        }
    }
}
