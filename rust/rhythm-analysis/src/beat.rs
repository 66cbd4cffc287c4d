//! Finds the beat: one exact tempo if one fits, and otherwise a map of steps and drifts.

mod accents;
mod bars;
mod envelope;
mod grid;
mod groove;
mod level;
mod map;
mod phase;
mod sections;
mod steady;
mod tempogram;
mod track;

use rhythm_core::tempo::TempoMap;

use crate::both::both;
use crate::features::{Attack, Features};
use crate::{Onset, Reading, ReadingKind};
use accents::Accents;
use grid::Grid;
pub use tempogram::Tempogram;

/// Less than this, in seconds or in onsets, cannot show a steady beat.
const SHORTEST: f64 = 3.0;
const FEWEST_ONSETS: usize = 6;
/// The least repetition of attacks that is a beat.
const LEAST_CLARITY: f32 = 0.09;
/// The least evidence for a grid, in all and for each onset. The best of the many grids tried on
/// random onsets gets a little by luck.
const LEAST_EVIDENCE: f32 = 16.0;
const LEAST_EVIDENCE_EACH: f32 = 0.08;
/// The evidence that a change of tempo must earn, and the share by which all must beat one tempo.
const CHANGE_COST: f32 = 4.0;
const STEADY_MARGIN: f32 = 0.08;

#[derive(Default)]
pub struct Pulse {
    pub timing: Option<TempoMap>,
    pub confidence: f32,
    pub alternatives: Vec<Reading>,
}

pub fn find(features: &Features, tempogram: &Tempogram, onsets: &[Onset]) -> Option<Pulse> {
    if features.duration < SHORTEST || onsets.len() < FEWEST_ONSETS {
        return None;
    }
    let (sections, clarity) = tempogram.sections(features.duration);
    if clarity < LEAST_CLARITY {
        return None;
    }
    let envelope = envelope::envelope(&features.attacks, Attack::rise);
    let accents = Accents::new(features, onsets);
    let song = 0.0..features.duration;

    let (steady, changing) = both(
        || {
            let steady = steady::fit(&envelope, onsets, &song, tempogram.usual_period());
            steady::rounded(level::settle(&steady, &accents, None), onsets)
        },
        || sections::follow(&envelope, &sections, &accents),
    );
    let grid = changing
        .filter(|changing| is_worth_changes(changing, &steady, onsets))
        .unwrap_or(steady);

    let evidence = groove::evidence(&grid, onsets) - cost_of_changes(&grid);
    let evidence_each = evidence / onsets.len() as f32;
    if evidence < LEAST_EVIDENCE || evidence_each < LEAST_EVIDENCE_EACH {
        return None;
    }
    let alternatives = alternatives(&grid, &accents);
    let rivalry = alternatives.first().map_or(0.0, |best| best.likelihood);
    let fit = (evidence_each / 0.5).min(clarity / 0.3).min(1.0);
    Some(Pulse {
        timing: Some(with_bars(&grid, &accents)?),
        confidence: fit * (1.0 - 0.4 * rivalry),
        alternatives,
    })
}

/// Whether `changing` explains the onsets enough better than `steady` to be worth its changes.
fn is_worth_changes(changing: &Grid, steady: &Grid, onsets: &[Onset]) -> bool {
    let to_beat = groove::evidence(steady, onsets);
    groove::evidence(changing, onsets) - cost_of_changes(changing)
        > to_beat + STEADY_MARGIN * to_beat.abs()
}

fn cost_of_changes(grid: &Grid) -> f32 {
    CHANGE_COST * (grid.corners(map::TOLERANCE).len() - 2) as f32
}

fn with_bars(grid: &Grid, accents: &Accents) -> Option<TempoMap> {
    let beats_per_bar = bars::beats_per_bar(grid, accents);
    let first = bars::first_of_bar(grid, accents, beats_per_bar as usize);
    map::tempo_map(grid, first, beats_per_bar)
}

fn alternatives(grid: &Grid, accents: &Accents) -> Vec<Reading> {
    let chosen = level::plausibility(grid, accents);
    let others = [
        (ReadingKind::Half, level::halved(grid, accents)),
        (ReadingKind::Double, level::doubled(grid)),
        (ReadingKind::Shifted, grid.recounted(0.5, 1.0, &grid.span())),
    ];
    let mut readings: Vec<Reading> = (others.into_iter())
        .filter_map(|(kind, other)| {
            let lead = match kind {
                ReadingKind::Shifted => 1.5 * phase::lead_over_off_beat(grid, accents),
                _ => chosen - level::plausibility(&other, accents),
            };
            Some(Reading {
                kind,
                timing: with_bars(&other, accents)?,
                likelihood: (-lead).exp().min(1.0),
            })
        })
        .collect();
    readings.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    readings
}
