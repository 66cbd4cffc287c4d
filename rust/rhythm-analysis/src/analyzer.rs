//! From samples to an [`Analysis`].

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use rhythm_core::playback::Frame;

use crate::both::both;
use crate::features::Extractor;
use crate::{Analysis, AudioFile, Error, Lead, MAX_SECONDS, Progress, Texture, beat, onsets};

const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;
/// The samples handed to the second thread at once: few wake-ups, and still within the cache.
const BATCH: usize = 1 << 16;
/// Enough that decoding goes on while the network takes its 12 seconds at a time.
const BATCHES_IN_FLIGHT: usize = 16;
/// The part of the progress that decoding stands for.
const DECODING_SHARE: f32 = 0.95;

/// Analyses samples as they arrive, without keeping them.
pub struct Analyzer {
    samples_per_second: f64,
    samples: u64,
    extractor: Extractor,
    listener: beat::Listener,
}

impl Analyzer {
    /// An analyser for `channels` interleaved channels of `sample_rate` frames a second.
    pub fn new(sample_rate: u32, channels: usize) -> Result<Self, Error> {
        if !SAMPLE_RATES.contains(&sample_rate) || channels == 0 {
            let layout = format!("audio of {channels} channels at {sample_rate} Hz");
            return Err(Error::Unsupported(layout));
        }
        Ok(Self {
            samples_per_second: f64::from(sample_rate) * channels as f64,
            samples: 0,
            extractor: Extractor::new(sample_rate, channels),
            listener: beat::Listener::new(),
        })
    }

    /// Takes the next interleaved samples, in a block of any size. Fails past the length limit.
    pub fn push(&mut self, samples: &[f32]) -> Result<(), Error> {
        let total = self.samples + samples.len() as u64;
        if total as f64 > MAX_SECONDS * self.samples_per_second {
            return Err(Error::TooLong);
        }
        self.samples = total;
        for batch in samples.chunks(BATCH) {
            self.extractor.push(batch);
        }
        let (tones, timbres) = self.extractor.frames();
        self.listener.hear(tones, timbres);
        Ok(())
    }

    /// Ends the song, and gives what the network would hear, frame after frame, to train it on.
    #[doc(hidden)]
    pub fn into_cues(self) -> Vec<f32> {
        let features = (self.extractor).finish(self.samples as f64 / self.samples_per_second);
        let mut cues = beat::Cues::default();
        let pieces = std::iter::from_fn(|| cues.next(&features.tones, &features.timbres, true));
        pieces.flatten().flatten().collect()
    }

    /// Ends the song and finds its beat, which takes a small part of the whole time.
    pub fn finish(self) -> Analysis {
        let duration = self.samples as f64 / self.samples_per_second;
        let features = self.extractor.finish(duration);
        let loudness = features.loudness();
        let ((odds, onsets), (tempogram, texture)) = both(
            || {
                (
                    self.listener.finish(&features),
                    onsets::find(&features, &loudness),
                )
            },
            || {
                (
                    beat::Tempogram::new(&features.attacks),
                    Texture::of(&features),
                )
            },
        );
        let pulse = beat::find(&features, &tempogram, &onsets, &odds).unwrap_or_default();
        Analysis {
            duration,
            confidence: pulse.confidence(),
            timing: pulse.timing,
            stretches: pulse.stretches,
            odds,
            alternatives: pulse.alternatives,
            onsets,
            loudness,
            texture,
            lead: Lead::of(&features.tones),
            waveform: features.waveform,
        }
    }
}

/// Decodes and analyses a whole song. `progress` is called on this thread every few milliseconds
/// with the share done, from 0 to 1, and cancels by returning [`ControlFlow::Break`].
pub fn analyze(
    file: &AudioFile,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Analysis, Error> {
    let mut analyzer = Analyzer::new(file.sample_rate(), file.channels())?;
    let mut decoder = file.decoder();
    let (mut done, whole) = (0, file.frames() as f32 * file.channels() as f32);
    let mut report = |share| match progress(share) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(Error::Cancelled),
    };
    thread::scope(|scope| {
        let (send, batches) = mpsc::sync_channel::<Vec<f32>>(BATCHES_IN_FLIGHT);
        let (give_back, spare) = mpsc::channel();
        let analyzer = &mut analyzer;
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            batches.into_iter().try_for_each(|mut batch| {
                analyzer.push(&batch)?;
                batch.clear();
                give_back.send(batch).ok();
                Ok::<(), Error>(())
            })
        })?;
        loop {
            report(done as f32 / whole * DECODING_SHARE)?;
            let mut batch: Vec<f32> = spare.try_recv().unwrap_or_default();
            while batch.len() < BATCH
                && let Some(block) = decoder.next_block()?
            {
                batch.extend_from_slice(block);
            }
            done += batch.len() as u64;
            if batch.is_empty() || send.send(batch).is_err() {
                break;
            }
        }
        drop(send);
        (worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    let analysis = analyzer.finish();
    report(1.0)?;
    Ok(analysis)
}

/// Analyses a song that comes in blocks, of about `frames` in all.
pub fn analyze_blocks(
    blocks: impl Iterator<Item = Vec<Frame>>,
    sample_rate: u32,
    frames: usize,
    progress: &Progress,
) -> Result<Analysis, Error> {
    let mut analyzer = Analyzer::new(sample_rate, 2)?;
    for block in blocks {
        progress.check(analyzer.samples as f64 / (2 * frames) as f64)?;
        analyzer.push(block.as_flattened())?;
    }
    Ok(analyzer.finish())
}
