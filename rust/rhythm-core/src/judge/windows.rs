//! The rules' windows, which are real seconds, as spans of song time at one rate.

use super::{Grade, Micros, micros, seconds};
use crate::rules::{Kind, Rules};

/// The real seconds in which a second press doubles a note.
const SECOND_PRESS: f64 = 0.05;

/// The windows of one kind of note.
#[derive(Debug, Clone)]
pub struct Windows {
    pub rate: f64,
    /// How long before a note a press can go to it, if only to miss it.
    pub early: Micros,
    /// How long after a note a press can go to it.
    pub late: Micros,
    pub best: Micros,
    /// How long after its end a hold's tail can be flicked.
    pub late_tail: Micros,
    pub grace: Micros,
    pub second_press: Micros,
    heads: Vec<Micros>,
    tails: Vec<Micros>,
}

impl Windows {
    pub fn new(rules: &Rules, kind: &Kind, rate: f64) -> Self {
        let span = |window: f64| micros(window * kind.window_scale * rate);
        let scaled = |scale: f64| -> Vec<Micros> {
            rules
                .tiers
                .iter()
                .map(|tier| span(tier.window * scale))
                .collect()
        };
        let (heads, tails) = (scaled(1.0), scaled(rules.tail_window_scale));
        let late = heads.last().copied().unwrap_or(0);
        Self {
            rate,
            early: late.max(span(rules.early_miss_window)),
            late,
            best: heads.first().copied().unwrap_or(0),
            late_tail: tails.last().copied().unwrap_or(0),
            grace: micros(rules.hold_grace * rate),
            second_press: micros(SECOND_PRESS * rate),
            heads,
            tails,
        }
    }

    /// Whether an input that is `gap` late can go to a note, if only to miss it.
    pub fn reaches(&self, gap: Micros) -> bool {
        (-self.early..=self.late).contains(&gap)
    }

    pub fn head_grade(&self, gap: Micros) -> Grade {
        grade(&self.heads, gap)
    }

    pub fn tail_grade(&self, gap: Micros) -> Grade {
        grade(&self.tails, gap)
    }

    /// A gap in song time as real seconds.
    pub fn error(&self, gap: Micros) -> f64 {
        seconds(gap) / self.rate
    }
}

fn grade(windows: &[Micros], gap: Micros) -> Grade {
    let tier = windows.iter().position(|window| gap.abs() <= *window);
    tier.map_or(Grade::Miss, Grade::Tier)
}
