//! From an [`Analysis`] to a chart.
//!
//! The steps are a charter's: listen to the whole `mix` or to the leading `voice`, find what repeats
//! (`sounds`), choose what to play (`rhythm`), decide what is held or doubled (`rows`), and lay it
//! under the fingers (`lanes`).

mod difficulty;
mod lanes;
mod mix;
mod rhythm;
mod rows;
mod sounds;
mod step;
mod style;
mod voice;

use std::ops::Range;

use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Note};
use rhythm_core::tempo::{SAME_BEAT, TempoMap};

use crate::Analysis;
pub use difficulty::Difficulty;
pub use style::Style;

/// What kind of chart to generate.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    /// How hard it is.
    pub difficulty: Difficulty,
    /// The kind of game that it is for.
    pub style: Style,
    /// From 1 to 32. The lower half is the left hand's.
    pub lanes: usize,
    /// Whether sustained sounds become holds.
    pub holds: bool,
    /// Each seed gives another chart of the same song.
    pub seed: u64,
    /// The notes to keep, out of the chart of the whole song.
    pub beats: Range<f64>,
}

impl Recipe {
    /// The whole song in the default style, with holds.
    pub fn new(difficulty: Difficulty, lanes: usize) -> Self {
        Self {
            difficulty,
            style: Style::default(),
            lanes,
            holds: true,
            seed: 0,
            beats: f64::NEG_INFINITY..f64::INFINITY,
        }
    }
}

/// A chart of the song on the grid of `tempo`, which may be the detected timing or a designer's.
pub fn generate(analysis: &Analysis, tempo: &TempoMap, recipe: &Recipe) -> Result<Chart, Invalid> {
    let mut chart = Chart::new(recipe.lanes, tempo.clone())?;
    let Range { start, end } = recipe.beats;
    if recipe.beats.is_empty() {
        return Err(Invalid(format!("there are no beats from {start} to {end}")));
    }
    let limits = recipe.difficulty.limits(recipe.style, recipe.lanes);
    let part = match recipe.style {
        Style::Ring => mix::hear(analysis, tempo),
        Style::Keys => voice::hear(analysis, tempo),
    };
    let mut rows = rows::of(rhythm::choose(&part, &limits, recipe.seed));
    if recipe.holds {
        rows::add_holds(&mut rows, tempo, &limits);
    }
    rows::add_pairs(&mut rows, &limits);

    let last_half_beat = (2.0 * tempo.time_to_beat(analysis.duration)).floor() / 2.0;
    let cut = |note: &Note| (end.min(last_half_beat) - note.beat).clamp(0.0, note.length);
    let notes = lanes::assign(&rows, &limits, recipe.seed)
        .into_iter()
        .filter(|note| recipe.beats.contains(&(note.beat + SAME_BEAT)))
        .map(|note| Note::new(note.beat, note.lane, cut(&note)));
    chart.set_notes(notes.collect())?;
    chart.info.difficulty = recipe.difficulty.title().into();
    Ok(chart)
}

/// A number from 0 to 1 that depends on `keys` alone, so that a repeated bar draws the same.
fn chance<const N: usize>(keys: [u64; N]) -> f32 {
    let mixed = keys.iter().fold(0_u64, |state, key| {
        let state = (state ^ key).wrapping_add(1);
        let state = state.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (state ^ state >> 29)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(32)
    });
    f32::from(mixed as u16) / f32::from(u16::MAX)
}
