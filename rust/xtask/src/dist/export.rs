//! Exports a project with the demo's presets.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Platform;
use crate::command::CommandExt;
use crate::project::{self, LIBRARY_FOLDER};
use crate::{Godot, Workspace};

const PRESETS: &str = "export_presets.cfg";
const NO_TEMPLATE: &str = "custom_template/release=\"\"";

/// A game to be exported.
pub struct Export<'a> {
    /// What it runs on.
    pub platform: Platform,
    /// For Linux or Windows, a template to use instead of the installed one.
    pub template: Option<&'a Path>,
    /// Where it goes.
    pub folder: &'a Path,
}

/// Exports the demo with these libraries, and gives the game's file. The project must have been
/// prepared. It works on a copy, so that the checkout keeps its own libraries.
pub fn export_demo(
    workspace: &Workspace,
    godot: &Godot,
    libraries: &[PathBuf],
    export: &Export,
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
    godot.import(copy)?;
    export.run(workspace, godot, copy)
}

impl Export<'_> {
    /// Exports an imported project, over whose presets it writes, and gives the game's file.
    pub fn run(&self, workspace: &Workspace, godot: &Godot, project: &Path) -> Result<PathBuf> {
        let platform = self.platform;
        let debians = godot
            .linux_template()
            .filter(|_| platform == Platform::Linux);
        let template = self.template.or(debians.as_deref());
        let template = template.unwrap_or(Path::new("")).to_string_lossy();
        let presets = fs::read_to_string(workspace.project().join(PRESETS))?;
        let setting = format!("custom_template/release={template:?}");
        fs::write(
            project.join(PRESETS),
            presets.replace(NO_TEMPLATE, &setting),
        )?;

        fs::create_dir_all(self.folder)?;
        let game = self.folder.join(platform.game());
        // Android refuses an unsigned game, and only its debug key needs no setting up.
        let mode = match platform {
            Platform::Android => "--export-debug",
            _ => "--export-release",
        };
        let output = godot
            .command(project)
            .args(["--headless", mode, platform.name()])
            .arg(&game)
            .capture()
            .context(advice(platform))?;
        // Godot ends with success even after it has failed to pack a file.
        let log = String::from_utf8_lossy(&output.stderr);
        ensure!(!log.contains("ERROR:"), "the export logged errors:\n{log}");
        Ok(game)
    }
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
