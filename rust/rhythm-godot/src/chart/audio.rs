//! Loading a chart's audio file, and taking it along when the chart is saved elsewhere.

use std::sync::{Mutex, PoisonError};

use godot::classes::{
    AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav, Engine, FileAccess,
    ResourceLoader,
};
use godot::prelude::*;
use rhythm_core::Invalid;

use super::location;
use crate::files;

const MAX_SECONDS: f64 = 2.0 * 60.0 * 60.0;
/// Room for that long a stereo WAV at 48 kHz and 24 bits.
const MAX_BYTES: u64 = 2 << 30;

type Decoder = fn(&PackedByteArray) -> Option<Gd<AudioStream>>;

/// The last stream that was loaded, with its path.
#[derive(Default)]
pub struct Cache(Mutex<Option<(String, Gd<AudioStream>)>>);

impl Cache {
    pub fn load(&self, path: &str) -> Result<Gd<AudioStream>, Invalid> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, stream)) = last.as_ref().filter(|(loaded, _)| loaded == path) {
            return Ok(stream.clone());
        }
        let stream = load(path)?;
        *last = Some((path.into(), stream.clone()));
        Ok(stream)
    }
}

pub fn exists(path: &str) -> bool {
    FileAccess::file_exists(path) || is_imported(path)
}

/// An export holds only the imported form of a sound.
fn is_imported(path: &str) -> bool {
    location::is_in_project(path) && ResourceLoader::singleton().exists(path)
}

/// Refuses every other type, because loading a resource of the chart's choice could run a script.
pub fn decoder_for(path: &str) -> Result<Decoder, Invalid> {
    let extension = GString::from(path).get_extension().to_lower();
    Ok(match extension.to_string().as_str() {
        "ogg" => |bytes| AudioStreamOggVorbis::load_from_buffer(bytes).map(Gd::upcast),
        "mp3" => |bytes| AudioStreamMp3::load_from_buffer(bytes).map(Gd::upcast),
        "wav" => |bytes| AudioStreamWav::load_from_buffer(bytes).map(Gd::upcast),
        _ => return Err(Invalid("audio must be an .ogg, .mp3 or .wav file".into()).at(path)),
    })
}

fn load(path: &str) -> Result<Gd<AudioStream>, Invalid> {
    let refuse = |cause: &str| Invalid(cause.into()).at(path);
    let decode = decoder_for(path)?;
    let imported = is_imported(path).then(|| quietly(|| try_load(path).ok()));
    let stream = match imported.flatten() {
        Some(stream) => Some(stream),
        None => {
            let bytes = files::read_packed(&path.into(), MAX_BYTES)?;
            quietly(|| decode(&bytes))
        }
    };
    let stream = stream
        .filter(|stream| stream.get_length() > 0.0)
        .ok_or_else(|| {
            refuse("the audio is broken, or is not the Ogg Vorbis, MP3 or WAV that its name says")
        })?;
    if stream.get_length() > MAX_SECONDS {
        return Err(refuse("the audio is longer than the limit of 2 hours"));
    }
    Ok(stream)
}

/// The engine's decoders log several errors for one bad file, and none names the file.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    // Two threads at once could leave errors silenced for good.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let mut engine = Engine::singleton();
    let was_printing = engine.is_printing_error_messages();
    engine.set_print_error_messages(false);
    let result = work();
    engine.set_print_error_messages(was_printing);
    result
}

/// The name for the audio at `path` in a chart saved in `folder`. Audio that such a chart could not
/// reach is copied there, and never over a different file.
pub fn bring_to(folder: &str, path: &str) -> Result<String, Invalid> {
    if let Some(name) = location::name_from(folder, path) {
        return Ok(name);
    }
    let source = GString::from(path);
    let file = source.get_file();
    if !exists(path) || decoder_for(path).is_err() {
        return Ok(file.to_string());
    }
    let bytes = files::read_packed(&source, MAX_BYTES)?;
    let mut name = file.to_string();
    for number in 2.. {
        let target = GString::from(&location::join(folder, &name));
        if !FileAccess::file_exists(&target) {
            files::write(&target, bytes.as_slice())?;
            break;
        }
        if files::read_packed(&target, bytes.len() as u64)
            .is_ok_and(|other| other.as_slice() == bytes.as_slice())
        {
            break;
        }
        name = format!("{}_{number}.{}", file.get_basename(), file.get_extension());
    }
    Ok(name)
}
