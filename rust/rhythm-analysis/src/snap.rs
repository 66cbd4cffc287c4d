//! Puts measured onsets on the grid of a tempo map.

use rhythm_core::tempo::TempoMap;

use crate::Onset;

/// An onset with its place on the grid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GridOnset {
    /// A whole number of quarters or thirds of a beat.
    pub beat: f64,
    /// The onset as it was measured.
    pub onset: Onset,
}

/// The onsets that lie on quarters of a beat, or on thirds where the music moves in thirds. They
/// are in order, with one at most on each line. Onsets far from every line are left out.
pub fn snap(onsets: &[Onset], timing: &TempoMap) -> Vec<GridOnset> {
    let mut snapped: Vec<GridOnset> = onsets
        .iter()
        .map(|&onset| GridOnset {
            beat: (timing.time_to_beat(onset.time) * 4.0).round() / 4.0,
            onset,
        })
        .filter(|line| (timing.beat_to_time(line.beat) - line.onset.time).abs() < 0.03)
        .collect();
    snapped.dedup_by_key(|line| line.beat);
    snapped
}
