//! The addon's zip and the exported demo, made with the library that the other tests use.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use libtest_mimic::Completion;
use xtask::dist::{self, Platform};
use xtask::keep_within;

use crate::engine::Engine;
use crate::log;

const FRAMES: &[&str] = &["--headless", "--quit-after", "60"];

pub fn zip_plays_in_an_empty_project(engine: &Engine) -> Result<Completion> {
    let (workspace, godot) = (&engine.workspace, &engine.godot);
    let folder = tempfile::tempdir()?;
    let (zip, project) = (folder.path().join("addon.zip"), folder.path().join("game"));
    dist::write_zip(workspace, &[workspace.installed_library()?], &zip)?;
    zip::ZipArchive::new(File::open(zip)?)?.extract(&project)?;
    let notices = fs::read_to_string(project.join("addons/rhythm/THIRD_PARTY.txt"))?;
    ensure!(notices.contains("symphonia v") && notices.contains("godot-core v"));

    fs::write(project.join("project.godot"), "config_version=5\n")?;
    let import = &["--headless", "--import"];
    run_cleanly(godot.command(&project), import, folder.path())?;
    for scene in ["example/level", "scenes/calibration"] {
        let mut command = godot.command(&project);
        command.arg(format!("res://addons/rhythm/{scene}.tscn"));
        run_cleanly(command, FRAMES, folder.path())?;
    }
    Ok(Completion::Completed)
}

pub fn exported_demo_starts(engine: &Engine) -> Result<Completion> {
    let (workspace, godot) = (&engine.workspace, &engine.godot);
    if godot.linux_template().is_none() {
        return Ok(Completion::ignored_with(
            "this Godot did not come with Debian's export template",
        ));
    }
    let folder = tempfile::tempdir()?;
    let game = dist::export(workspace, godot, Platform::Linux, &[], folder.path())?;
    run_cleanly(Command::new(game), FRAMES, folder.path())?;
    Ok(Completion::Completed)
}

fn run_cleanly(mut command: Command, arguments: &[&str], home: &Path) -> Result<()> {
    let output = keep_within(&mut command, home).args(arguments).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let is_clean = !log::HEADINGS.iter().any(|heading| said.contains(heading));
    ensure!(
        output.status.success() && is_clean,
        "{command:?} ended with {}:\n{said}",
        output.status
    );
    Ok(())
}
