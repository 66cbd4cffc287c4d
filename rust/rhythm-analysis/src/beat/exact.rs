//! The beat of music that keeps time: one exact tempo if one fits, or else its steps and drifts.
//!
//! It comes from the onsets alone, which are measured far more finely than the network hears.

use super::accents::Accents;
use super::decode::PERIODS;
use super::grid::Grid;
use super::groove::{self, Groove};
use super::tempogram::Tempogram;
use super::{envelope, level, map, sections, steady};
use crate::Onset;
use crate::both::both;
use crate::features::{Attack, Features};

/// The least repetition of attacks that is a beat.
const LEAST_CLARITY: f32 = 0.09;
/// The least evidence for a grid, in all and for each onset. The best of the many grids tried on
/// random onsets gets a little by luck.
const LEAST_EVIDENCE: f32 = 16.0;
const LEAST_EVIDENCE_EACH: f32 = 0.08;
/// The evidence that a change of tempo must earn, and the share by which all must beat one tempo.
const CHANGE_COST: f32 = 4.0;
pub const STEADY_MARGIN: f32 = 0.08;
/// A beat is on a grid within this many seconds.
const NEAR: f64 = 0.045;
/// The beats of one grid that a beat of the same music may last, when it is counted otherwise.
const STEPS: [f64; 9] = [
    1.0,
    2.0,
    0.5,
    3.0,
    1.0 / 3.0,
    1.5,
    2.0 / 3.0,
    0.75,
    4.0 / 3.0,
];

/// `None` if the onsets keep to no grid.
pub fn find(features: &Features, tempogram: &Tempogram, accents: &Accents) -> Option<Grid> {
    let (sections, clarity) = tempogram.sections(features.duration);
    if clarity < LEAST_CLARITY {
        return None;
    }
    let envelope = envelope::envelope(&features.attacks, Attack::rise);
    let song = 0.0..features.duration;
    let onsets = accents.onsets_in(&song);
    let (steady, changing) = both(
        || {
            let steady = steady::fit(&envelope, onsets, &song, tempogram.usual_period());
            steady::rounded(level::settle(&steady, accents, None), onsets)
        },
        || sections::follow(&envelope, &sections, accents),
    );
    let grid = changing
        .filter(|changing| is_worth_changes(changing, &steady, onsets))
        .unwrap_or(steady);
    let least = LEAST_EVIDENCE.max(LEAST_EVIDENCE_EACH * onsets.len() as f32);
    (worth(&grid, onsets) >= least).then_some(grid)
}

/// The evidence for `grid`, less what its changes of tempo cost.
pub fn worth(grid: &Grid, onsets: &[Onset]) -> f32 {
    let changes = grid.corners(map::EXACT).len() - 2;
    groove::evidence(grid, onsets) - CHANGE_COST * changes as f32
}

/// Whether `changing` explains the onsets enough better than `steady` to be worth its changes.
pub fn is_worth_changes(changing: &Grid, steady: &Grid, onsets: &[Onset]) -> bool {
    let to_beat = groove::evidence(steady, onsets);
    worth(changing, onsets) > to_beat + STEADY_MARGIN * to_beat.abs()
}

/// A grid counted from its beat `start`, in beats that last `step` of its own.
pub struct Recounting {
    pub start: f64,
    pub step: f64,
    pub grid: Grid,
}

/// Every way to count `grid` that begins where sounds fall.
pub fn recountings(grid: &Grid, onsets: &[Onset]) -> impl Iterator<Item = Recounting> {
    let groove = Groove::learn(grid, onsets);
    let is_the_beat = |place: &f64| (place - place.round()).abs() * grid.period() < NEAR;
    let others = groove
        .places()
        .iter()
        .copied()
        .filter(|it| !is_the_beat(it));
    let places: Vec<f64> = [0.0].into_iter().chain(others).collect();
    let starts: Vec<f64> = (0..3)
        .flat_map(|beat| places.iter().map(move |place| f64::from(beat) + place))
        .collect();
    let steps = STEPS
        .into_iter()
        .filter(|step| PERIODS.contains(&(step * grid.period())));
    steps.flat_map(move |step| {
        let starts = starts.clone().into_iter();
        let distinct = starts.filter(move |start| *start < step - NEAR / grid.period());
        distinct.map(move |start| Recounting {
            start,
            step,
            grid: grid.recounted(start, step, &grid.span()),
        })
    })
}
