//! A song on its way to the worker, and back.

use godot::classes::{AudioStream, ProjectSettings};
use godot::prelude::*;
use rhythm_analysis::{Analysis, Error, analyze};
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Info};
use rhythm_core::tempo::TempoMap;

use super::cache::Cache;
use super::worker::Progress;
use super::{file, playable, stream};
use crate::chart::{RhythmChart, audio, location};

/// What to analyse.
pub struct Request {
    /// Empty for a stream that has no file of its own.
    path: String,
    stream: Option<Gd<AudioStream>>,
}

// SAFETY: the stream is reference-counted atomically, and the worker only reads it.
unsafe impl Send for Request {}

/// An analysed song.
pub struct Song {
    pub analysis: Analysis,
    pub stream: Gd<AudioStream>,
    pub info: Info,
    pub id: String,
}

// SAFETY: the stream is reference-counted atomically, and the worker has finished with it.
unsafe impl Send for Song {}

impl Request {
    pub fn for_file(path: &GString) -> Result<Self, Invalid> {
        let mut path = location::without_uid(path);
        if path.is_empty() {
            return Err(Invalid("there is no file to analyse".into()));
        }
        if !path.contains("://") {
            path = ProjectSettings::singleton()
                .localize_path(&path)
                .to_string();
        }
        // An export has only the imported form, and import options may have trimmed it.
        let stream = audio::load_imported(&path);
        Ok(Self { path, stream })
    }

    pub fn for_stream(stream: Gd<AudioStream>) -> Self {
        let path = stream.get_path().to_string();
        Self {
            path: audio::decoder_for(&path).map_or_else(|_| String::new(), |_| path),
            stream: Some(stream),
        }
    }

    pub fn carry_out(self, cache: &Cache, progress: &Progress) -> Result<Song, Invalid> {
        let song = match self.stream {
            Some(stream) => from_stream(stream, cache, progress),
            None => from_file(&self.path, cache, progress),
        };
        let mut song = song.map_err(|error| name(&self.path, error.to_string()))?;
        if song.info.title.is_empty() {
            song.info.title = file_name(&self.path).get_basename().to_string();
        }
        song.info.audio = self.path;
        Ok(song)
    }
}

fn from_stream(stream: Gd<AudioStream>, cache: &Cache, progress: &Progress) -> Result<Song, Error> {
    let source = stream::Source::new(&stream)?;
    let id = source.id(&progress.stage(0.0..0.05))?;
    Ok(Song {
        analysis: cache.get_or(&id, || source.analyze(&progress.stage(0.05..1.0)))?,
        stream,
        info: Info::default(),
        id,
    })
}

fn from_file(path: &str, cache: &Cache, progress: &Progress) -> Result<Song, Error> {
    // The headers come first, so that a large file of the wrong kind is refused at once.
    let decoder = file::decoder(path)?;
    let extension = decoder.playable_extension();
    let info = Info {
        title: decoder.title().unwrap_or_default().into(),
        artist: decoder.artist().unwrap_or_default().into(),
        ..Info::default()
    };
    let id = file::id(path, &progress.stage(0.0..0.05))?;
    let analysing = progress.stage(0.05..0.8);
    let analysis = cache.get_or(&id, || analyze(decoder, |share| analysing.report(share)))?;
    Ok(Song {
        stream: playable::open(
            path,
            extension,
            analysis.duration,
            &progress.stage(0.8..1.0),
        )?,
        analysis,
        info,
        id,
    })
}

impl Song {
    /// The beats by a reading: 0 is the detected one, and the alternatives follow.
    pub fn timing(&self, reading: usize) -> Result<&TempoMap, Invalid> {
        let others = self.analysis.alternatives.iter().map(|other| &other.timing);
        let mut readings = self.analysis.timing.iter().chain(others);
        let no_beat = || name(&self.info.audio, "no steady beat was found".into());
        readings.nth(reading).ok_or_else(no_beat)
    }

    pub fn bpm(&self, reading: usize) -> f64 {
        let timing = self.timing(reading);
        timing.map_or(0.0, |timing| self.analysis.bpm_by(timing))
    }

    /// A chart as a resource that names this song and plays it.
    pub fn attach(&self, mut chart: Chart) -> Gd<RhythmChart> {
        chart.info = Info {
            difficulty: chart.info.difficulty,
            ..self.info.clone()
        };
        RhythmChart::with_stream(chart, self.stream.clone())
    }
}

fn name(path: &str, cause: String) -> Invalid {
    match file_name(path) {
        name if name.is_empty() => Invalid(cause),
        name => Invalid(cause).at(name),
    }
}

fn file_name(path: &str) -> GString {
    match path.strip_prefix("content://") {
        // Android's picker gives an escaped document id, such as `primary%3AMusic%2Fsong.mp3`.
        Some(uri) => GString::from(uri).uri_decode().replace(":", "/").get_file(),
        None => GString::from(path).get_file(),
    }
}
