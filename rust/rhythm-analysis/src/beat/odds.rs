//! What the network made of a song. It is stored, so that the beats can be fitted again.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::network::Output;
use crate::features::TONE_RATE;
use crate::stats;

/// The network's classes of tempo: beats from 0.2 seconds up, a fifth of an octave apart.
pub const TEMPOS: usize = 14;
const FRAMES_PER_TEMPO: usize = 16;
/// Log odds are kept in these steps.
const STEP: f32 = 1.0 / 12.0;

/// How much each moment of a song sounds like a beat.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Odds {
    /// The log odds of a beat, of its being the first of a bar, and of triple time.
    frames: Vec<[i8; 3]>,
    /// The logarithm of how likely each tempo is, beside the likeliest.
    tempos: Vec<[i8; TEMPOS]>,
}

/// A moment at which a beat may fall, with the log odds of what it is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moment {
    pub time: f64,
    pub beat: f32,
    pub first_of_bar: f32,
    pub triple: f32,
}

impl Odds {
    pub(super) fn push(&mut self, [beat, bar, triple, tempos @ ..]: &Output) {
        let stored = |value: f32| (value / STEP).round() as i8;
        if self.frames.len().is_multiple_of(FRAMES_PER_TEMPO) {
            let most = tempos.iter().copied().fold(f32::MIN, stats::greater);
            self.tempos.push(tempos.map(|it| stored(it - most)));
        }
        // Where no beat is heard, the share of bar lines among beats says nothing.
        let share = (chance(*bar) + 0.006) / (chance(*beat).max(chance(*bar)) + 0.02);
        let first_of_bar = (share / (1.0 - share)).ln();
        self.frames.push([*beat, first_of_bar, *triple].map(stored));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// The likeliest frame for a beat within a frame of `time`.
    pub(super) fn near(&self, time: f64) -> Moment {
        let nearest = (time * TONE_RATE).round() as usize;
        let frames = nearest.saturating_sub(1)..=nearest + 1;
        let best = stats::best(frames, |frame| self.at(*frame).beat);
        let moment = self.at(best.unwrap_or(nearest));
        Moment { time, ..moment }
    }

    /// Each moment that is likelier than its neighbours, and than `least`.
    pub(super) fn peaks(&self, least: f32) -> impl Iterator<Item = Moment> {
        (0..self.frames.len()).filter_map(move |frame| {
            let [before, top, after] = from_fn(|at| self.at((frame + at).wrapping_sub(1)));
            (top.beat > least && top.beat > before.beat && top.beat >= after.beat).then(|| {
                let bend = 2.0 * top.beat - before.beat - after.beat;
                let shift = f64::from(0.5 * (after.beat - before.beat) / bend);
                let time = top.time + shift / TONE_RATE;
                Moment { time, ..top }
            })
        })
    }

    /// The logarithm of how likely beats of `period` seconds are at `time`: 0 at best.
    pub(super) fn of_period(&self, time: f64, log2_period: f32) -> f32 {
        let index = (time * TONE_RATE / FRAMES_PER_TEMPO as f64) as usize;
        let class = ((log2_period - 0.2f32.log2()) * 5.0).clamp(0.0, TEMPOS as f32 - 1.001);
        self.tempos.get(index).map_or(0.0, |tempos| {
            let [below, above] = from_fn(|at| f32::from(tempos[class as usize + at]));
            (below + (above - below) * (class - class as usize as f32)) * STEP
        })
    }

    fn at(&self, frame: usize) -> Moment {
        let stored = self.frames.get(frame).unwrap_or(&[-60, -10, 0]);
        let [beat, first_of_bar, triple] = stored.map(|it| f32::from(it) * STEP);
        Moment {
            time: frame as f64 / TONE_RATE,
            beat,
            first_of_bar,
            triple,
        }
    }
}

/// From log odds to a probability.
pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
