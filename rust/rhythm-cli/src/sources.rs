//! The chart files that a command was given, and their audio.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Error, Result, ensure};
use rhythm_core::format::{Format, MidiOptions, PitchMap, Song};
use walkdir::WalkDir;

use crate::batch::{self, warn};
use crate::files::{folder_of, name_of, project_of};

#[derive(clap::Args)]
pub struct Sources {
    /// Charts (.rchart, .osu, .osz, .sm, .ssc, .mid), or folders to search for them
    #[arg(required = true, value_name = "CHART")]
    paths: Vec<PathBuf>,
    /// Read only this track, counted from 1
    #[arg(long, help_heading = "MIDI", value_name = "NUMBER")]
    track: Option<usize>,
    /// Share the pitches out among this many lanes, from low to high
    #[arg(long, help_heading = "MIDI", value_name = "COUNT")]
    lanes: Option<usize>,
    /// The lane of each pitch, such as 36=0,38=1,42-46=2; others are left out
    #[arg(long, help_heading = "MIDI", value_name = "MAP")]
    pitches: Option<PitchMap>,
}

/// A file that has been read.
pub struct Source {
    pub path: PathBuf,
    /// Its folder, relative to the one that was searched.
    pub subfolder: PathBuf,
    pub format: Format,
    pub song: Song,
}

/// Where a chart's audio is.
pub enum Audio<'a> {
    Unnamed,
    Missing,
    File(PathBuf),
    Packed(&'a [u8]),
}

impl Sources {
    /// Reads each file and does `work` on it, as a [batch](batch::each).
    pub fn each(&self, mut work: impl FnMut(&Source) -> Result<()>) -> Result<()> {
        let midi = MidiOptions {
            track: self.track,
            lanes: self.lanes,
            pitches: self.pitches.clone().unwrap_or_default(),
        };
        // All are listed first, so that what `work` writes is not found in its turn.
        let files: Vec<_> = self.paths.iter().flat_map(|path| find(path)).collect();
        batch::each(&files, |file| work(&Source::read(file, &midi)?))
    }
}

/// A file to read, or a place that could not be searched.
struct Found {
    path: PathBuf,
    subfolder: Result<PathBuf, String>,
}

impl AsRef<Path> for Found {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// Each chart file at or under `root`.
fn find(root: &Path) -> Vec<Found> {
    let at = |path: &Path, subfolder| Found {
        path: path.into(),
        subfolder,
    };
    if !root.is_dir() {
        return vec![at(root, Ok(PathBuf::new()))];
    }
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let is_shown = |it: &walkdir::DirEntry| it.depth() == 0 || !name_of(it.path()).starts_with('.');
    let mut found = Vec::new();
    for entry in walk.filter_entry(is_shown) {
        match entry.map(walkdir::DirEntry::into_path) {
            Ok(path) if !path.is_dir() && Format::of(&name_of(&path)).is_ok() => {
                let subfolder = path.parent().and_then(|it| it.strip_prefix(root).ok());
                found.push(at(&path, Ok(subfolder.unwrap_or(Path::new("")).into())));
            }
            Ok(_) => {}
            Err(error) => found.push(at(error.path().unwrap_or(root), Err(error.to_string()))),
        }
    }
    if found.is_empty() {
        found.push(at(root, Err("the folder has no chart".into())));
    }
    found
}

impl Source {
    fn read(Found { path, subfolder }: &Found, midi: &MidiOptions) -> Result<Self> {
        let subfolder = subfolder.clone().map_err(Error::msg)?;
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "this is not an ordinary file");
        let format = Format::of(&name_of(path))?;
        format.check_size(metadata.len())?;
        let source = Self {
            path: path.into(),
            subfolder,
            format,
            song: format.read(&fs::read(path)?, midi)?,
        };
        source
            .song
            .warnings
            .iter()
            .for_each(|warning| warn(path, warning));
        Ok(source)
    }

    /// Finds the audio that one of its charts names.
    pub fn audio(&self, name: &str) -> Audio<'_> {
        let file = |path: Option<PathBuf>| path.filter(|it| it.is_file()).map(Audio::File);
        let found = match self.format {
            Format::Osz => self.song.packed_audio.get(name).map(|it| Audio::Packed(it)),
            Format::Rchart => file(self.audio_as_named(name)),
            _ => file(self.audio_beside(name)),
        };
        found.unwrap_or(if name.is_empty() {
            Audio::Unnamed
        } else {
            Audio::Missing
        })
    }

    fn audio_beside(&self, name: &str) -> Option<PathBuf> {
        let folder = folder_of(&self.path).ok()?;
        let list = |subfolder: &str| {
            let entries = fs::read_dir(folder.join(subfolder)).into_iter().flatten();
            entries.flatten().map(|it| name_of(&it.path())).collect()
        };
        let found = self.format.find_audio(name, &name_of(&self.path), list)?;
        Some(folder.join(found))
    }

    /// The game takes an `.rchart` at its word, and lets one in a project name any audio there.
    fn audio_as_named(&self, name: &str) -> Option<PathBuf> {
        let folder = folder_of(&self.path).ok()?.canonicalize().ok()?;
        let project = project_of(&folder);
        let name = name.replace('\\', "/");
        let (mut path, steps) = match name.strip_prefix("res://") {
            Some(steps) => (project?.to_owned(), steps),
            None => (folder.clone(), name.as_str()),
        };
        for step in Path::new(steps).components() {
            match step {
                Component::Normal(step) => path.push(step),
                Component::CurDir => {}
                Component::ParentDir if path != project? => path = path.parent()?.into(),
                _ => return None,
            }
        }
        Some(path)
    }
}
