//! An analysed song with its names, as a game keeps it.

use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Info};
use rhythm_core::files::names::{is_audio, split_extension};
use rhythm_core::tempo::TempoMap;

use crate::{Analysis, AudioFile, Recipe, generate};

/// A song that has been analysed, and the reading of its beat that charts are made on.
#[derive(Default)]
pub struct Song {
    /// What was found in it.
    pub analysis: Analysis,
    /// The title, artist and audio of its charts.
    pub info: Info,
    /// A hash of its content, or nothing.
    pub id: String,
    /// What a refusal calls it, or nothing.
    pub file_name: String,
    /// 0 for the detected beat, and then each of the alternatives.
    pub reading: usize,
    /// The analysis as it was before any beat was pinned, once one has been.
    pub unpinned: Option<Analysis>,
}

/// What a chart keeps of its song's file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    /// Where the file is.
    Path,
    /// Its bytes, because its name has the wrong ending.
    Bytes,
    /// Its decoded sound, because the Godot editor could not import a copy of the file.
    Samples,
}

impl Song {
    /// A song that is still to be analysed. Both names are empty if it has no file.
    pub fn new(path: &str, file_name: String) -> Self {
        Self {
            info: Info {
                title: split_extension(&file_name).0.into(),
                audio: path.into(),
                ..Info::default()
            },
            file_name,
            ..Self::default()
        }
    }

    /// Takes the title and artist from its file. Audio that a chart must hold gets a fitting name.
    pub fn name_after(&mut self, file: &AudioFile) -> Keeping {
        self.info.title = file.title().unwrap_or(&self.info.title).into();
        self.info.artist = file.artist().unwrap_or_default().into();
        let path = &self.info.audio;
        let (extension, keeping) = match file.copy_extension() {
            Some(_) if file.is_importable_as(path) || file.is_long() && is_audio(path) => {
                return Keeping::Path;
            }
            Some(extension) => (extension, Keeping::Bytes),
            None => ("wav", Keeping::Samples),
        };
        self.info.audio = format!("{}.{extension}", split_extension(&self.file_name).0);
        keeping
    }

    /// Each way to count the beat: its name, its beats, and how likely it is beside the first.
    pub fn readings(&self) -> impl Iterator<Item = (&'static str, &TempoMap, f32)> {
        let detected = self.analysis.timing.iter().map(|it| ("detected", it, 1.0));
        let others = self.analysis.alternatives.iter();
        detected.chain(others.map(|other| (other.kind.name(), &other.timing, other.likelihood)))
    }

    /// Makes later charts use the reading at `index`.
    pub fn choose_reading(&mut self, index: i64) -> Result<(), Invalid> {
        self.timing()?;
        let last = self.analysis.alternatives.len() as i64;
        self.reading = Invalid::unless_within("index", index, 0..=last)? as usize;
        Ok(())
    }

    /// Fits the detected beat again through these pins, in place of any earlier ones.
    pub fn pin(&mut self, beats: &[f64], bar_lines: &[f64]) -> Result<(), Invalid> {
        let unpinned = self.unpinned.as_ref().unwrap_or(&self.analysis);
        let refitted = unpinned.refitted(beats, bar_lines)?;
        let replaced = std::mem::replace(&mut self.analysis, refitted);
        self.unpinned.get_or_insert(replaced);
        self.reading = 0;
        Ok(())
    }

    /// The beats by the chosen reading.
    pub fn timing(&self) -> Result<&TempoMap, Invalid> {
        let chosen = self.readings().nth(self.reading);
        let no_beat = || Self::refusal(&self.file_name, "no steady beat was found");
        chosen.map(|(_, timing, _)| timing).ok_or_else(no_beat)
    }

    /// A chart of it with no notes.
    pub fn empty_chart(&self, lanes: usize) -> Result<Chart, Invalid> {
        Ok(self.named(Chart::new(lanes, self.timing()?.clone())?))
    }

    /// A chart of it on any tempo map.
    pub fn generate(&self, tempo: &TempoMap, recipe: &Recipe) -> Result<Chart, Invalid> {
        Ok(self.named(generate(&self.analysis, tempo, recipe)?))
    }

    /// `cause`, after the name of the song's file if it has one.
    pub fn refusal(file_name: &str, cause: impl ToString) -> Invalid {
        match file_name {
            "" => Invalid(cause.to_string()),
            name => Invalid(cause.to_string()).at(name),
        }
    }

    fn named(&self, mut chart: Chart) -> Chart {
        chart.info.title.clone_from(&self.info.title);
        chart.info.artist.clone_from(&self.info.artist);
        chart.info.audio.clone_from(&self.info.audio);
        chart
    }
}
