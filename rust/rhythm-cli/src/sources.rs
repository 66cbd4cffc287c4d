//! The chart files that a command was given, and their audio.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use rhythm_core::chart::Attachment;
use rhythm_core::files::names::is_junk;
use rhythm_core::files::{Disk, Files, is_in_project, join, split};
use rhythm_core::format::{Format, MidiOptions, Pack, PitchMap, ReadOptions, Song, unpack};
use rhythm_core::library::{self, Location};
use walkdir::WalkDir;

use crate::batch::{self, warn};
use crate::files::{folder_of, name_of};

#[derive(clap::Args)]
pub struct Sources {
    /// Charts (.rchart, .osu, .osz, .sm, .ssc, .mid, .tja, .qua, .qp, .chart, .bms, .bme, .pms, or
    /// Friday Night Funkin's .json and .fnfc), or folders to search for them
    #[arg(required = true, value_name = "CHART")]
    paths: Vec<PathBuf>,
    /// Keep mines and fakes as kinds of note, and give StepMania's rolls their hits
    #[arg(long)]
    pub kinds: bool,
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

/// Where a file that a chart names is.
pub enum Contents {
    File(PathBuf),
    Packed(Vec<u8>),
}

impl Contents {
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
        let options = ReadOptions {
            kinds: self.kinds,
            midi,
        };
        // All are listed first, so that what `work` writes is not found in its turn.
        let files: Vec<_> = self.paths.iter().flat_map(|path| find(path)).collect();
        batch::each(&files, |file| work(&Source::read(file, &options)?))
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
            Ok(path) if !path.is_dir() && is_chart(&path) => {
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

fn is_chart(path: &Path) -> bool {
    let open = || path.is_file().then(|| std::fs::File::open(path).ok())?;
    Format::recognize(&name_of(path), open).is_some()
}

impl Source {
    fn read(Found { path, root }: &Found, options: &ReadOptions) -> Result<Self> {
        let root = root.clone().map_err(Error::msg)?;
        let disk = Disk::around(&folder_of(path)?);
        let full = disk.path_of_file(path)?;
        let (folder, name) = split(&full);
        let library = root.as_ref().map(|root| disk.path_of(root)).transpose()?;
        let location = Location {
            folder: folder.into(),
            library: library.unwrap_or_default(),
        };
        let song = library::open(&disk, &location, name, options)?;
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

    /// Each cover, stem and sound that its charts name, once. A refusal begins with the name.
    pub fn attachments(&self) -> Result<Vec<(Attachment, &String, Result<Contents>)>> {
        let mut file = self.disk.open(&join(&self.location.folder, &self.name))?;
        let is_pack = !self.song.packed_attachments.is_empty();
        let mut pack = is_pack.then(|| Pack::open(&mut *file)).transpose()?;
        let mut seen = HashSet::new();
        let named = self.song.charts.iter().flat_map(|it| it.info.attachments());
        let mut find = |attachment: Attachment, name: &String| {
            ensure!(
                attachment.accepts(name),
                "\"{name}\" is not named as a {attachment} is"
            );
            match &mut pack {
                Some(pack) => Ok(Contents::Packed(
                    pack.unpack(name)
                        .map_err(|it| it.at(format!("\"{name}\"")))?,
                )),
                None => self.beside(name),
            }
        };
        let named = named.filter(|it| seen.insert(*it));
        Ok(named.map(|(it, name)| (it, name, find(it, name))).collect())
    }

    /// The audio that one of its charts names. A refusal begins with the name.
    pub fn audio(&self, name: &str) -> Result<Contents> {
        if self.song.packed_audio.contains(name) {
            let mut pack = self.disk.open(&join(&self.location.folder, &self.name))?;
            let bytes = unpack(&mut *pack, name);
            return Ok(Contents::Packed(
                bytes.map_err(|it| it.at(format!("\"{name}\"")))?,
            ));
        }
        self.beside(name)
    }

    fn beside(&self, name: &str) -> Result<Contents> {
        let path = self.location.resolve(&self.disk, name)?;
        let file = self.disk.on_disk(&path).filter(|file| file.is_file());
        (file.map(Contents::File)).ok_or_else(|| anyhow!("\"{name}\" is not in the chart's folder"))
    }
}
