//! How sharply the sound rises in each band, every 6 ms: spectral flux on a logarithmic scale.

use std::ops::Range;

use super::RATE;
use super::frames::{BINS, HOP, Spectra, rough_log2};
use super::timbre::TimbreMeter;
use crate::BANDS;
use crate::stats::greater;

/// Frames a second.
pub const ATTACK_RATE: f64 = RATE / HOP as f64;

/// Bins of 43 Hz stand alone up to here, so that a new note shows. Above, they are grouped.
const SINGLE_BINS: usize = 64;
const GROUP: usize = 8;
pub const CELLS: usize = SINGLE_BINS + (BINS - SINGLE_BINS) / GROUP;
const BAND_CELLS: [Range<usize>; BANDS] = [1..4, 4..14, 14..58, 58..CELLS];
/// What is this far below the recent peak power is masked. Being relative, it suits any volume.
const MASKED: f32 = 3e-5;
/// The recent peak power falls by 1.5 dB a second.
const PEAK_DECAY: f32 = 0.998;
/// Keeps the dither of 16-bit silence from counting as sound.
const QUIETEST: f32 = 1e-9;

#[derive(Debug, Clone, Copy, Default)]
pub struct Attack {
    /// The mean rise in each band, in doublings of power.
    pub flux: [f32; BANDS],
    pub power: [f32; BANDS],
}

impl Attack {
    /// The rise of all bands. The bass has so few bins that its flux is noisy, and counts less.
    pub fn rise(&self) -> f32 {
        let [bass, low, middle, treble] = self.flux;
        0.1 * bass + 0.25 * low + 0.35 * middle + 0.3 * treble
    }
}

pub struct AttackMeter {
    spectra: Spectra,
    /// The last four frames' cells, at their frame number modulo four.
    history: [[f32; CELLS]; 4],
    peak: f32,
    pub frames: Vec<Attack>,
    pub timbre: TimbreMeter,
}

impl AttackMeter {
    pub fn new() -> Self {
        Self {
            spectra: Spectra::new(),
            history: [[0.0; CELLS]; 4],
            peak: 0.0,
            frames: Vec::new(),
            timbre: TimbreMeter::new(),
        }
    }

    pub fn push(&mut self, samples: &[f32]) {
        self.spectra.push(samples, |bins| {
            let mut cells = [0.0; CELLS];
            cells[..SINGLE_BINS].copy_from_slice(&bins[..SINGLE_BINS]);
            let groups = bins[SINGLE_BINS..].as_chunks::<GROUP>().0;
            for (cell, group) in cells[SINGLE_BINS..].iter_mut().zip(groups) {
                *cell = group.iter().sum();
            }
            let power = band_sums(&cells);
            self.peak = greater(self.peak * PEAK_DECAY, power.iter().sum::<f32>() + QUIETEST);
            let floor = self.peak * MASKED + QUIETEST;

            // Against the most of three earlier frames, the ripple of a held note is no rise.
            let now = self.frames.len();
            let [a, b, c] = [0, 1, 2].map(|age| &self.history[(now + age) % 4]);
            let mut rises = [0.0; CELLS];
            for cell in 0..CELLS {
                let before = greater(greater(a[cell], b[cell]), c[cell]);
                let rise = rough_log2(cells[cell] + floor) - rough_log2(before + floor);
                rises[cell] = greater(rise, 0.0);
            }
            self.timbre.add(&cells, &rises);
            let sums = band_sums(&rises);
            let flux = std::array::from_fn(|band| sums[band] / BAND_CELLS[band].len() as f32);
            self.history[now % 4] = cells;
            self.frames.push(Attack { flux, power });
        });
    }
}

#[inline(always)]
fn band_sums(cells: &[f32; CELLS]) -> [f32; BANDS] {
    let sum = |band: usize| {
        // Four partial sums, because one would make every addition wait for the last.
        let (groups, rest) = cells[BAND_CELLS[band].clone()].as_chunks::<4>();
        let mut sums = [0.0; 4];
        for group in groups {
            sums = std::array::from_fn(|lane| sums[lane] + group[lane]);
        }
        sums.iter().chain(rest).sum()
    };
    [sum(0), sum(1), sum(2), sum(3)]
}
