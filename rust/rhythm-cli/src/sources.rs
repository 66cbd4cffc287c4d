//! The chart files that a command was given, and their audio.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use rhythm_core::format::{Format, MidiOptions, PitchMap, Song, is_audio};
use walkdir::WalkDir;

#[derive(clap::Args)]
pub struct Sources {
    /// Charts (.rchart, .osu, .osz, .sm, .ssc, .mid), or folders to search for them
    #[arg(required = true)]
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
    /// Does `work` on each file. A failure is reported and the rest go on, but the whole then fails.
    pub fn each(&self, mut work: impl FnMut(&Source) -> Result<()>) -> Result<()> {
        let midi = MidiOptions {
            track: self.track,
            lanes: self.lanes,
            pitches: self.pitches.clone().unwrap_or_default(),
        };
        // All are listed first, so that what `work` writes is not found in its turn.
        let files: Vec<_> = self.paths.iter().flat_map(|path| find(path)).collect();
        let (count, mut failures) = (files.len(), 0);
        for (path, subfolder) in files {
            let outcome =
                subfolder.and_then(|subfolder| work(&Source::read(&path, subfolder, &midi)?));
            match outcome.map_err(|error| error.context(path.display().to_string())) {
                Err(error) if count == 1 || is_broken_pipe(&error) => return Err(error),
                Err(error) => {
                    eprintln!("error: {error:#}");
                    failures += 1;
                }
                Ok(()) => {}
            }
        }
        ensure!(failures == 0, "{failures} of {count} files failed");
        Ok(())
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io = error.downcast_ref::<std::io::Error>();
    io.is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
}

/// Each file at or under `root`, with its subfolder or the reason why it is out of reach.
fn find(root: &Path) -> Vec<(PathBuf, Result<PathBuf>)> {
    if !root.is_dir() {
        return vec![(root.into(), Ok(PathBuf::new()))];
    }
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let is_shown = |it: &walkdir::DirEntry| it.depth() == 0 || !name_of(it.path()).starts_with('.');
    let mut found = Vec::new();
    for entry in walk.filter_entry(is_shown) {
        match entry.map(walkdir::DirEntry::into_path) {
            Ok(path) if !path.is_dir() && Format::of(&name_of(&path)).is_ok() => {
                let subfolder = path.parent().and_then(|it| it.strip_prefix(root).ok());
                let subfolder = subfolder.map(PathBuf::from).unwrap_or_default();
                found.push((path, Ok(subfolder)));
            }
            Ok(_) => {}
            Err(error) => found.push((error.path().unwrap_or(root).into(), Err(error.into()))),
        }
    }
    if found.is_empty() {
        found.push((root.into(), Err(anyhow::anyhow!("the folder has no chart"))));
    }
    found
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

impl Source {
    fn read(path: &Path, subfolder: PathBuf, midi: &MidiOptions) -> Result<Self> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            bail!("this is not an ordinary file");
        }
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
        let found = if self.format == Format::Osz {
            self.song.packed_audio.get(name).map(|it| Audio::Packed(it))
        } else {
            let file = self
                .audio_beside(name)
                .or_else(|| self.audio_in_project(name));
            file.filter(|path| path.is_file()).map(Audio::File)
        };
        found.unwrap_or(if name.is_empty() {
            Audio::Unnamed
        } else {
            Audio::Missing
        })
    }

    fn audio_beside(&self, name: &str) -> Option<PathBuf> {
        let folder = std::path::absolute(&self.path).ok()?.parent()?.to_owned();
        let list = |subfolder: &str| {
            let entries = fs::read_dir(folder.join(subfolder)).into_iter().flatten();
            entries.flatten().map(|it| name_of(&it.path())).collect()
        };
        let found = self.format.find_audio(name, &name_of(&self.path), list)?;
        Some(folder.join(found))
    }

    /// An `.rchart` in a Godot project may name any audio of that project.
    fn audio_in_project(&self, name: &str) -> Option<PathBuf> {
        if self.format != Format::Rchart || !is_audio(name) {
            return None;
        }
        let chart = self.path.canonicalize().ok()?;
        let project = chart
            .ancestors()
            .find(|it| it.join("project.godot").is_file())?;
        let audio = match name.strip_prefix("res://") {
            Some(within) => project.join(within),
            None => chart.parent()?.join(name),
        };
        audio
            .canonicalize()
            .ok()
            .filter(|it| it.starts_with(project))
    }
}

pub fn warn(path: &Path, warning: &str) {
    eprintln!("warning: {}: {warning}", path.display());
}
