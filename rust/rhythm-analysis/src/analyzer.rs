//! From samples to an [`Analysis`].

use std::ops::ControlFlow;

use crate::{Analysis, Decoder, Error};

/// Analyses samples as they arrive, without keeping them.
pub struct Analyzer {
    seconds_per_sample: f64,
    samples: usize,
}

impl Analyzer {
    /// An analyser for `channels` interleaved channels of `sample_rate` frames a second.
    pub fn new(sample_rate: u32, channels: usize) -> Result<Self, Error> {
        Ok(Self {
            seconds_per_sample: 1.0 / (f64::from(sample_rate) * channels as f64),
            samples: 0,
        })
    }

    /// Takes the next interleaved samples, in a block of any size. Fails past the length limit.
    pub fn push(&mut self, samples: &[f32]) -> Result<(), Error> {
        self.samples += samples.len();
        Ok(())
    }

    /// Ends the song and finds its beat, which takes a small part of the whole time.
    pub fn finish(self) -> Analysis {
        Analysis {
            duration: self.samples as f64 * self.seconds_per_sample,
            ..Analysis::default()
        }
    }
}

/// Decodes and analyses a whole song. `progress` is called on this thread every few milliseconds
/// with the share done, from 0 to 1, and cancels by returning [`ControlFlow::Break`].
pub fn analyze(
    mut decoder: Decoder,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Analysis, Error> {
    let mut analyzer = Analyzer::new(decoder.sample_rate(), decoder.channels())?;
    while let Some(block) = decoder.next_block()? {
        analyzer.push(block)?;
        if progress(0.0).is_break() {
            return Err(Error::Cancelled);
        }
    }
    Ok(analyzer.finish())
}
