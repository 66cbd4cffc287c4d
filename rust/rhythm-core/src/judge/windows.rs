//! The rules' windows, which are real seconds, as spans of song time at one rate.

use super::{Micros, micros, seconds};
use crate::rules::Rules;

#[derive(Debug, Clone)]
pub struct Windows {
    pub rate: f64,
    /// How long before a note a press can go to it, if only to miss it.
    pub early: Micros,
    /// How long after a note a press can go to it.
    pub late: Micros,
    pub grace: Micros,
    heads: Vec<Micros>,
    tails: Vec<Micros>,
}

impl Windows {
    pub fn new(rules: &Rules, rate: f64) -> Self {
        let scaled = |scale: f64| -> Vec<Micros> {
            rules
                .tiers
                .iter()
                .map(|tier| micros(tier.window * scale * rate))
                .collect()
        };
        let heads = scaled(1.0);
        let late = heads.last().copied().unwrap_or(0);
        Self {
            rate,
            early: late.max(micros(rules.early_miss_window * rate)),
            late,
            grace: micros(rules.hold_grace * rate),
            heads,
            tails: scaled(rules.tail_window_scale),
        }
    }

    pub fn head_tier(&self, gap: Micros) -> Option<usize> {
        self.heads.iter().position(|window| gap.abs() <= *window)
    }

    pub fn tail_tier(&self, gap: Micros) -> Option<usize> {
        self.tails.iter().position(|window| gap.abs() <= *window)
    }

    /// A gap in song time as real seconds.
    pub fn error(&self, gap: Micros) -> f64 {
        seconds(gap) / self.rate
    }
}
