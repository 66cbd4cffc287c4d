//! The files of a Godot project, each by its path from the project's root.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// Where the extension's libraries are.
pub(crate) const LIBRARY_FOLDER: &str = "addons/rhythm/bin";

/// The files at or under `path`, in order.
pub(crate) fn files(project: &Path, path: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(project.join(path)).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(project)?.to_owned());
        }
    }
    Ok(files)
}

/// As [`files`], without what is built or imported.
pub(crate) fn sources(project: &Path, path: &str) -> Result<Vec<PathBuf>> {
    let mut files = files(project, path)?;
    files.retain(|file| !file.starts_with(".godot") && !file.starts_with(LIBRARY_FOLDER));
    Ok(files)
}

/// Copies files to the same places in another project.
pub(crate) fn copy(project: &Path, files: &[PathBuf], other: &Path) -> Result<()> {
    files.iter().try_for_each(|file| {
        let copy = other.join(file);
        fs::create_dir_all(copy.with_file_name(""))
            .and_then(|()| fs::copy(project.join(file), copy).map(drop))
            .with_context(|| format!("cannot copy {}", file.display()))
    })
}
