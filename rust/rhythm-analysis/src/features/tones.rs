//! The level of each semitone, every 23 ms, from windows long enough to tell notes apart.

use std::ops::Range;
use std::sync::LazyLock;

use super::RATE;
use super::frames::{BINS, HOP, Spectra, WINDOW, rough_log2};
use crate::stats::greater;

const SAMPLE_RATE: f64 = RATE / 4.0;
/// Frames a second.
pub const TONE_RATE: f64 = SAMPLE_RATE / HOP as f64;
/// The MIDI number of the first semitone: C1, 33 Hz.
pub const LOWEST_NOTE: usize = 24;
/// Six octaves, to 2 kHz.
pub const NOTES: usize = 72;

const STEPS_PER_DOUBLING: f32 = 6.0;
/// Level 0 is this many doublings of power below full scale.
const DEPTH: f32 = 38.0;

/// Levels in steps of half a decibel.
#[derive(Clone, Copy)]
pub struct Tones(pub [u8; NOTES]);

impl Tones {
    /// The square root of each amplitude, which is near to how loud it seems.
    pub fn loudness(&self) -> [f32; NOTES] {
        static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
            std::array::from_fn(|level| ((level as f32 / STEPS_PER_DOUBLING - DEPTH) / 4.0).exp2())
        });
        let table = &*TABLE;
        self.0.map(|level| table[usize::from(level)])
    }
}

pub struct ToneMeter {
    spectra: Spectra,
    note_bins: [Range<usize>; NOTES],
    pub frames: Vec<Tones>,
}

impl ToneMeter {
    pub fn new() -> Self {
        let bin = |note: f64| {
            let hertz = 440.0 * ((LOWEST_NOTE as f64 + note - 69.0) / 12.0).exp2();
            (hertz / SAMPLE_RATE * WINDOW as f64).min(BINS as f64 - 1.0)
        };
        let note_bins = std::array::from_fn(|note| {
            let note = note as f64;
            let within = bin(note - 0.5).ceil() as usize..bin(note + 0.5).ceil() as usize;
            let nearest = bin(note).round() as usize;
            if within.is_empty() {
                nearest..nearest + 1
            } else {
                within
            }
        });
        Self {
            spectra: Spectra::new(),
            note_bins,
            frames: Vec::new(),
        }
    }

    pub fn push(&mut self, samples: &[f32]) {
        self.spectra.push(samples, |bins| {
            let mut powers = [0.0; NOTES];
            for (power, range) in powers.iter_mut().zip(&self.note_bins) {
                *power = bins[range.clone()].iter().copied().fold(0.0, greater);
            }
            let mut levels = [0; NOTES];
            for (level, power) in levels.iter_mut().zip(powers) {
                *level = ((rough_log2(power) - 127.0 + DEPTH) * STEPS_PER_DOUBLING) as u8;
            }
            self.frames.push(Tones(levels));
        });
    }
}
