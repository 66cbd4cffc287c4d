//! How hard a chart is, by how fast its notes come.

use std::ops::Range;

use crate::chart::{Chart, Note};

/// In seconds.
const STRETCH: f64 = 2.0;
/// What each further note of a chord counts for.
const CHORD_NOTE: f64 = 0.5;

/// The notes a second in each stretch of a chart that has any.
#[derive(Debug, Clone, PartialEq)]
pub struct Difficulty(Vec<(f64, f64)>);

impl Difficulty {
    /// Reads every note.
    pub fn of(chart: &Chart) -> Self {
        let mut stretches: Vec<(f64, f64)> = Vec::new();
        for chord in chart.notes().chunk_by(|a: &Note, b| a.beat == b.beat) {
            let middle = ((chart.time_of(&chord[0]) / STRETCH + 1e-9).floor() + 0.5) * STRETCH;
            let rate = (1.0 + CHORD_NOTE * (chord.len() - 1) as f64) / STRETCH;
            match stretches.last_mut() {
                Some(last) if last.0 == middle => last.1 += rate,
                _ => stretches.push((middle, rate)),
            }
        }
        Self(stretches)
    }

    /// The mean of the busiest quarter of the stretches, so that rests do not make a chart easy.
    pub fn figure(&self) -> f64 {
        let mut rates: Vec<f64> = self.0.iter().map(|stretch| stretch.1).collect();
        rates.sort_by(|a, b| b.total_cmp(a));
        rates.truncate(rates.len().div_ceil(4));
        rates.iter().sum::<f64>() / rates.len().max(1) as f64 + 0.0
    }

    /// The busiest stretch in each of at most `columns` equal parts of `times`.
    pub fn curve(&self, times: Range<f64>, columns: usize) -> Vec<f64> {
        let seconds = times.end - times.start;
        let count = ((seconds / STRETCH) as usize).min(columns).max(1);
        let mut curve = vec![0.0_f64; count];
        for &(middle, rate) in &self.0 {
            let column =
                (((middle - times.start) / seconds * count as f64) as usize).min(count - 1);
            curve[column] = curve[column].max(rate);
        }
        curve
    }
}
