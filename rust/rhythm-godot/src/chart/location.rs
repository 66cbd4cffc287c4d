//! Godot's paths and files, as the core's search for charts and audio needs them.

use std::io::BufReader;
use std::path::PathBuf;

use godot::classes::{DirAccess, ProjectSettings, ResourceLoader, ResourceUid};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::files::{Disk, Entry, Files, Reader, is_in_project};

/// Every file that the game can see.
pub struct GameFiles;

impl GameFiles {
    /// The system's path for a file outside the project. The engine alone sees any other.
    fn outside(path: &str) -> Option<String> {
        Self::globalize(path).filter(|_| !is_in_project(path))
    }

    fn globalize(path: &str) -> Option<String> {
        let full = ProjectSettings::singleton().globalize_path(path);
        Some(full.to_string()).filter(|full| std::path::Path::new(full).is_absolute())
    }
}

impl Files for GameFiles {
    fn open(&self, path: &str) -> Result<Box<dyn Reader + Send>, Invalid> {
        if let Some(path) = Self::outside(path) {
            return Disk::default().open(&path);
        }
        Ok(Box::new(BufReader::new(crate::files::reader(path)?)))
    }

    fn entries(&self, folder: &str) -> Vec<Entry> {
        if let Some(folder) = Self::outside(folder) {
            return Disk::default().entries(&folder);
        }
        let Some(access) = DirAccess::open(folder) else {
            return Vec::new();
        };
        // An export has only the imported form of a file, under another name.
        let imported = ResourceLoader::singleton().list_directory(folder);
        let lists = [
            (access.get_directories(), true),
            (access.get_files(), false),
            (imported, false),
        ];
        let entries = lists.iter().flat_map(|&(ref names, is_folder)| {
            let names = names.as_slice().iter().map(GString::to_string);
            names.map(move |name| Entry { name, is_folder })
        });
        entries.filter(|entry| !entry.name.ends_with('/')).collect()
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Disk::default().on_disk(&Self::globalize(path)?)
    }
}

/// The inspector's file picker gives a `uid://`, which means nothing outside this project.
pub fn without_uid(path: &GString) -> String {
    let uids = ResourceUid::singleton();
    let id = uids.text_to_id(path);
    if uids.has_id(id) {
        return uids.get_id_path(id).to_string();
    }
    path.to_string()
}

/// A path in its plainest form, as `res://` if it is in the project.
pub fn localize(path: &GString) -> String {
    if path.is_empty() {
        return String::new();
    }
    let local = ProjectSettings::singleton().localize_path(path);
    local.to_string()
}

/// The folder that a file is in. No path has no folder.
pub fn folder_of(path: &GString) -> String {
    rhythm_core::files::split(&localize(path)).0.into()
}
