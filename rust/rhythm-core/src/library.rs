//! Chart files in their folders: finding them, and finding the audio that they mean.

mod audio;
mod location;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use crate::Invalid;
use crate::files::names::split_extension;
use crate::files::{self, Files, Listing};
use crate::format::{AudioSearch, Format, ReadOptions, Song, find_attachments};

pub use location::Location;

/// How many levels of folders are searched: enough for a pack of packs.
const MAX_DEPTH: usize = 6;

/// Reads the chart file `name`, and gives each chart the names that its files really have.
pub fn open(
    files: &dyn Files,
    location: &Location,
    name: &str,
    options: &ReadOptions,
) -> Result<Song, Invalid> {
    let format = Format::of(name)?;
    let mut file = files.open(&files::join(&location.folder, name))?;
    let search = audio::Search {
        files,
        location,
        format,
        chart_file: name,
    };
    let mut song = format.read_in(&search, name, &mut *file, options)?;
    if !matches!(
        format.audio_search(),
        AudioSearch::Exact | AudioSearch::InPack
    ) {
        let (mut found, mut warnings) = (HashMap::new(), Vec::new());
        for audio in song.charts.iter_mut().map(|chart| &mut chart.info.audio) {
            let find = |stated: &String| search.find(stated, &mut warnings);
            *audio = found.entry(audio.clone()).or_insert_with_key(find).clone();
        }
        // These matter most to a player, who may be shown only the first.
        song.warnings.splice(..0, warnings);
        let in_reach = |name: &str| location.resolve(files, name).is_ok().then(|| name.into());
        let find = |name: &str| in_reach(&search.spelled_loosely(name)?);
        (song.warnings).extend(find_attachments(&mut song.charts, find, in_reach));
    }
    Ok(song)
}

/// The paths of the chart files in `folder` and up to six levels under it, sorted. One that a file
/// in a newer format replaces is passed over.
pub fn find(files: &dyn Files, folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    find_into(&mut paths, &mut HashSet::new(), files, folder, 0);
    paths
}

fn find_into(
    paths: &mut Vec<String>,
    visited: &mut HashSet<PathBuf>,
    files: &dyn Files,
    folder: &str,
    depth: usize,
) {
    // Links can lead to one folder in many ways, and in a circle.
    if depth > MAX_DEPTH || (files.real_path(folder)).is_some_and(|real| !visited.insert(real)) {
        return;
    }
    let listing = Listing::new(files.entries(folder));
    for entry in &listing.entries {
        let path = files::join(folder, &entry.name);
        if entry.is_folder {
            find_into(paths, visited, files, &path, depth + 1);
        } else if let Some(format) = Format::recognize(&entry.name, || files.open(&path).ok()) {
            let (stem, _) = split_extension(&entry.name);
            let newer = |newer: Format| listing.find(&format!("{stem}.{}", newer.extension()));
            if format.replaced_by().and_then(newer).is_none() {
                paths.push(path);
            }
        }
    }
}
