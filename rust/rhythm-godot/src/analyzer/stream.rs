//! Samples pulled from an `AudioStream`, for an export holds no source files.

use std::io;

use godot::classes::audio_stream_wav::LoopMode;
use godot::classes::{
    AudioServer, AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav,
};
use godot::global::var_to_bytes;
use godot::prelude::*;
use rhythm_analysis::{Analysis, Analyzer, Error, MAX_SECONDS};
use rhythm_core::playback::{Song, Source as _};

use super::cache;
use super::worker::Progress;
use crate::audio::SongSource;

const BLOCK_FRAMES: usize = 4096;
/// The resampler rounds its step down to 16 bits, so the rate aims at the middle of a step of one.
const HALF_A_STEP: f64 = 0.5 / 65_536.0;

pub struct Source {
    stream: Gd<AudioStream>,
    /// The encoded sound, for the types that show it.
    content: Option<Variant>,
}

impl Source {
    /// A stock stream is copied, so that it does not loop and no reimport changes it in mid-read.
    pub fn new(stream: &Gd<AudioStream>) -> Result<Self, Error> {
        if stream.get_length() > MAX_SECONDS {
            return Err(Error::TooLong);
        }
        if stream.get_length() <= 0.0 {
            return Err(io::Error::other("the stream is empty, or has no end").into());
        }
        let (stream, content) = match_class! { stream.clone(),
            wav @ AudioStreamWav => {
                let mut wav = wav.duplicate_resource();
                wav.set_loop_mode(LoopMode::DISABLED);
                let content = wav.get_data().to_variant();
                (wav.upcast(), Some(content))
            },
            mp3 @ AudioStreamMp3 => {
                let mut mp3 = mp3.duplicate_resource();
                mp3.set_loop(false);
                let content = mp3.get_data().to_variant();
                (mp3.upcast(), Some(content))
            },
            ogg @ AudioStreamOggVorbis => {
                let mut ogg = ogg.duplicate_resource();
                ogg.set_loop(false);
                let packets = ogg.get_packet_sequence();
                (ogg.upcast(), packets.map(|packets| packets.get("packet_data")))
            },
            other => (other, None),
        };
        Ok(Self { stream, content })
    }

    /// A hash of the sound, or nothing if it cannot be told.
    pub fn id(&self, progress: &Progress) -> Result<String, Error> {
        let Some(content) = &self.content else {
            return Ok(String::new());
        };
        // The same samples at another rate have another length.
        let bytes = var_to_bytes(&varray![content, self.stream.get_length()].to_variant());
        cache::id(bytes.len() as u64, progress, |offset, size| {
            bytes.subarray(offset..bytes.len().min(offset + size))
        })
    }

    /// Reads it at its own sample rate where that is known, so that every device gives the same.
    pub fn analyze(&self, progress: &Progress) -> Result<Analysis, Error> {
        let source = SongSource::new(self.stream.clone());
        let mix_rate = f64::from(AudioServer::singleton().get_mix_rate());
        let sample_rate = source.sample_rate().unwrap_or(mix_rate);
        let rate = mix_rate / sample_rate * (1.0 + HALF_A_STEP);
        let mut song = source
            .open(0.0)
            .ok_or_else(|| io::Error::other("the stream cannot be played"))?;

        let mut analyzer = Analyzer::new(sample_rate as u32, 2)?;
        let frames = (self.stream.get_length() * sample_rate).round() as usize;
        for done in (0..frames).step_by(BLOCK_FRAMES) {
            progress.check(done as f64 / frames as f64)?;
            let block = &mut [[0.0; 2]; BLOCK_FRAMES][..BLOCK_FRAMES.min(frames - done)];
            let mixed = song.mix(block, rate);
            analyzer.push(block[..mixed].as_flattened())?;
            if mixed < block.len() {
                break;
            }
        }
        Ok(analyzer.finish())
    }
}
