//! Any chart file as resources: what the importer, `load()` and `RhythmChartFile` share.

use std::collections::HashMap;

use godot::classes::{DirAccess, ResourceLoader};
use godot::global::push_warning;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::MAX_LANES;
use rhythm_core::format::{Format, MidiOptions, Song};

use super::{RhythmChart, location};
use crate::files;

/// Reads a file, and gives each chart the name that its audio really has. A refusal names the path.
pub fn read(path: &GString, midi: &MidiOptions) -> Result<Song, Invalid> {
    let file = path.get_file().to_string();
    let format = Format::of(&file).map_err(|error| error.at(path))?;
    let bytes = files::read_packed(path, format.max_bytes())?;
    let mut song = format
        .read(bytes.as_slice(), midi)
        .map_err(|error| error.at(path))?;
    if !matches!(format, Format::Rchart | Format::Osz) {
        let folder = location::folder_of(path);
        let list = |subfolder: &str| names_in(&location::join(&folder, subfolder));
        let mut found = HashMap::new();
        for audio in song.charts.iter_mut().map(|chart| &mut chart.info.audio) {
            let find = |name: &String| format.find_audio(name, &file, list).unwrap_or(name.clone());
            *audio = found.entry(audio.clone()).or_insert_with_key(find).clone();
        }
    }
    Ok(song)
}

/// The charts of the file at `path`.
pub fn to_resources(song: Song, path: &GString) -> Vec<Gd<RhythmChart>> {
    let pack = |(name, bytes): (String, Vec<u8>)| (name, super::audio::pack(bytes.into()));
    let sounds: HashMap<String, Gd<Resource>> = song.packed_audio.into_iter().map(pack).collect();
    let to_resource = |chart: rhythm_core::chart::Chart| {
        let sound = sounds.get(&chart.info.audio).cloned();
        let mut resource = RhythmChart::from_core(chart);
        resource.bind_mut().origin = location::folder_of(path);
        resource.bind_mut().packed_audio = sound;
        resource
    };
    song.charts.into_iter().map(to_resource).collect()
}

pub fn log_warnings(song: &Song, path: &GString) {
    for warning in &song.warnings {
        push_warning(&[format!("{path}: {warning}").to_variant()]);
    }
}

/// MIDI options as a script or the Import dock gives them, where 0 or "" leaves the choice open.
pub fn midi_options(track: i64, lanes: i64, pitches: &GString) -> Result<MidiOptions, Invalid> {
    let chosen = |name, value, most| {
        let value = Invalid::unless_within(name, value, 0..=most)?;
        Ok::<_, Invalid>((value > 0).then_some(value as usize))
    };
    Ok(MidiOptions {
        track: chosen("track", track, u16::MAX.into())?,
        lanes: chosen("lanes", lanes, MAX_LANES as i64)?,
        pitches: pitches.to_string().parse()?,
    })
}

/// The files and folders in a folder, sorted. A folder's name is as a file's.
pub fn names_in(folder: &str) -> Vec<String> {
    let Some(access) = DirAccess::open(folder) else {
        return Vec::new();
    };
    let mut lists = vec![access.get_files(), access.get_directories()];
    // An export has only the imported form of a file, under another name.
    if location::is_in_project(folder) {
        lists.push(ResourceLoader::singleton().list_directory(folder));
    }
    let names = lists.iter().flat_map(PackedStringArray::as_slice);
    let mut names: Vec<String> = names
        .map(|it| it.to_string().trim_end_matches('/').into())
        .collect();
    names.sort();
    names.dedup();
    names
}
