//! Any audio file as a stream that Godot can play.

use std::io;

use godot::classes::audio_stream_wav::Format;
use godot::classes::{AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav};
use godot::prelude::*;
use rhythm_analysis::Error;

use super::file;
use super::worker::Progress;
use crate::chart::audio::MAX_BYTES;
use crate::files;

/// A stream whose length is further than this from the analysis's, in seconds, reads differently.
const SAME_LENGTH: f64 = 0.1;

/// The engine's own stream for what it decodes itself, which stays compressed, and else plain PCM.
pub fn open(
    path: &str,
    extension: Option<&str>,
    duration: f64,
    progress: &Progress,
) -> Result<Gd<AudioStream>, Error> {
    progress.check(0.0)?;
    let bytes = || files::read_packed(&path.into(), MAX_BYTES).map_err(io::Error::other);
    let native: Option<Gd<AudioStream>> = match extension {
        Some("mp3") => AudioStreamMp3::load_from_buffer(&bytes()?).map(Gd::upcast),
        Some("ogg") => AudioStreamOggVorbis::load_from_buffer(&bytes()?).map(Gd::upcast),
        _ => None,
    };
    native
        .filter(|stream| (stream.get_length() - duration).abs() <= SAME_LENGTH)
        .map_or_else(|| decode(path, duration, progress), Ok)
}

fn decode(path: &str, duration: f64, progress: &Progress) -> Result<Gd<AudioStream>, Error> {
    let mut decoder = file::decoder(path)?;
    let (channels, rate) = (decoder.channels(), decoder.sample_rate());
    let sides = channels.min(2);
    let size = (duration * f64::from(rate)).round() as u64 * 2 * sides as u64;
    let mut data = PackedByteArray::new();
    if size < MAX_BYTES {
        data.resize(size as usize);
    }
    if data.len() as u64 != size {
        let cause = "the song is too long to play in this format; convert it to Ogg Vorbis or MP3";
        return Err(io::Error::other(cause).into());
    }

    let mut slots = data.as_mut_slice().chunks_exact_mut(2);
    while let Some(block) = decoder.next_block()? {
        progress.check(1.0 - 2.0 * slots.len() as f64 / size as f64)?;
        let samples = block
            .chunks_exact(channels)
            .flat_map(|frame| (0..sides).map(move |side| fold_down(frame, side)));
        for (sample, slot) in samples.zip(&mut slots) {
            slot.copy_from_slice(&((sample * 32_768.0) as i16).to_le_bytes());
        }
    }
    let mut stream = AudioStreamWav::new_gd();
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_stereo(sides == 2);
    stream.set_mix_rate(rate as i32);
    stream.set_data(&data);
    Ok(stream.upcast())
}

/// One side of a frame, with any channels past the front pair shared between the sides.
fn fold_down(frame: &[f32], side: usize) -> f32 {
    match frame {
        [_, _, others @ ..] if !others.is_empty() => {
            let shared = 0.5 * others.iter().sum::<f32>();
            (frame[side] + shared) / (1.0 + 0.25 * others.len() as f32)
        }
        _ => frame[side],
    }
}
