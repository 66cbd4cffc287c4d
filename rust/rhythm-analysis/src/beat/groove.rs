//! Where in the beat a song's onsets fall. It is learnt from the song, so straight time, triplets
//! and any amount of swing are all measured alike.

use super::grid::Grid;
use crate::{Onset, stats};

const BINS: usize = 96;
/// How far a note is expected from its place, in seconds.
const SPREAD: f64 = 0.012;
/// The share of onsets expected to have nothing to do with the beat.
const STRAYS: f32 = 0.25;
/// An onset belongs to a place within this many seconds.
const REACH: f64 = 0.04;
/// A peak of the density below this is not a place.
const LEAST_DENSITY: f32 = 0.3;

pub struct Groove {
    /// Averages 1.
    density: [f32; BINS],
    /// What an onset of strength 1 adds to the density at its own place.
    own_share: f32,
    mean_strength: f32,
    /// The peaks of the density, as shares of a beat.
    places: Vec<f64>,
}

impl Groove {
    pub fn learn(grid: &Grid, onsets: &[Onset]) -> Self {
        let mut counts = [0.0; BINS];
        for onset in onsets {
            counts[bin(grid.beat_at(onset.time))] += onset.strength;
        }
        let spread = (SPREAD / grid.period()) as f32 * BINS as f32;
        let kernel: [f32; BINS] =
            std::array::from_fn(|gap| (-0.5 * (gap.min(BINS - gap) as f32 / spread).powi(2)).exp());
        let mass = counts.iter().sum::<f32>().max(1e-6) * kernel.iter().sum::<f32>() / BINS as f32;
        let density: [f32; BINS] = std::array::from_fn(|at| {
            let spread = (0..BINS).map(|gap| counts[(at + gap) % BINS] * kernel[gap]);
            spread.sum::<f32>() / mass
        });
        let apart = ((REACH / grid.period() * BINS as f64).ceil() as usize).min(BINS / 8);
        let places = (0..BINS).filter_map(|at| {
            let [before, top, after] = [BINS - 1, 0, 1].map(|gap| density[(at + gap) % BINS]);
            let centre = 0.5 * (after - before) / (2.0 * top - before - after);
            let mut near = (BINS - apart..=BINS + apart).map(|gap| density[(at + gap) % BINS]);
            (top > before && top > LEAST_DENSITY && near.all(|other| other <= top))
                .then_some(f64::from(at as f32 + centre) / BINS as f64)
        });
        Self {
            places: places.collect(),
            density,
            own_share: mass.recip(),
            mean_strength: stats::mean(onsets.iter().map(|onset| onset.strength)),
        }
    }

    pub fn places(&self) -> &[f64] {
        &self.places
    }

    /// How much likelier `onset` is by this groove than by chance, as a logarithm weighted by its
    /// strength. It does not vouch for itself, so onsets at random average less than 0.
    pub fn support(&self, grid: &Grid, onset: &Onset) -> f32 {
        let others = self.density[bin(grid.beat_at(onset.time))] - self.own_share * onset.strength;
        (STRAYS + (1.0 - STRAYS) * others.max(0.0)).ln() * onset.strength / self.mean_strength
    }

    /// How many seconds `onset` is after the nearest place, if one is within [`REACH`].
    pub fn lateness(&self, grid: &Grid, onset: &Onset) -> Option<f64> {
        let beat = grid.beat_at(onset.time);
        (self.places.iter())
            .map(|place| onset.time - grid.time_at(place + (beat - place).round()))
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
            .filter(|lateness| lateness.abs() < REACH)
    }
}

/// The support of all `onsets` for `grid`.
pub fn evidence(grid: &Grid, onsets: &[Onset]) -> f32 {
    let groove = Groove::learn(grid, onsets);
    onsets.iter().map(|onset| groove.support(grid, onset)).sum()
}

fn bin(beat: f64) -> usize {
    ((beat * BINS as f64).round() as i64).rem_euclid(BINS as i64) as usize
}
