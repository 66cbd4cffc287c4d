//! The addon's zip and the exported demo, made with the library that the other tests use.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use libtest_mimic::Completion;
use xtask::dist::{self, Platform};
use xtask::{Godot, Workspace};

use crate::engine::{Engine, USER_FOLDERS};
use crate::log;

const FRAMES: [&str; 3] = ["--headless", "--quit-after", "60"];

pub fn zip_plays_in_an_empty_project(_: &Engine) -> Result<Completion> {
    let (workspace, godot) = (Workspace::locate()?, Godot::find_or_install()?);
    let folder = tempfile::tempdir()?;
    let (zip, project) = (folder.path().join("addon.zip"), folder.path().join("game"));
    dist::write_zip(&workspace, &[workspace.installed_library()?], &zip)?;
    zip::ZipArchive::new(File::open(zip)?)?.extract(&project)?;
    let notices = fs::read_to_string(project.join("addons/rhythm/THIRD_PARTY.txt"))?;
    ensure!(notices.contains("symphonia v") && notices.contains("godot-core v"));

    fs::write(project.join("project.godot"), "config_version=5\n")?;
    // As the editor does before it imports. Without it, Godot aborts as a first import ends.
    fs::create_dir(project.join(".godot"))?;
    let extension = "res://addons/rhythm/rhythm.gdextension\n";
    fs::write(project.join(".godot/extension_list.cfg"), extension)?;
    let import = ["--headless", "--import"];
    run_cleanly(godot.command(&project), import, folder.path())?;
    for scene in ["example/level", "scenes/calibration"] {
        let mut command = godot.command(&project);
        command.arg(format!("res://addons/rhythm/{scene}.tscn"));
        run_cleanly(command, FRAMES, folder.path())?;
    }
    Ok(Completion::Completed)
}

pub fn exported_demo_starts(_: &Engine) -> Result<Completion> {
    let (workspace, godot) = (Workspace::locate()?, Godot::find_or_install()?);
    if godot.linux_template().is_none() {
        return Ok(Completion::ignored_with(
            "this Godot did not come with Debian's export template",
        ));
    }
    let folder = tempfile::tempdir()?;
    let game = dist::export(&workspace, &godot, Platform::Linux, &[], folder.path())?;
    run_cleanly(Command::new(game), FRAMES, folder.path())?;
    Ok(Completion::Completed)
}

fn run_cleanly(
    mut command: Command,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    home: &Path,
) -> Result<()> {
    let output = command
        .args(arguments)
        .env("GODOT_SILENCE_ROOT_WARNING", "1")
        .envs(USER_FOLDERS.map(|name| (name, home)))
        .output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let is_clean = !log::HEADINGS.iter().any(|heading| said.contains(heading));
    ensure!(
        output.status.success() && is_clean,
        "{command:?} ended with {}:\n{said}",
        output.status
    );
    Ok(())
}
