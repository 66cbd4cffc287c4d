//! Tells the beat from the off-beats.
//!
//! The loudest attack is a poor guide. What holds across styles is that the harmony and the bass
//! line change on beats, that the bass drum falls on them, and that they take turns (bass drum,
//! snare) where off-beats are all alike.

use super::cues::{self, Cues};
use super::grid::Grid;
use super::groove::Groove;
use crate::stats;

/// Changes are looked for over so many beats. Being whole, they cancel whatever every beat has.
const REACHES: [usize; 3] = [1, 2, 4];
/// The weights of the other cues, where the changes together have 1.
const BASS_WEIGHT: f32 = 0.35;
const ATTACK_WEIGHT: f32 = 0.3;
const TURNS_WEIGHT: f32 = 0.25;

/// `grid` moved to the place in its beat that sounds most like a beat.
pub fn on_the_beat(grid: &Grid, cues: &Cues) -> Grid {
    let groove = Groove::learn(grid, cues.onsets_in(&grid.span()));
    let mut places: Vec<Place> = (groove.places().iter())
        .map(|share| Place::new(grid, *share, cues))
        .collect();
    places.sort_by(|a, b| b.attack.total_cmp(&a.attack));
    let duel = |best: Place, next: Place| {
        if next.lead_over(&best) > 0.0 {
            next
        } else {
            best
        }
    };
    let share = places
        .into_iter()
        .reduce(duel)
        .map_or(0.0, |best| best.share);
    grid.recounted(share, 1.0, &grid.span())
}

/// How much more `grid` sounds like the beat than the same half a beat later, as log odds.
pub fn lead_over_off_beat(grid: &Grid, cues: &Cues) -> f32 {
    Place::new(grid, 0.0, cues).lead_over(&Place::new(grid, 0.5, cues))
}

/// What is heard at one place of every beat.
struct Place {
    share: f64,
    /// For each reach, in the bass and above it: the change at each beat.
    changes: Vec<Vec<f32>>,
    least_change: f32,
    bass: f32,
    attack: f32,
    treble: f32,
    turns: f32,
}

impl Place {
    fn new(grid: &Grid, share: f64, cues: &Cues) -> Self {
        let beats = 0..grid.times().len();
        let times: Vec<f64> = beats
            .map(|beat| grid.time_at(beat as f64 + share))
            .collect();
        let heard: Vec<_> = (times.windows(2).map(|beat| cues.heard(beat[0], beat[1]))).collect();
        let changes = REACHES
            .iter()
            .flat_map(|reach| cues::changes(&heard, *reach));
        let punches: Vec<_> = times.iter().map(|time| cues.punch(*time)).collect();
        let treble: Vec<f32> = punches.iter().map(|[.., treble]| *treble).collect();
        Self {
            share,
            changes: changes.collect(),
            least_change: cues::least_change(&heard),
            bass: stats::mean(punches.iter().map(|[bass, low, ..]| bass + 0.3 * low)),
            attack: stats::mean(times.iter().map(|time| cues.strength(*time))),
            turns: stats::mean(cues::turns(&treble).into_iter().map(f32::abs)),
            treble: stats::mean(treble),
        }
    }

    fn lead_over(&self, other: &Self) -> f32 {
        if self.share > other.share {
            return -other.lead_over(self);
        }
        let changes = self
            .changes
            .iter()
            .zip(&other.changes)
            .map(|(ours, theirs)| {
                // Each change votes for the one place at which it is sharpest.
                let in_order: Vec<f32> = ours
                    .iter()
                    .zip(theirs)
                    .flat_map(|(a, b)| [*a, *b])
                    .collect();
                let mut votes = [0.0; 2];
                for (before, near) in in_order.windows(3).enumerate() {
                    if near[1] > near[0] && near[1] > near[2] {
                        votes[(before + 1) % 2] += near[1] / ours.len() as f32;
                    }
                }
                log_ratio(votes[0], votes[1], self.least_change)
            });
        let least_turns = 0.05 * (self.treble + other.treble);
        stats::mean(changes)
            + BASS_WEIGHT * log_ratio(self.bass, other.bass, 0.0)
            + ATTACK_WEIGHT * log_ratio(self.attack, other.attack, 0.0)
            + TURNS_WEIGHT * log_ratio(self.turns, other.turns, least_turns)
    }
}

/// Limited, so that no one cue can decide alone, and near 0 for values below `least`.
fn log_ratio(a: f32, b: f32, least: f32) -> f32 {
    let floor = least + 0.05 * (a + b) + f32::MIN_POSITIVE;
    ((a + floor) / (b + floor)).ln()
}
