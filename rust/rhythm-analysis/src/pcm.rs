//! Any song as 16-bit mono or stereo, the form in which Godot can play what it cannot decode.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::{AudioFile, Error};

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
    pub fn of(file: &AudioFile) -> Self {
        Self {
            sample_rate: file.sample_rate(),
            is_stereo: file.channels() > 1,
        }
    }

    /// The bytes that `frames` of it take.
    pub(crate) fn size(self, frames: u64) -> u64 {
        frames * 2 * u64::from(self.wav_spec().channels)
    }

    /// All of a song that is not [long](AudioFile::is_long).
    pub fn decode(file: &AudioFile) -> Result<Vec<u8>, Error> {
        let (mut decoder, channels) = (file.decoder(), file.channels());
        let mut data = Vec::with_capacity(Self::of(file).size(file.frames()) as usize);
        while let Some(block) = decoder.next_block()? {
            let samples = block.chunks_exact(channels).flat_map(Self::sides);
            samples.for_each(|sample| data.extend(((sample * 32_768.0) as i16).to_le_bytes()));
        }
        Ok(data)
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
