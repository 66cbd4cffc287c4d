//! Exports the demo from a copy of the project, so that the checkout keeps its own libraries.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Platform;
use crate::command::CommandExt;
use crate::project::{self, LIBRARY_FOLDER};
use crate::{Godot, Workspace};

const PRESETS: &str = "export_presets.cfg";
/// The first is the Linux preset's.
const NO_TEMPLATE: &str = "custom_template/release=\"\"";

/// Exports the demo with these libraries into `folder`, and gives the game's file. The project
/// must have been prepared.
pub fn export(
    workspace: &Workspace,
    godot: &Godot,
    platform: Platform,
    libraries: &[PathBuf],
    folder: &Path,
) -> Result<PathBuf> {
    let (demo, copy) = (workspace.project(), tempfile::tempdir()?);
    let copy = copy.path();
    project::copy(&demo, &project::sources(&demo, "")?, copy)?;
    fs::create_dir(copy.join(LIBRARY_FOLDER))?;
    // The editor needs this machine's library, whatever the game is for.
    for library in [workspace.installed_library()?].iter().chain(libraries) {
        let name = library.file_name().unwrap_or_default();
        fs::copy(library, copy.join(LIBRARY_FOLDER).join(name))?;
    }
    if let Some(template) = godot.linux_template() {
        let setting = format!("custom_template/release={:?}", template.to_string_lossy());
        let presets = fs::read_to_string(copy.join(PRESETS))?;
        fs::write(
            copy.join(PRESETS),
            presets.replacen(NO_TEMPLATE, &setting, 1),
        )?;
    }
    godot.import(copy)?;

    fs::create_dir_all(folder)?;
    let game = folder.join(platform.game());
    // Android refuses an unsigned game, and only its debug key needs no setting up.
    let mode = match platform {
        Platform::Android => "--export-debug",
        _ => "--export-release",
    };
    let output = godot
        .command(copy)
        .args(["--headless", mode, platform.name()])
        .arg(&game)
        .capture()
        .context(advice(platform))?;
    // Godot ends with success even after it has failed to pack a file.
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(!log.contains("ERROR:"), "the export logged errors:\n{log}");
    Ok(game)
}

fn advice(platform: Platform) -> &'static str {
    match platform {
        Platform::Android => {
            "cannot export. In the Godot editor, install Editor > Manage Export Templates, and set \
             the paths of the Java and Android SDKs in Editor Settings > Export > Android"
        }
        _ => "cannot export. In the Godot editor, install Editor > Manage Export Templates",
    }
}
