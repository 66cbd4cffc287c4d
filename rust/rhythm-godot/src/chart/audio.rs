//! Loading a chart's audio file, and taking it along when the chart is saved elsewhere.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use godot::classes::{
    AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav, FileAccess, ResourceLoader,
};
use godot::prelude::*;
use rhythm_analysis::{AudioFile, Error, MAX_SECONDS, Pcm, Playback};
use rhythm_core::Invalid;
use rhythm_core::files::names::{is_audio, is_picture};
use rhythm_core::files::{Files, Reader, is_in_project, join, split};
use rhythm_core::format::{Pack, unpack};
use rhythm_core::library::Location;

use super::location::GameFiles;
use crate::{files, song_stream};

/// Room for two hours of stereo WAV at 48 kHz and 24 bits.
const MAX_BYTES: u64 = 2 << 30;

const BYTES: &str = "_bytes";
const PACK: &str = "_pack";

/// The streams that have been loaded, by path.
#[derive(Default)]
pub struct Cache(Mutex<HashMap<String, Gd<AudioStream>>>);

impl Cache {
    pub fn holding(path: String, stream: Gd<AudioStream>) -> Self {
        Self(Mutex::new([(path, stream)].into()))
    }

    /// With `packed`, the path only names the sound.
    pub fn load(
        &self,
        path: &str,
        packed: Option<&Gd<Resource>>,
    ) -> Result<Gd<AudioStream>, Invalid> {
        let mut loaded = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(stream) = loaded.get(path) {
            return Ok(stream.clone());
        }
        let stream = load(path, packed)?;
        loaded.insert(path.into(), stream.clone());
        Ok(stream)
    }
}

/// A sound file's bytes as a resource, so that all its charts save one copy. The other kind of packed
/// audio is a stream that has no file: a song decoded to PCM, or one that a script supplied.
pub fn pack(bytes: PackedByteArray) -> Gd<Resource> {
    let mut holder = Resource::new_gd();
    holder.set_meta(BYTES, &bytes.to_variant());
    holder
}

/// Packed audio that stays in the pack at `path` until it is played or saved.
pub fn in_pack(path: &str) -> Gd<Resource> {
    let mut holder = Resource::new_gd();
    holder.set_meta(PACK, &path.to_variant());
    holder
}

pub fn is_in_pack(holder: &Gd<Resource>) -> bool {
    holder.has_meta(PACK)
}

/// Makes audio that is [in a pack](in_pack) hold its own bytes, as it must to be stored.
pub fn take_from_pack(name: &str, holder: &mut Gd<Resource>) -> Result<(), Invalid> {
    if holder.has_meta(PACK) {
        let bytes = read(name, Some(holder))?;
        holder.set_meta(BYTES, &bytes.to_variant());
        holder.remove_meta(PACK);
    }
    Ok(())
}

/// The same for many files of one pack, which is opened once. A refusal names the first that failed.
pub fn take_all_from_pack<'a>(
    files: impl Iterator<Item = (&'a String, &'a Gd<Resource>)>,
) -> Result<(), Invalid> {
    let files: Vec<_> = files.filter(|(_, holder)| holder.has_meta(PACK)).collect();
    let Some(path) = files.first().map(|(_, it)| it.get_meta(PACK).to_string()) else {
        return Ok(());
    };
    let mut file = GameFiles.open(&path).map_err(|error| error.at(&path))?;
    let mut pack = Pack::open(&mut *file).map_err(|error| error.at(&path))?;
    let take = |(name, holder): (&String, &Gd<Resource>)| {
        let bytes = pack
            .unpack(name)
            .map_err(|error| error.at(name).at(&path))?;
        let mut holder = holder.clone();
        holder.set_meta(BYTES, &PackedByteArray::from(bytes).to_variant());
        holder.remove_meta(PACK);
        Ok(())
    };
    let refusals: Vec<Invalid> = files
        .into_iter()
        .map(take)
        .filter_map(Result::err)
        .collect();
    refusals.into_iter().next().map_or(Ok(()), Err)
}

/// The contents of a file that a chart names.
pub fn read(path: &str, packed: Option<&Gd<Resource>>) -> Result<PackedByteArray, Invalid> {
    let Some(holder) = packed else {
        return files::read_packed(&path.into(), MAX_BYTES);
    };
    if holder.has_meta(PACK) {
        let pack = holder.get_meta(PACK).to_string();
        let bytes = (GameFiles.open(&pack)).and_then(|mut file| unpack(&mut *file, path));
        return Ok(bytes.map_err(|error| error.at(path).at(pack))?.into());
    }
    Ok(match holder.clone().try_cast::<AudioStreamWav>() {
        Ok(decoded) => {
            let pcm = Pcm {
                sample_rate: decoded.get_mix_rate() as u32,
                is_stereo: decoded.is_stereo(),
            };
            pcm.to_wav(decoded.get_data().as_slice()).into()
        }
        Err(holder) => holder.get_meta(BYTES).try_to().unwrap_or_default(),
    })
}

/// The sound as the editor imported it, if it did.
pub fn load_imported(path: &str) -> Option<Gd<AudioStream>> {
    is_imported(path).then(|| try_load(path).ok())?
}

/// An export holds only the imported form of a sound.
pub fn exists(path: &str) -> bool {
    FileAccess::file_exists(path) || is_imported(path) || is_imported_picture(path)
}

/// Only sounds, and only in the project: loading a resource of a chart's choice could run a script.
fn is_imported(path: &str) -> bool {
    is_audio(path) && is_in_project(path) && files::is_imported(path)
}

/// A sound's file, if it is there. Of an imported sound, an export has the bytes of an MP3 alone.
pub fn open_original(path: &str) -> Option<Box<dyn Reader + Send>> {
    GameFiles.open(path).ok().or_else(|| {
        let mp3 = load_imported(path)?.try_cast::<AudioStreamMp3>();
        let bytes = mp3.map(|mp3| mp3.get_data().to_vec()).unwrap_or_default();
        Some(Box::new(Cursor::new(bytes)))
    })
}

/// The same for a picture, which may have several imported forms.
pub fn is_imported_picture(path: &str) -> bool {
    is_picture(path) && is_in_project(path) && ResourceLoader::singleton().exists(path)
}

/// The file behind an imported stream, if the stream starts or ends elsewhere than the file does.
pub fn misread_file(path: &str, stream: &Gd<AudioStream>) -> Option<AudioFile> {
    let file = match_class! { stream.clone(),
        mp3 @ AudioStreamMp3 => AudioFile::new(Cursor::new(mp3.get_data().to_vec())),
        _ @ AudioStreamOggVorbis => AudioFile::new(GameFiles.open(path).ok()?),
        // A WAV's import options may trim it on purpose, so its length tells nothing.
        _ => {
            let file = AudioFile::new(GameFiles.open(path).ok()?).ok();
            return file.filter(|it| !it.is_importable_as(path));
        }
    };
    (file.ok()).filter(|it| it.playback() == Playback::Decoded || !it.lasts(stream.get_length()))
}

fn load(path: &str, packed: Option<&Gd<Resource>>) -> Result<Gd<AudioStream>, Invalid> {
    let file = match packed.is_none().then(|| load_imported(path)).flatten() {
        Some(stream) if stream.get_length() > MAX_SECONDS => Err(Error::TooLong),
        Some(stream) => match misread_file(path, &stream) {
            Some(file) => Ok(file),
            None => return Ok(stream),
        },
        None if packed.is_some() => AudioFile::new(Cursor::new(read(path, packed)?.to_vec())),
        None => match GameFiles.open(path) {
            Ok(reader) => AudioFile::new(reader),
            Err(_) if !is_audio(path) => Err(Error::NotAudio),
            Err(error) => return Err(error.at(path)),
        },
    };
    file.and_then(|file| song_stream::new(&file))
        .map_err(|error| {
            Invalid(match error {
                Error::NotAudio if !is_audio(path) => {
                    "audio must be an .ogg, .mp3 or .wav file, or FLAC or AAC".into()
                }
                Error::Empty | Error::NotAudio => format!("the audio is broken: {error}"),
                other => other.to_string(),
            })
            .at(path)
        })
}

/// The name for the audio or picture at `path` in a chart saved in `folder`. One that such a chart could not
/// reach is copied there, and never over a different file.
pub fn bring_to(
    folder: &str,
    path: &str,
    packed: Option<&Gd<Resource>>,
) -> Result<String, Invalid> {
    let location = Location::new(folder);
    if let Some(name) = (location.name_for(&GameFiles, path)).filter(|_| packed.is_none()) {
        return Ok(name);
    }
    let (_, file) = split(path);
    if packed.is_none() && !exists(path) || !is_audio(path) && !is_picture(path) {
        return Ok(file.into());
    }
    let bytes = read(path, packed)?;
    let (name, is_there) =
        location.name_for_copy(&GameFiles, file, '_', bytes.as_slice(), |_| true);
    if !is_there {
        files::write(&(&join(folder, &name)).into(), bytes.as_slice())?;
    }
    Ok(name)
}
