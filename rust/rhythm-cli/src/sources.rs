//! The chart files that a command was given, and their audio.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use rhythm_core::files::names::is_junk;
use rhythm_core::files::{Disk, Files, is_in_project, join, split};
use rhythm_core::format::{Format, MidiOptions, PitchMap, Song, unpack};
use rhythm_core::library::{self, Location};
use walkdir::WalkDir;

use crate::batch::{self, warn};
use crate::files::{folder_of, name_of};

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
    disk: Disk,
    location: Location,
    /// Its name in the folder of `location`.
    name: String,
}

/// Where a chart's audio is.
pub enum Audio {
    File(PathBuf),
    Packed(Vec<u8>),
}

impl Audio {
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        match self {
            Self::File(path) => Ok(std::fs::read(path)?),
            Self::Packed(bytes) => Ok(bytes),
        }
    }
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
    /// The folder that was searched, if any, which is the library of the charts in it.
    root: Result<Option<PathBuf>, String>,
}

impl AsRef<Path> for Found {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// Each chart file at or under `root`.
fn find(root: &Path) -> Vec<Found> {
    let at = |path: &Path, root| Found {
        path: path.into(),
        root,
    };
    if !root.is_dir() {
        return vec![at(root, Ok(None))];
    }
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let is_shown = |it: &walkdir::DirEntry| {
        it.depth() == 0 || !is_junk(&name_of(it.path()), it.file_type().is_dir())
    };
    let mut found = Vec::new();
    for entry in walk.filter_entry(is_shown) {
        match entry.map(walkdir::DirEntry::into_path) {
            Ok(path) if !path.is_dir() && Format::of(&name_of(&path)).is_ok() => {
                found.push(at(&path, Ok(Some(root.into()))));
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
    fn read(Found { path, root }: &Found, midi: &MidiOptions) -> Result<Self> {
        let root = root.clone().map_err(Error::msg)?;
        let disk = Disk::around(&folder_of(path)?);
        let full = disk.path_of_file(path)?;
        let (folder, name) = split(&full);
        let library = root.as_ref().map(|root| disk.path_of(root)).transpose()?;
        let location = Location {
            folder: folder.into(),
            library: library.unwrap_or_default(),
        };
        let song = library::open(&disk, &location, name, midi)?;
        song.warnings.iter().for_each(|warning| warn(path, warning));
        let subfolder = root.and_then(|root| path.parent()?.strip_prefix(root).ok());
        Ok(Self {
            path: path.into(),
            subfolder: subfolder.map(PathBuf::from).unwrap_or_default(),
            format: Format::of(name)?,
            name: name.into(),
            song,
            disk,
            location,
        })
    }

    pub fn is_in_project(&self) -> bool {
        is_in_project(&self.location.folder)
    }

    /// The audio that one of its charts names. A refusal begins with the name.
    pub fn audio(&self, name: &str) -> Result<Audio> {
        if self.song.packed_audio.contains(name) {
            let mut pack = self.disk.open(&join(&self.location.folder, &self.name))?;
            let bytes = unpack(&mut *pack, name);
            return Ok(Audio::Packed(
                bytes.map_err(|it| it.at(format!("\"{name}\"")))?,
            ));
        }
        let path = self.location.resolve(&self.disk, name)?;
        let file = self.disk.on_disk(&path).filter(|file| file.is_file());
        (file.map(Audio::File)).ok_or_else(|| anyhow!("\"{name}\" is not in the chart's folder"))
    }
}
