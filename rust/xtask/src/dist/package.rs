//! The addon as one zip, to unpack into a project.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{library, licences};
use crate::Workspace;
use crate::project::{LIBRARY_FOLDER, sources};

const ADDON: &str = "addons/rhythm";

/// Zips the addon with the libraries in `dist/bin` that are up to date, and gives the file.
pub fn package(workspace: &Workspace, needs_all: bool) -> Result<PathBuf> {
    let libraries = library::up_to_date(workspace, needs_all)?;
    let path = workspace.root().join("dist/rhythm-addon.zip");
    write_zip(workspace, &libraries, &path)?;
    Ok(path)
}

/// Zips the addon with these libraries.
pub fn write_zip(workspace: &Workspace, libraries: &[PathBuf], path: &Path) -> Result<()> {
    let project = workspace.project();
    let mut zip = ZipWriter::new(File::create(path)?);
    let mut add = |name: String, bytes: &[u8]| -> Result<()> {
        zip.start_file(name.replace('\\', "/"), SimpleFileOptions::default())?;
        Ok(zip.write_all(bytes)?)
    };
    for source in sources(&project, ADDON)? {
        let bytes = fs::read(project.join(&source))?;
        add(source.display().to_string(), &bytes)?;
    }
    let mut names = Vec::new();
    for library in libraries {
        let name = library.file_name().unwrap_or_default().to_string_lossy();
        add(format!("{LIBRARY_FOLDER}/{name}"), &fs::read(library)?)?;
        names.push(name);
    }
    let extension = fs::read_to_string(project.join("rhythm.gdextension"))?;
    // Godot then says that a platform has no library, instead of failing to copy one.
    let is_kept = |line: &&str| {
        !line.contains(LIBRARY_FOLDER) || names.iter().any(|name| line.contains(name.as_ref()))
    };
    let extension: String = extension.split_inclusive('\n').filter(is_kept).collect();
    add(format!("{ADDON}/rhythm.gdextension"), extension.as_bytes())?;
    let licence = fs::read(workspace.root().join("LICENSE"))?;
    add(format!("{ADDON}/LICENSE.txt"), &licence)?;
    let notices = licences::notices(workspace)?;
    add(format!("{ADDON}/THIRD_PARTY.txt"), notices.as_bytes())?;
    zip.finish()?;
    Ok(())
}
