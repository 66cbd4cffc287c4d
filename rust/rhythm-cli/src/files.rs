//! Naming and writing the files that commands make.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, ensure};
use rhythm_core::files::Disk;
use rhythm_core::files::names::fold;
use rhythm_core::library::Location;
use rhythm_core::storage::write_atomically;

use crate::terminal::printable;

/// The paths that a run has given out.
#[derive(Default)]
pub struct Taken(HashSet<String>);

impl Taken {
    /// Whether `path` was still free. Many file systems hold names that differ in case to be one.
    pub fn claim(&mut self, path: &Path) -> bool {
        self.0.insert(fold(&path.to_string_lossy()))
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

/// The files as a game would see them from `folder`, and the place of a chart that is saved there.
pub fn location_of(folder: &Path) -> Result<(Disk, Location)> {
    let disk = Disk::around(folder);
    let location = Location::new(disk.path_of(folder)?);
    Ok((disk, location))
}

/// Copies a sound into `folder`, unless it is there already, and gives its name there. No other file
/// is ever replaced.
pub fn copy_into(folder: &Path, name: &str, bytes: &[u8]) -> Result<String> {
    let (disk, location) = location_of(&Path::new(".").join(folder))?;
    let (name, is_there) = location.name_for_copy(&disk, name, '-', bytes, |_| true);
    if !is_there {
        write(&folder.join(&name), bytes)?;
    }
    Ok(name)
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
    let _ = writeln!(io::stdout(), "{}", printable(path.display()));
    Ok(())
}
