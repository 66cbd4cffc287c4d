//! Naming and writing the files that commands make.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, ensure};
use rhythm_core::storage::write_atomically;

/// The paths that a run has given out.
#[derive(Default)]
pub struct Taken(HashSet<String>);

impl Taken {
    /// Whether `path` was still free. Many file systems hold names that differ in case to be one.
    pub fn claim(&mut self, path: &Path) -> bool {
        self.0.insert(path.to_string_lossy().to_lowercase())
    }
}

pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into()
}

pub fn stem_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

pub fn folder_of(file: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(file)?.with_file_name(""))
}

/// The root of the Godot project that `folder` is in.
pub fn project_of(folder: &Path) -> Option<&Path> {
    let mut ancestors = folder.ancestors();
    ancestors.find(|it| it.join("project.godot").is_file())
}

/// Whether a path to write to means a folder. If it does not, it must end in `extension`.
pub fn means_folder(path: &Path, extension: &str) -> Result<bool> {
    let name = path.to_string_lossy();
    let is_folder = path.is_dir() || path.extension().is_none() || name.ends_with(is_separator);
    ensure!(
        is_folder || has_extension(path, extension),
        "{name} is neither a folder nor a name that ends in .{extension}"
    );
    Ok(is_folder)
}

pub fn check_replaceable(path: &Path, force: bool) -> Result<()> {
    ensure!(
        force || !path.exists(),
        "{} already exists; --force replaces it",
        path.display()
    );
    Ok(())
}

/// The first of `stem`, `stem-2` and so on that will do.
pub fn first_name(
    folder: &Path,
    stem: &str,
    extension: &str,
    mut will_do: impl FnMut(&Path) -> bool,
) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if will_do(&path) {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

pub fn is_free_for(path: &Path, bytes: &[u8]) -> bool {
    !path.exists() || fs::read(path).is_ok_and(|present| present == bytes)
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}

/// Writes a file whole or not at all, and prints its path.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    // The files matter more than the list of them, which a closed pipe would end.
    let _ = writeln!(io::stdout(), "{}", path.display());
    Ok(())
}
