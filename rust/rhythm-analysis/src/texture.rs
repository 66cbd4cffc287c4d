//! Harmony and timbre over time, and the comparison of two passages by them.

use serde::{Deserialize, Serialize};

use crate::features::{ATTACK_RATE, Features, TONE_RATE};
use crate::{BANDS, stats};

/// Twelve pitch classes from C, then the attacks in each band.
pub(crate) const TRAITS: usize = 12 + BANDS;
/// A fingerprint describes this many equal parts of its passage.
const PARTS: usize = 8;
/// Below this semitone of the analysis (C3) the bins are wider than the notes.
const FIRST_CLEAR_NOTE: usize = 24;

/// Harmony and timbre over time.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Texture {
    pub(crate) rate: f64,
    pub(crate) frames: Vec<[u8; TRAITS]>,
}

/// What a passage sounds like, whatever its length and loudness.
#[derive(Debug, Clone, PartialEq)]
pub struct Fingerprint([[f32; TRAITS]; PARTS]);

impl Texture {
    pub(crate) fn of(features: &Features) -> Self {
        let attacks = features.attacks.chunks((ATTACK_RATE / TONE_RATE) as usize);
        let frames = features.tones.iter().zip(attacks).map(|(tones, attacks)| {
            let mut classes = [0.0; 12];
            for octave in tones.loudness()[FIRST_CLEAR_NOTE..].as_chunks::<12>().0 {
                classes = std::array::from_fn(|class| classes[class] + octave[class].powi(2));
            }
            let scale = 255.0 / classes.into_iter().fold(1e-4, stats::greater);
            std::array::from_fn(|index| match index.checked_sub(12) {
                None => (classes[index] * scale) as u8,
                Some(band) => (attacks.iter().map(|at| at.flux[band]).sum::<f32>() * 16.0) as u8,
            })
        });
        Self {
            rate: TONE_RATE,
            frames: frames.collect(),
        }
    }

    /// The fingerprint of the passage from `start` to `end` seconds, usually a bar.
    pub fn fingerprint(&self, start: f64, end: f64) -> Fingerprint {
        // Each part begins a frame early, so that an attack on its edge is wholly inside it.
        let edge = |part: usize| {
            let time = start + (end - start) * part as f64 / PARTS as f64;
            ((time * self.rate - 1.0).round() as usize).min(self.frames.len())
        };
        let mut parts = [[0.0; TRAITS]; PARTS];
        for (index, part) in parts.iter_mut().enumerate() {
            let frames = &self.frames[edge(index)..edge(index + 1).max(edge(index))];
            for frame in frames {
                for (sum, value) in part.iter_mut().zip(frame) {
                    *sum += f32::from(*value) / frames.len() as f32;
                }
            }
        }
        // Harmony and attacks each get half a say, and only by how they depart from flat.
        for traits in [0..12, 12..TRAITS] {
            let values = || parts.iter().flat_map(|part| &part[traits.clone()]);
            let mean = values().sum::<f32>() / (PARTS * traits.len()) as f32;
            let energy: f32 = values().map(|value| (value - mean).powi(2)).sum();
            let scale = (2.0 * energy).sqrt().max(1e-3).recip();
            for value in parts.iter_mut().flat_map(|part| &mut part[traits.clone()]) {
                *value = (*value - mean) * scale;
            }
        }
        Fingerprint(parts)
    }
}

impl Fingerprint {
    /// 1 for the same passage, above about 0.9 for a repeat, and near 0 for unrelated ones.
    pub fn similarity(&self, other: &Self) -> f32 {
        let pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        pairs.map(|(a, b)| a * b).sum()
    }
}
