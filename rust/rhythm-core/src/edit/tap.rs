//! A tempo from taps.

use super::{Editor, Keep, Retime, Snap};
use crate::Invalid;
use crate::stats::median;

const FEWEST_TAPS: usize = 4;

/// The steady beat that best fits some taps.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tapped {
    /// A whole number wherever the taps cannot tell it from one.
    pub bpm: f64,
    /// The time of a beat amid the taps.
    pub time: f64,
}

impl Tapped {
    /// Fits four or more rising times. A beat may be skipped.
    pub fn fit(times: &[f64]) -> Option<Self> {
        if times.len() < FEWEST_TAPS {
            return None;
        }
        let usual = median(times.windows(2).map(|pair| pair[1] - pair[0]));
        let mut beats = vec![0.0];
        for (index, pair) in times.windows(2).enumerate() {
            beats.push(beats[index] + ((pair[1] - pair[0]) / usual).round());
        }

        let count = times.len() as f64;
        let [mid_beat, mid_time] = [&beats, times].map(|list| list.iter().sum::<f64>() / count);
        let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
            let taps = beats.iter().zip(times);
            taps.map(|(beat, time)| term(beat - mid_beat, time - mid_time))
                .sum()
        };
        let spread = sum(&|beat, _| beat * beat);
        let period = sum(&|beat, time| beat * time) / spread;
        let misfit = sum(&|beat, time| (time - beat * period).powi(2));
        let bpm = 60.0 / period;
        let standard_error = bpm / period * (misfit / (count - 2.0) / spread).sqrt();
        let is_whole = (bpm - bpm.round()).abs() <= 2.0 * standard_error;
        let steps = if is_whole { 1.0 } else { 100.0 };
        (usual > 0.0 && bpm.is_finite()).then(|| Self {
            bpm: (bpm * steps).round() / steps,
            time: mid_time + (mid_beat.round() - mid_beat) * period,
        })
    }
}

impl Editor {
    /// Takes the tempo of taps made at song times. In the opening tempo, the grid also slides the
    /// shortest way onto them.
    pub fn follow_taps(&mut self, taps: Tapped, keep: Keep) -> Result<(), Invalid> {
        let (beat, bpm) = (self.chart.tempo.time_to_beat(taps.time), taps.bpm);
        let mut map = Retime::Bpm { beat, bpm }.applied_to(&self.chart.tempo)?;
        let second = map.timing().changes.get(1);
        if second.is_none_or(|change| beat < change.beat) {
            let nearest = map.beat_to_time(Snap(1).nearest(map.time_to_beat(taps.time)));
            map = Retime::Slide(taps.time - nearest).applied_to(&map)?;
        }
        self.retime(Retime::To(map), keep)
    }
}
