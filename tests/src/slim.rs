//! Builds of Godot that lack something, made by hiding it from the extension.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use libtest_mimic::Completion;
use xtask::dist::Trial;

use crate::engine::Engine;

/// What a level plays without.
const SPARE: &str = "Node3D OpenXRInterface AudioStreamMP3 get_camera_3d";
/// What it does not, each with our only complaint.
const NEEDED: [(&str, &str); 3] = [
    ("AudioStreamSynchronized", "lacks AudioStreamSynchronized"),
    ("get_godot_version", "deprecated=no"),
    ("set_sync_stream", "needs a method"),
];

pub fn run(engine: &Engine) -> Result<Completion> {
    if engine.wine.is_some() || !cfg!(target_os = "linux") {
        return Ok(Completion::ignored_with("it is for Linux"));
    }
    let (workspace, library) = (&engine.workspace, engine.workspace.installed_library()?);
    let trial = Trial::new(workspace, &engine.godot, std::slice::from_ref(&library))?;
    let unpacked = library.strip_prefix(workspace.project())?;
    let screen = trial.project().join(unpacked);
    fs::remove_file(&screen)?;
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-o"]);
    let source = workspace.root().join("tests/slim/screen.rs");
    ensure!(rustc.arg(screen).arg(source).status()?.success());

    let play_without = |names: &str| {
        let mut godot = engine.godot.command(&trial.project());
        godot.env("SCREENED_LIBRARY", &library);
        trial.play(godot.env("SCREENED_NAMES", names))
    };
    play_without(SPARE)?;
    for (name, complaint) in NEEDED {
        let log = format!("{:#?}", play_without(name).map_err(|it| format!("{it:#}")));
        ensure!(
            log.matches("ERROR: Rhythm").count() == 1
                && log.contains(complaint)
                && !log.contains("panic"),
            "without {name}: {log}"
        );
    }
    Ok(Completion::Completed)
}
