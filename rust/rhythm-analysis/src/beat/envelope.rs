//! The flux with its background taken out, and quiet passages brought up towards loud ones.

use std::ops::Range;

use crate::features::{ATTACK_RATE, Attack};
use crate::stats;

const BACKGROUND_SECONDS: f64 = 0.2;
const PASSAGE_SECONDS: f64 = 2.0;

/// One value for each attack frame, with a power near 1.
pub fn envelope(attacks: &[Attack], flux: impl Fn(&Attack) -> f32) -> Vec<f32> {
    let mut values: Vec<f32> = attacks.iter().map(flux).collect();
    let background = stats::moving_mean(&values, (BACKGROUND_SECONDS * ATTACK_RATE) as usize);
    for (value, background) in values.iter_mut().zip(background) {
        *value = stats::greater(*value - background, 0.0);
    }
    let powers: Vec<f32> = values.iter().map(|value| value * value).collect();
    let floor = 0.25 * stats::mean(powers.iter().copied()) + 1e-4;
    let passages = stats::moving_mean(&powers, (PASSAGE_SECONDS * ATTACK_RATE) as usize);
    for (value, passage) in values.iter_mut().zip(passages) {
        *value /= (passage + floor).sqrt();
    }
    values
}

/// The frames of `envelope` that lie in `span`.
pub fn frames(envelope: &[f32], span: &Range<f64>) -> Range<usize> {
    let frame = |time: f64| ((time * ATTACK_RATE) as usize).min(envelope.len());
    frame(span.start)..frame(span.end)
}
