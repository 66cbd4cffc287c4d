//! What happens at a moment that could make it a beat, or the first of a bar.

use std::ops::Range;

use super::grid::Grid;
use crate::features::{ATTACK_RATE, Features, NOTES, TONE_RATE};
use crate::{BANDS, Onset, stats};

/// The semitones of the analysis below 130 Hz, where the bass line is.
const BASS_NOTES: usize = 24;
/// A change smaller than this share of the sound is only the ripple of an unchanging loop.
pub const LEAST_CHANGE: f32 = 0.002;
/// An onset within this many seconds of a moment is at it.
const NEAR: f64 = 0.025;

pub struct Accents<'a> {
    features: &'a Features,
    onsets: &'a [Onset],
    /// Running sums of each semitone's loudness over every second frame, for means over any time.
    totals: Vec<[f32; NOTES]>,
}

impl<'a> Accents<'a> {
    pub fn new(features: &'a Features, onsets: &'a [Onset]) -> Self {
        let mut total = [0.0; NOTES];
        let mut totals = Vec::with_capacity(features.tones.len() / 2 + 2);
        totals.push(total);
        for tones in features.tones.iter().step_by(2) {
            let loudness = tones.loudness();
            total = std::array::from_fn(|note| total[note] + loudness[note]);
            totals.push(total);
        }
        Self {
            features,
            onsets,
            totals,
        }
    }

    pub fn onsets_in(&self, span: &Range<f64>) -> &'a [Onset] {
        let later = &self.onsets[self.onsets.partition_point(|onset| onset.time < span.start)..];
        &later[..later.partition_point(|onset| onset.time < span.end)]
    }

    /// The strength of the onset at `time`, or 0.
    pub fn strength(&self, time: f64) -> f32 {
        let near = self.onsets_in(&(time - NEAR..time + NEAR)).iter();
        near.map(|onset| onset.strength).fold(0.0, f32::max)
    }

    /// How much each band's amplitude grows at `time`. Unlike flux, this favours the heavy hits.
    pub fn punch(&self, time: f64) -> [f32; BANDS] {
        let attacks = &self.features.attacks;
        let frame = |offset: f64| (((time + offset) * ATTACK_RATE) as usize).min(attacks.len());
        let amplitude = |band: usize, from: f64, to: f64| {
            let frames = attacks[frame(from)..frame(to)].iter();
            stats::mean(frames.map(|attack| attack.power[band])).sqrt()
        };
        std::array::from_fn(|band| {
            (amplitude(band, 0.005, 0.065) - amplitude(band, -0.055, -0.005)).max(0.0)
        })
    }

    pub fn tones_in_beats(&self, grid: &Grid) -> Vec<[f32; NOTES]> {
        let beats = grid.times().windows(2);
        beats.map(|beat| self.tones(beat[0], beat[1])).collect()
    }

    /// The mean loudness of each semitone from `start` to `end`.
    pub fn tones(&self, start: f64, end: f64) -> [f32; NOTES] {
        let total = |time: f64| -> [f32; NOTES] {
            let last = self.totals.len() - 1;
            let place = (time * TONE_RATE / 2.0 + 0.5).clamp(0.0, last as f64);
            let (index, part) = (place as usize, place.fract() as f32);
            let (before, after) = (&self.totals[index], &self.totals[last.min(index + 1)]);
            std::array::from_fn(|note| before[note] + (after[note] - before[note]) * part)
        };
        let (first, last) = (total(start), total(end));
        let frames = ((end - start) * TONE_RATE / 2.0) as f32;
        std::array::from_fn(|note| (last[note] - first[note]) / frames)
    }
}

/// How much the `reach` beats from each one on differ from those before: in the bass, in the notes
/// above it, and in their harmony, whatever its octave and volume.
pub fn changes(tones: &[[f32; NOTES]], reach: usize) -> [Vec<f32>; 3] {
    let usual = usual_energy(tones);
    let harmonies: Vec<[f32; 16]> = tones.iter().map(|notes| harmony(notes, usual)).collect();
    [
        differences(tones, 0..BASS_NOTES, reach, usual),
        differences(tones, BASS_NOTES..NOTES, reach, usual),
        differences(&harmonies, 0..16, reach, 1.0),
    ]
}

fn differences<const N: usize>(
    beats: &[[f32; N]],
    part: Range<usize>,
    reach: usize,
    unit: f32,
) -> Vec<f32> {
    let mut differences = vec![0.0; beats.len()];
    for (first, beats) in beats.windows(2 * reach).enumerate() {
        let mut gains = [0.0; N];
        for (before, after) in beats.iter().zip(&beats[reach..]) {
            for index in part.clone() {
                gains[index] += after[index] - before[index];
            }
        }
        differences[first + reach] =
            stats::energy(&gains[part.clone()]) / (reach * reach) as f32 / unit;
    }
    differences
}

/// The twelve pitch classes at unit length, or near 0 in a rest, padded to a multiple of eight.
fn harmony(notes: &[f32; NOTES], usual_energy: f32) -> [f32; 16] {
    let mut classes = [0.0; 16];
    for octave in notes[BASS_NOTES..].as_chunks::<12>().0 {
        for (class, loudness) in classes.iter_mut().zip(octave) {
            *class += loudness * loudness;
        }
    }
    let length = stats::energy(&classes).sqrt() + LEAST_CHANGE * usual_energy;
    classes.map(|class| class / length)
}

fn usual_energy(tones: &[[f32; NOTES]]) -> f32 {
    stats::mean(tones.iter().map(|notes| stats::energy(notes))) + 1e-9
}

/// For each run of eight beats, half of how much its even beats exceed its odd ones.
pub fn turns(values: &[f32]) -> Vec<f32> {
    let (pairs, _) = values.as_chunks::<2>();
    let lead = |pairs: &[[f32; 2]]| stats::mean(pairs.iter().map(|[even, odd]| (even - odd) / 2.0));
    pairs.windows(4).map(lead).collect()
}
