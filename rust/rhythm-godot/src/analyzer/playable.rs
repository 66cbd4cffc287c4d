//! Any audio file as a stream that Godot can play.

use std::io;

use godot::classes::audio_stream_wav::Format;
use godot::classes::{AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav};
use godot::prelude::*;
use rhythm_analysis::{Decoder, Error, Pcm};

use super::file;
use super::worker::Progress;
use crate::chart::audio;
use crate::files;

/// A stream whose length is further than this from the analysis's, in seconds, reads differently.
const SAME_LENGTH: f64 = 0.1;

/// A song that can be played, and how a chart finds it again.
pub struct Playable {
    pub stream: Gd<AudioStream>,
    /// What a chart has for its `audio`.
    pub name: String,
    /// The sound itself, if a chart could not load it from a file.
    pub packed: Option<Gd<Resource>>,
}

impl Playable {
    /// `path` is empty for a stream that has no file of its own.
    pub fn of_stream(stream: Gd<AudioStream>, path: &str) -> Self {
        Self {
            packed: path.is_empty().then(|| stream.clone().upcast()),
            name: path.into(),
            stream,
        }
    }

    /// The engine's own stream for MP3 and Ogg Vorbis, which stay compressed, and else plain PCM.
    pub fn of_file(path: &str, duration: f64, progress: &Progress) -> Result<Self, Error> {
        progress.check(0.0)?;
        let decoder = file::decoder(path)?;
        let (extension, stream, packed) = match decoder.playable_extension() {
            Some(extension @ ("mp3" | "ogg")) => match compressed(path, extension, duration)? {
                Some((stream, bytes)) => (Some(extension), stream, Some(audio::pack(bytes))),
                None => (None, decode(decoder, duration, progress)?, None),
            },
            extension => (extension, decode(decoder, duration, progress)?, None),
        };
        let ending = GString::from(path).get_extension().to_lower();
        if extension.is_some_and(|extension| ending == extension) {
            return Ok(Self::of_stream(stream, path));
        }
        let stem = file::name(path).get_basename();
        Ok(Self {
            name: format!("{stem}.{}", extension.unwrap_or("wav")),
            packed: packed.or_else(|| Some(stream.clone().upcast())),
            stream,
        })
    }
}

/// The stream and the file's bytes, unless the engine reads the file differently.
fn compressed(
    path: &str,
    extension: &str,
    duration: f64,
) -> Result<Option<(Gd<AudioStream>, PackedByteArray)>, Error> {
    let bytes = files::read_packed(&path.into(), audio::MAX_BYTES).map_err(io::Error::other)?;
    let stream: Option<Gd<AudioStream>> = match extension {
        "mp3" => AudioStreamMp3::load_from_buffer(&bytes).map(Gd::upcast),
        _ => AudioStreamOggVorbis::load_from_buffer(&bytes).map(Gd::upcast),
    };
    let stream = stream.filter(|stream| (stream.get_length() - duration).abs() <= SAME_LENGTH);
    Ok(stream.map(|stream| (stream, bytes)))
}

fn decode(decoder: Decoder, duration: f64, progress: &Progress) -> Result<Gd<AudioStream>, Error> {
    let pcm = Pcm::of(&decoder);
    let size = pcm.size(duration)?;
    let mut data = PackedByteArray::new();
    data.resize(size);
    // The engine leaves the array empty if the memory cannot be had.
    if data.len() != size {
        return Err(Error::TooLarge);
    }
    Pcm::decode(decoder, data.as_mut_slice(), |share| progress.check(share))?;
    let mut stream = AudioStreamWav::new_gd();
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_stereo(pcm.is_stereo);
    stream.set_mix_rate(pcm.sample_rate as i32);
    stream.set_data(&data);
    Ok(stream.upcast())
}
