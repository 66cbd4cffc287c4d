//! What is handed to others, in `dist/`: libraries, the addon's zip and exported games.

mod export;
mod library;
mod licences;
mod package;
mod platform;
mod zig;

pub use export::export;
pub use library::build_libraries;
pub use package::{package, write_zip};
pub use platform::Platform;

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

/// Where the libraries are, from a project's root.
const LIBRARY_FOLDER: &str = "addons/rhythm/bin";

/// The sources under `folder` of a Godot project, in order, by their paths from the project's root.
fn sources(project: &Path, folder: &str) -> Result<Vec<PathBuf>> {
    let is_built = |path: &Path| path.ends_with(".godot") || path.ends_with(LIBRARY_FOLDER);
    let walk = WalkDir::new(project.join(folder)).sort_by_file_name();
    let mut paths = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| !is_built(entry.path()))
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            paths.push(entry.path().strip_prefix(project)?.to_owned());
        }
    }
    Ok(paths)
}
