//! Any song as 16-bit mono or stereo, the form in which Godot can play what it cannot decode.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::{Decoder, Error};

/// A little under 2 GiB, past which Godot reads no WAV file.
const MAX_BYTES: u64 = 2_000_000_000;

/// How 16-bit, little-endian, interleaved samples are to be played.
#[derive(Debug, Clone, Copy)]
pub struct Pcm {
    /// Frames a second.
    pub sample_rate: u32,
    /// Whether a frame has two samples, and not one.
    pub is_stereo: bool,
}

impl Pcm {
    /// The form that a song takes.
    pub fn of(decoder: &Decoder) -> Self {
        Self {
            sample_rate: decoder.sample_rate(),
            is_stereo: decoder.channels() > 1,
        }
    }

    /// The bytes that `seconds` of it take, unless they are too many to play.
    pub fn size(self, seconds: f64) -> Result<usize, Error> {
        let frames = (seconds * f64::from(self.sample_rate)).round() as u64;
        let size = frames * 2 * u64::from(self.wav_spec().channels);
        if size > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        Ok(size as usize)
    }

    /// Fills `data` with the song. `progress` is told the share done, and may end the work.
    pub fn decode(
        mut decoder: Decoder,
        data: &mut [u8],
        mut progress: impl FnMut(f64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let channels = decoder.channels();
        let mut slots = data.as_chunks_mut().0.iter_mut();
        let whole = slots.len() as f64;
        while let Some(block) = decoder.next_block()? {
            progress(1.0 - slots.len() as f64 / whole)?;
            let samples = block.chunks_exact(channels).flat_map(Self::sides);
            for (sample, slot) in samples.zip(&mut slots) {
                *slot = ((sample * 32_768.0) as i16).to_le_bytes();
            }
        }
        Ok(())
    }

    /// The one or two sides of a frame, with any channels past the front pair shared between them.
    pub fn sides(frame: &[f32]) -> impl Iterator<Item = f32> {
        let (front, others) = frame.split_at(frame.len().min(2));
        let shared = 0.5 * others.iter().sum::<f32>();
        let gain = (1.0 + 0.25 * others.len() as f32).recip();
        front.iter().map(move |side| (side + shared) * gain)
    }

    /// The header's fields, for writing a WAV file block by block.
    pub fn wav_spec(self) -> WavSpec {
        WavSpec {
            channels: 1 + u16::from(self.is_stereo),
            sample_rate: self.sample_rate,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        }
    }

    /// The WAV file that holds `data`, which is whole frames.
    pub fn to_wav(self, data: &[u8]) -> Vec<u8> {
        let mut file = Cursor::new(Vec::with_capacity(data.len() + 64));
        let written = WavWriter::new(&mut file, self.wav_spec()).and_then(|mut wav| {
            let mut samples = data.as_chunks().0.iter();
            samples.try_for_each(|bytes| wav.write_sample(i16::from_le_bytes(*bytes)))
        });
        written.expect("memory takes any write");
        file.into_inner()
    }
}
