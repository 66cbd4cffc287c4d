//! Tells the beat from the off-beats.
//!
//! The loudest attack is a poor guide. What holds across styles is that the harmony and the bass
//! line change on beats, that the bass drum falls on them, and that they take turns (bass drum,
//! snare) where off-beats are all alike. Sixteenths are told from both by the eighths, which the
//! cymbals mark even when everything else is syncopated.

use super::accents::{self, Accents};
use super::grid::Grid;
use super::groove::Groove;
use crate::{BANDS, stats};

/// Changes are looked for over so many beats. Being whole, they cancel whatever every beat has.
const REACHES: [usize; 3] = [1, 2, 4];
const CHANGES_WEIGHT: f32 = 1.6;
const BASS_WEIGHT: f32 = 0.3;
const ATTACK_WEIGHT: f32 = 0.3;
const TURNS_WEIGHT: f32 = 0.35;
const EIGHTHS_WEIGHT: f32 = 0.8;
const LIKENESS_WEIGHT: f32 = 1.0;
/// A peak that stands out by less than this share of its height could be at either place.
const BLUR: f32 = 0.1;

/// `grid` moved to the place in its beat that sounds most like a beat, and like those of `model`,
/// another stretch of the same song.
pub fn on_the_beat(grid: &Grid, accents: &Accents, model: Option<&Grid>) -> Grid {
    let groove = Groove::learn(grid, accents.onsets_in(&grid.span()));
    let mut places: Vec<Place> = (groove.places().iter())
        .map(|share| Place::new(grid, *share, accents))
        .collect();
    places.sort_by(|a, b| b.attack.total_cmp(&a.attack));
    let model = model.map(|model| Place::new(model, 0.0, accents));
    let likeness = |place: &Place| model.as_ref().map_or(0.0, |model| place.likeness(model));
    let duel = |best: Place, next: Place| {
        let lead = next.lead_over(&best) + LIKENESS_WEIGHT * (likeness(&next) - likeness(&best));
        if lead > 0.0 { next } else { best }
    };
    let share = places
        .into_iter()
        .reduce(duel)
        .map_or(0.0, |best| best.share);
    grid.recounted(share, 1.0, &grid.span())
}

/// How much more `grid` sounds like the beat than the same half a beat later, as log odds.
pub fn lead_over_off_beat(grid: &Grid, accents: &Accents) -> f32 {
    Place::new(grid, 0.0, accents).lead_over(&Place::new(grid, 0.5, accents))
}

/// What sounds at one place of every beat.
struct Place {
    share: f64,
    /// For each reach and kind: the change at each beat.
    changes: Vec<(usize, Vec<f32>)>,
    punch: [f32; BANDS],
    bass: f32,
    attack: f32,
    treble: f32,
    turns: f32,
    /// The attack and the treble here or half a beat away, whichever is less.
    eighths: [f32; 2],
}

impl Place {
    fn new(grid: &Grid, share: f64, accents: &Accents) -> Self {
        let beats = 0..grid.times().len();
        let times: Vec<f64> = beats
            .map(|beat| grid.time_at(beat as f64 + share))
            .collect();
        let tones: Vec<_> =
            (times.windows(2).map(|beat| accents.tones(beat[0], beat[1]))).collect();
        let changes = REACHES
            .iter()
            .flat_map(|reach| accents::changes(&tones, *reach).map(|changes| (*reach, changes)));
        let punches: Vec<_> = times.iter().map(|time| accents.punch(*time)).collect();
        let treble: Vec<f32> = punches.iter().map(|[.., treble]| *treble).collect();
        let halves = || (0..times.len()).map(|beat| grid.time_at(beat as f64 + share + 0.5));
        let attack = stats::mean(times.iter().map(|time| accents.strength(*time)));
        let turns = stats::mean(accents::turns(&treble).into_iter().map(f32::abs));
        let treble = stats::mean(treble);
        Self {
            share,
            changes: changes.collect(),
            bass: stats::mean(punches.iter().map(|[bass, low, ..]| bass + 0.3 * low)),
            punch: std::array::from_fn(|band| stats::mean(punches.iter().map(|at| at[band]))),
            attack,
            treble,
            turns,
            eighths: [
                attack.min(stats::mean(halves().map(|time| accents.strength(time)))),
                treble.min(stats::mean(
                    halves().map(|time| accents.punch(time)[BANDS - 1]),
                )),
            ],
        }
    }

    /// 0 for the same sound, and less for a different one.
    fn likeness(&self, other: &Self) -> f32 {
        let pairs = self.punch.iter().zip(other.punch);
        -stats::mean(pairs.map(|(ours, theirs)| log_ratio(*ours, theirs, 0.0).abs()))
    }

    fn lead_over(&self, other: &Self) -> f32 {
        if self.share > other.share {
            return -other.lead_over(self);
        }
        let pairs = self.changes.iter().zip(&other.changes);
        let changes = pairs.map(|((reach, ours), (_, theirs))| {
            // Each change votes for the place at which it peaks, by how sharp the peak is.
            let in_order: Vec<f32> = ours
                .iter()
                .zip(theirs)
                .flat_map(|(a, b)| [*a, *b])
                .collect();
            let (mut votes, mut heights) = ([0.0; 2], 0.0);
            for (before, near) in in_order.windows(3).enumerate() {
                let margin = near[1] - near[0].max(near[2]);
                if margin > 0.0 {
                    votes[(before + 1) % 2] += margin;
                    heights += near[1];
                }
            }
            let blur = BLUR * heights + accents::LEAST_CHANGE * ours.len() as f32;
            log_ratio(votes[0], votes[1], blur / *reach as f32)
        });
        let least_attack = 0.05 * (self.attack + other.attack);
        let least_treble = 0.05 * (self.treble + other.treble);
        // A chord often comes a little early, so changes say less about places close together.
        let apart = other.share - self.share;
        2.0 * apart.min(1.0 - apart) as f32 * CHANGES_WEIGHT * stats::mean(changes)
            + EIGHTHS_WEIGHT * log_ratio(self.eighths[0], other.eighths[0], least_attack)
            + EIGHTHS_WEIGHT * log_ratio(self.eighths[1], other.eighths[1], least_treble)
            + BASS_WEIGHT * log_ratio(self.bass, other.bass, 0.0)
            + ATTACK_WEIGHT * log_ratio(self.attack, other.attack, 0.0)
            + TURNS_WEIGHT * log_ratio(self.turns, other.turns, least_treble)
    }
}

/// Limited, so that no one measure can decide alone, and near 0 for values below `least`.
fn log_ratio(a: f32, b: f32, least: f32) -> f32 {
    let floor = least + 0.05 * (a + b) + f32::MIN_POSITIVE;
    ((a + floor) / (b + floor)).ln()
}
