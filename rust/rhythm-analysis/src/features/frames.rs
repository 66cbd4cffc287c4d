//! The power spectra of overlapping windows of a stream.

use std::f32::consts::PI;
use std::sync::Arc;

use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

pub const WINDOW: usize = 512;
pub const HOP: usize = 128;
pub const BINS: usize = WINDOW / 2;

/// Takes two windows at once, as the real and imaginary parts of one transform. Unlike the last
/// step of a real transform, parting them again compiles to vector instructions.
pub struct Spectra {
    fft: Arc<dyn Fft<f32>>,
    window: [f32; WINDOW],
    pending: Vec<f32>,
    scratch: Vec<Complex32>,
}

impl Spectra {
    /// The first window is centred on the first sample.
    pub fn new() -> Self {
        let fft = FftPlanner::new().plan_fft_forward(WINDOW);
        // A Hann window, scaled so that a full-scale sine has a power of 1.
        let hann = |index| (PI * index as f32 / WINDOW as f32).sin().powi(2) * 2.0 / WINDOW as f32;
        Self {
            window: std::array::from_fn(hann),
            pending: vec![0.0; WINDOW / 2],
            scratch: vec![Complex32::ZERO; fft.get_inplace_scratch_len()],
            fft,
        }
    }

    pub fn push(&mut self, samples: &[f32], mut take: impl FnMut(&[f32; BINS])) {
        self.pending.extend_from_slice(samples);
        let mut used = 0;
        let mut both = [Complex32::ZERO; WINDOW];
        let (mut earlier, mut later) = ([0.0; BINS], [0.0; BINS]);
        while let Some(span) = self.pending[used..].first_chunk::<{ WINDOW + HOP }>() {
            for index in 0..WINDOW {
                both[index] = Complex32::new(span[index], span[index + HOP]) * self.window[index];
            }
            self.fft.process_with_scratch(&mut both, &mut self.scratch);
            // Bin 0 is the offset of the samples, which makes no sound.
            for bin in 1..BINS {
                let mirror = both[WINDOW - bin].conj();
                earlier[bin] = (both[bin] + mirror).norm_sqr();
                later[bin] = (both[bin] - mirror).norm_sqr();
            }
            take(&earlier);
            take(&later);
            used += 2 * HOP;
        }
        self.pending.drain(..used);
    }
}

/// The base-2 logarithm plus 127, to within 0.09: a float's bits, read as a number.
pub fn rough_log2(value: f32) -> f32 {
    value.to_bits() as i32 as f32 / (1 << 23) as f32
}
