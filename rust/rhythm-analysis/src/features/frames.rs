//! The power spectra of overlapping windows of a stream.

use std::f32::consts::PI;
use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

pub const WINDOW: usize = 512;
pub const HOP: usize = 128;
pub const BINS: usize = WINDOW / 2;

pub struct Spectra {
    fft: Arc<dyn RealToComplex<f32>>,
    window: [f32; WINDOW],
    pending: Vec<f32>,
    spectrum: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl Spectra {
    /// The first window is centred on the first sample.
    pub fn new() -> Self {
        let fft = RealFftPlanner::new().plan_fft_forward(WINDOW);
        // A Hann window, scaled so that a full-scale sine has a power of 1.
        let hann = |index| (PI * index as f32 / WINDOW as f32).sin().powi(2) * 4.0 / WINDOW as f32;
        Self {
            window: std::array::from_fn(hann),
            pending: vec![0.0; WINDOW / 2],
            spectrum: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
        }
    }

    pub fn push(&mut self, samples: &[f32], mut take: impl FnMut(&[f32; BINS])) {
        self.pending.extend_from_slice(samples);
        let mut used = 0;
        let (mut windowed, mut power) = ([0.0; WINDOW], [0.0; BINS]);
        while let Some(frame) = self.pending[used..].first_chunk::<WINDOW>() {
            for index in 0..WINDOW {
                windowed[index] = frame[index] * self.window[index];
            }
            (self.fft)
                .process_with_scratch(&mut windowed, &mut self.spectrum, &mut self.scratch)
                .expect("the plan made the buffers");
            for (power, bin) in power.iter_mut().zip(&self.spectrum) {
                *power = bin.norm_sqr();
            }
            take(&power);
            used += HOP;
        }
        self.pending.drain(..used);
    }
}

/// The base-2 logarithm plus 127, to within 0.09: a float's bits, read as a number.
pub fn rough_log2(value: f32) -> f32 {
    value.to_bits() as i32 as f32 / (1 << 23) as f32
}
