//! Any number of channels as one.

/// Floating-point files can hold anything; no real sample is this far past full scale.
const LARGEST_SAMPLE: f32 = 1e5;
/// One stereo frame in so many is enough to tell how the sides stand to each other.
const FRAMES_PER_LOOK: usize = 128;
/// Sides whose difference has so many times the energy of their sum are in opposite phase.
const OPPOSED: f64 = 100.0;
/// Less energy than this is the noise before a song, whose phase means nothing.
const LEAST_ENERGY: f64 = 0.05;

#[derive(Default)]
pub struct Mixer {
    frames_until_look: usize,
    sum_energy: f64,
    difference_energy: f64,
    /// Whether the sides would cancel, so that one of them is turned over.
    is_opposed: bool,
}

impl Mixer {
    /// Adds the mean of each whole frame to `mixed`.
    pub fn mix(&mut self, interleaved: &[f32], channels: usize, mixed: &mut Vec<f32>) {
        if channels == 2 {
            return self.mix_stereo(interleaved.as_chunks().0, mixed);
        }
        let frames = interleaved.chunks_exact(channels);
        mixed.extend(frames.map(|frame| sane(frame.iter().sum::<f32>() / channels as f32)));
    }

    fn mix_stereo(&mut self, mut frames: &[[f32; 2]], mixed: &mut Vec<f32>) {
        while let Some(&first) = frames.first() {
            if self.frames_until_look == 0 {
                self.look_at(first);
            }
            let (span, rest) = frames.split_at(self.frames_until_look.min(frames.len()));
            let sign = if self.is_opposed { -1.0 } else { 1.0 };
            let mean = |&[left, right]: &[f32; 2]| sane((left + sign * right) * 0.5);
            mixed.extend(span.iter().map(mean));
            self.frames_until_look -= span.len();
            frames = rest;
        }
    }

    fn look_at(&mut self, [left, right]: [f32; 2]) {
        self.sum_energy += f64::from(sane(left + right)).powi(2);
        self.difference_energy += f64::from(sane(left - right)).powi(2);
        // Each turn sounds like an attack, so it is harder to turn than to stay.
        let ratio = if self.is_opposed { 1.0 } else { OPPOSED };
        self.is_opposed = self.difference_energy > ratio * self.sum_energy + LEAST_ENERGY;
        self.frames_until_look = FRAMES_PER_LOOK;
    }
}

fn sane(sample: f32) -> f32 {
    if sample.abs() < LARGEST_SAMPLE {
        sample
    } else {
        0.0
    }
}
