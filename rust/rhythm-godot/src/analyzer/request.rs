//! A song on its way to the worker, and back.

use std::io;

use godot::classes::{AudioStream, ProjectSettings};
use godot::prelude::*;
use rhythm_analysis::{AudioFile, Error, Keeping, Progress, Song, analyze};
use rhythm_core::Invalid;
use rhythm_core::files::Files;
use rhythm_core::files::names::is_audio;

use super::cache::{self, Cache};
use super::stream::{Blocks, Feed, StockStream};
use crate::chart::audio;
use crate::chart::location::{self, GameFiles};
use crate::song_stream;

/// What to analyse.
pub struct Request {
    /// Empty for a stream that has no file of its own.
    path: String,
    input: Input,
}

enum Input {
    Path,
    /// What one of our own long streams plays.
    File(AudioFile),
    Stock(StockStream),
    /// Any other stream, which the main thread plays.
    Fed(Blocks),
}

// SAFETY: the only object in it is a copy of a stock stream, to which nothing else refers.
unsafe impl Send for Request {}

/// How an analysed song is played and saved.
pub struct Playable {
    pub stream: Gd<AudioStream>,
    /// The sound itself, if a chart could not load it from a file.
    pub packed: Option<Gd<Resource>>,
}

// SAFETY: a worker sends only resources that it made itself, and has finished with.
unsafe impl Send for Playable {}

/// The main thread's share of a request.
#[derive(Default)]
pub struct Kept {
    /// The stream that was given, unless the worker makes a better one.
    pub audio: Option<Playable>,
    pub feed: Option<Feed>,
}

impl Request {
    pub fn for_file(path: &GString) -> Result<(Self, Kept), Invalid> {
        let mut path = location::without_uid(path);
        if path.is_empty() {
            return Err(Invalid("there is no file to analyse".into()));
        }
        if !path.contains("://") {
            path = (ProjectSettings::singleton().localize_path(&path)).to_string();
        }
        // An export has only the imported form, and import options may have trimmed it.
        match audio::load_imported(&path) {
            Some(stream) => Self::for_stream(stream),
            None => Ok((
                Self {
                    path,
                    input: Input::Path,
                },
                Kept::default(),
            )),
        }
    }

    pub fn for_stream(stream: Gd<AudioStream>) -> Result<(Self, Kept), Invalid> {
        let path = Some(stream.get_path().to_string()).filter(|path| is_audio(path));
        let packed = path.is_none().then(|| stream.clone().upcast());
        let path = path.unwrap_or_default();
        let refuse = |error: Error| Song::refusal(&file_name(&path), error);
        let mut feed = None;
        let input = if let Some(file) = song_stream::file_of(&stream) {
            Input::File(file)
        } else if let Some(copy) = StockStream::of(&stream).map_err(refuse)? {
            Input::Stock(copy)
        } else {
            let (started, blocks) = Feed::start(&stream).map_err(refuse)?;
            feed = Some(started);
            Input::Fed(blocks)
        };
        let audio = Some(Playable { stream, packed });
        Ok((Self { path, input }, Kept { audio, feed }))
    }

    pub fn carry_out(
        self,
        cache: &Cache,
        progress: &Progress,
    ) -> Result<(Song, Option<Playable>), Invalid> {
        let mut song = Song::new(&self.path, file_name(&self.path));
        match self.analyze(&mut song, cache, progress) {
            Ok(audio) => Ok((song, audio)),
            Err(error) => Err(Song::refusal(&song.file_name, error)),
        }
    }

    /// Gives a stream only if the request came with none, or with one that is not the whole song.
    fn analyze(
        self,
        song: &mut Song,
        cache: &Cache,
        progress: &Progress,
    ) -> Result<Option<Playable>, Error> {
        let (hashing, analysing) = (progress.stage(0.0..0.05), progress.stage(0.05..0.95));
        let analyze_file = |song: &mut Song, file: &AudioFile| {
            if song.id.is_empty() {
                song.id = cache::id(file.bytes(), file.size(), &hashing)?;
            }
            let analyze = || analyze(file, |share| analysing.report(share));
            song.analysis = cache.get_or(&song.id, file.seconds(), analyze)?;
            Ok::<_, Error>(())
        };
        match self.input {
            Input::Path => {
                let file = AudioFile::new(GameFiles.open(&self.path).map_err(io::Error::other)?)?;
                analyze_file(song, &file)?;
                let stream = song_stream::new(&file)?;
                let packed = match song.name_after(&file) {
                    Keeping::Path => None,
                    Keeping::Bytes => Some(audio::pack(file.read_from(0)?.into())),
                    Keeping::Samples => Some(stream.clone().upcast()),
                };
                return Ok(Some(Playable { stream, packed }));
            }
            Input::File(file) => analyze_file(song, &file)?,
            Input::Fed(blocks) => song.analysis = blocks.analyze(&analysing)?,
            Input::Stock(copy) => {
                song.id = copy.id(&hashing)?;
                let path = Some(self.path.as_str()).filter(|path| !path.is_empty());
                if let Some(file) = path.and_then(|it| audio::misread_file(it, &copy.stream)) {
                    analyze_file(song, &file)?;
                    let (stream, packed) = (song_stream::new(&file)?, None);
                    return Ok(Some(Playable { stream, packed }));
                }
                let (seconds, analyze) = (copy.stream.get_length(), || copy.analyze(&analysing));
                song.analysis = cache.get_or(&song.id, seconds, analyze)?;
            }
        }
        Ok(None)
    }
}

/// The file's name, without its folder.
fn file_name(path: &str) -> String {
    let path = match path.strip_prefix("content://") {
        // Android's picker gives an escaped document id, such as `primary%3AMusic%2Fsong.mp3`.
        Some(uri) => GString::from(uri).uri_decode().replace(":", "/"),
        None => path.into(),
    };
    path.get_file().to_string()
}
