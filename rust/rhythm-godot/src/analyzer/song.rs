//! A song on its way to the worker, and back.

use godot::classes::{AudioStream, ProjectSettings};
use godot::prelude::*;
use rhythm_analysis::{Analysis, Error, analyze};
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Info};
use rhythm_core::files::names::is_audio;
use rhythm_core::tempo::TempoMap;

use super::cache::Cache;
use super::playable::Playable;
use super::worker::Progress;
use super::{file, stream};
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
    pub audio: Playable,
    pub title: String,
    pub artist: String,
    pub id: String,
    path: String,
}

// SAFETY: its resources are reference-counted atomically, and the worker has finished with them.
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
            path: if is_audio(&path) { path } else { String::new() },
            stream: Some(stream),
        }
    }

    pub fn carry_out(self, cache: &Cache, progress: &Progress) -> Result<Song, Invalid> {
        let song = match self.stream {
            Some(stream) => from_stream(stream, &self.path, cache, progress),
            None => from_file(&self.path, cache, progress),
        };
        song.map_err(|error| refusal(&self.path, error.to_string()))
    }
}

fn from_stream(
    stream: Gd<AudioStream>,
    path: &str,
    cache: &Cache,
    progress: &Progress,
) -> Result<Song, Error> {
    let source = stream::Source::new(&stream)?;
    let id = source.id(&progress.stage(0.0..0.05))?;
    Ok(Song {
        analysis: cache.get_or(&id, || source.analyze(&progress.stage(0.05..1.0)))?,
        audio: Playable::of_stream(stream, path),
        title: file::name(path).get_basename().to_string(),
        artist: String::new(),
        id,
        path: path.into(),
    })
}

fn from_file(path: &str, cache: &Cache, progress: &Progress) -> Result<Song, Error> {
    // The headers come first, so that a large file of the wrong kind is refused at once.
    let decoder = file::decoder(path)?;
    let untitled = || file::name(path).get_basename().to_string();
    let title = decoder.title().map_or_else(untitled, String::from);
    let artist = decoder.artist().unwrap_or_default().into();
    let id = file::id(path, &progress.stage(0.0..0.05))?;
    let analysing = progress.stage(0.05..0.8);
    let analysis = cache.get_or(&id, || analyze(decoder, |share| analysing.report(share)))?;
    Ok(Song {
        audio: Playable::of_file(path, analysis.duration, &progress.stage(0.8..1.0))?,
        analysis,
        title,
        artist,
        id,
        path: path.into(),
    })
}

impl Song {
    /// The beats by a reading: 0 is the detected one, and the alternatives follow.
    pub fn timing(&self, reading: usize) -> Result<&TempoMap, Invalid> {
        let others = self.analysis.alternatives.iter().map(|other| &other.timing);
        let mut readings = self.analysis.timing.iter().chain(others);
        let no_beat = || refusal(&self.path, "no steady beat was found".into());
        readings.nth(reading).ok_or_else(no_beat)
    }

    pub fn bpm(&self, reading: usize) -> f64 {
        let timing = self.timing(reading);
        timing.map_or(0.0, |timing| self.analysis.bpm_by(timing))
    }

    /// A chart as a resource that names this song and plays it.
    pub fn attach(&self, mut chart: Chart) -> Gd<RhythmChart> {
        chart.info = Info {
            title: self.title.clone(),
            artist: self.artist.clone(),
            audio: self.audio.name.clone(),
            ..chart.info
        };
        RhythmChart::with_stream(chart, self.audio.stream.clone(), self.audio.packed.clone())
    }
}

fn refusal(path: &str, cause: String) -> Invalid {
    match file::name(path) {
        name if name.is_empty() => Invalid(cause),
        name => Invalid(cause).at(name),
    }
}
