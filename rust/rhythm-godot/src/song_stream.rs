//! Any audio file as a stream that Godot can play.

mod streamed;

use godot::classes::audio_stream_wav::Format;
use godot::classes::{AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav};
use godot::prelude::*;
use rhythm_analysis::{AudioFile, Error, Pcm, Playback};

use crate::slim::has_class;
pub use streamed::{file_of, take_back_all};

/// The engine's own stream where it agrees with `file` on the length, and else our decoder's sound.
pub fn new(file: &AudioFile) -> Result<Gd<AudioStream>, Error> {
    let stock: Option<Gd<AudioStream>> = match file.playback() {
        Playback::Mp3 { first_byte } if has_class("AudioStreamMP3") => {
            AudioStreamMp3::load_from_buffer(&file.read_from(first_byte)?.into()).map(Gd::upcast)
        }
        Playback::Vorbis if has_class("AudioStreamOggVorbis") => {
            AudioStreamOggVorbis::load_from_buffer(&file.read_from(0)?.into()).map(Gd::upcast)
        }
        _ => None,
    };
    match stock.filter(|stream| file.lasts(stream.get_length())) {
        Some(stream) => Ok(stream),
        None if file.is_long() => Ok(streamed::new(file.clone())),
        None => held(file),
    }
}

fn held(file: &AudioFile) -> Result<Gd<AudioStream>, Error> {
    let pcm = Pcm::of(file);
    let mut stream = AudioStreamWav::new_gd();
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_stereo(pcm.is_stereo);
    stream.set_mix_rate(pcm.sample_rate as i32);
    stream.set_data(&Pcm::decode(file)?.into());
    Ok(stream.upcast())
}
