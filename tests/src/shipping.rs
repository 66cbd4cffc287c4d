//! The addon's zip and exported games, made with the libraries that the other tests use.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use libtest_mimic::Completion;
use xtask::dist::{self, Export, Platform, Trial};
use xtask::keep_within;

use crate::engine::Engine;
use crate::log;

const FRAMES: &[&str] = &["--headless", "--quit-after", "60"];
const NO_TEMPLATE: &str = "this Godot did not come with Debian's export template";

pub fn zip_plays_in_an_empty_project(engine: &Engine) -> Result<Completion> {
    let (workspace, godot) = (&engine.workspace, &engine.godot);
    if engine.wine.is_some() {
        return Ok(Completion::ignored_with(
            "the Godot under wine has no editor",
        ));
    }
    let folder = tempfile::tempdir()?;
    let (zip, project) = (folder.path().join("addon.zip"), folder.path().join("game"));
    dist::write_zip(workspace, &libraries(engine)?, &zip)?;
    zip::ZipArchive::new(fs::File::open(zip)?)?.extract(&project)?;
    let notices = fs::read_to_string(project.join("addons/rhythm/THIRD_PARTY.txt"))?;
    ensure!(notices.contains("symphonia v") && notices.contains("godot-core v"));

    fs::write(project.join("project.godot"), "config_version=5\n")?;
    let import = &["--headless", "--import"];
    run_cleanly(godot.command(&project), import, folder.path())?;
    for scene in ["example/level", "example/duel/duel", "scenes/calibration"] {
        let mut command = godot.command(&project);
        command.arg(format!("res://addons/rhythm/{scene}.tscn"));
        run_cleanly(command, FRAMES, folder.path())?;
    }
    Ok(Completion::Completed)
}

pub fn exported_demo_starts(engine: &Engine) -> Result<Completion> {
    let folder = tempfile::tempdir()?;
    let Some(export) = export_into(engine, folder.path()) else {
        return Ok(Completion::ignored_with(NO_TEMPLATE));
    };
    let game = dist::export_demo(
        &engine.workspace,
        &engine.godot,
        &libraries(engine)?,
        &export,
    )?;
    run_cleanly(start(engine, &game), FRAMES, folder.path())?;
    Ok(Completion::Completed)
}

pub fn exported_level_plays(engine: &Engine) -> Result<Completion> {
    let (workspace, godot) = (&engine.workspace, &engine.godot);
    let folder = tempfile::tempdir()?;
    let Some(export) = export_into(engine, folder.path()) else {
        return Ok(Completion::ignored_with(NO_TEMPLATE));
    };
    let trial = Trial::new(workspace, godot, &libraries(engine)?)?;
    let game = export.run(workspace, godot, &trial.project())?;
    trial.play(&mut start(engine, &game))?;
    Ok(Completion::Completed)
}

fn libraries(engine: &Engine) -> Result<Vec<PathBuf>> {
    let mut libraries = vec![engine.workspace.installed_library()?];
    if engine.wine.is_some() {
        libraries.extend(dist::gathered(&engine.workspace, Platform::Windows)?);
    }
    Ok(libraries)
}

fn export_into<'a>(engine: &'a Engine, folder: &'a Path) -> Option<Export<'a>> {
    let (platform, template) = match &engine.wine {
        Some(wine) => (Platform::Windows, Some(wine.godot.as_path())),
        None => (engine.godot.linux_template()).map(|_| (Platform::Linux, None))?,
    };
    Some(Export {
        platform,
        template,
        folder,
    })
}

fn start(engine: &Engine, game: &Path) -> Command {
    match &engine.wine {
        Some(wine) => wine.command(game),
        None => Command::new(game),
    }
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
