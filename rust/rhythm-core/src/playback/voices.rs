//! The sounds that are ringing.

use super::link::{Bin, Garbage};
use super::{Frame, Samples};

/// How many sounds ring at once. One more takes the place of the one that is nearest its end.
pub const MOST_VOICES: usize = 256;

pub struct Voice {
    pub samples: Samples,
    pub gain: f32,
    /// In frames, and negative before it begins.
    pub position: i64,
    /// Whether it is a stretch of the music, which a cut ends, rather than a hit that rings out.
    pub is_backing: bool,
}

impl Voice {
    fn frames_left(&self) -> i64 {
        self.samples.len() as i64 - self.position
    }
}

pub struct Voices(Vec<Voice>);

impl Default for Voices {
    fn default() -> Self {
        Self(Vec::with_capacity(MOST_VOICES))
    }
}

impl Voices {
    pub fn start<S>(&mut self, voice: Voice, bin: &mut Bin<S>) {
        if self.0.len() < MOST_VOICES {
            self.0.push(voice);
        } else if let Some(shortest) = self.0.iter_mut().min_by_key(|it| it.frames_left()) {
            bin.discard(Garbage::Samples(std::mem::replace(shortest, voice).samples));
        }
    }

    pub fn end<S>(&mut self, ends: impl Fn(&Voice) -> bool, bin: &mut Bin<S>) {
        for voice in self.0.extract_if(.., |voice| ends(voice)) {
            bin.discard(Garbage::Samples(voice.samples));
        }
    }

    /// Adds their next frames to `out`.
    pub fn mix<S>(&mut self, out: &mut [Frame], bin: &mut Bin<S>) {
        self.add_to(out);
        self.end(|voice| voice.frames_left() <= 0, bin);
    }

    fn add_to(&mut self, out: &mut [Frame]) {
        for voice in &mut self.0 {
            let sums = out.get_mut((-voice.position).max(0) as usize..);
            let samples = voice.samples.get(voice.position.max(0) as usize..);
            if let Some((sums, samples)) = sums.zip(samples) {
                for (sum, sample) in sums
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(samples.as_flattened())
                {
                    *sum += sample * voice.gain;
                }
            }
            voice.position += out.len() as i64;
        }
    }
}
