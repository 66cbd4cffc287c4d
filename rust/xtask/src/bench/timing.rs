//! The benchmarks of the clock, of input and of the nodes' cost.

use std::process::Command;

use anyhow::{Context, Result};

use super::shared;
use crate::command::CommandExt;
use crate::workspace::cargo;
use crate::{Godot, Workspace};

pub fn clock(workspace: &Workspace, godot: &Godot) -> Result<()> {
    Command::new(shared(workspace, "tools/clock-bench/clock-bench")?)
        .arg(godot.path())
        .arg(workspace.project())
        .show()
}

pub fn input(workspace: &Workspace, godot: &Godot) -> Result<()> {
    in_a_window(workspace, godot, "input.gd")
}

pub fn cost(workspace: &Workspace, godot: &Godot) -> Result<()> {
    ["cost.gd", "endless.gd"].iter().try_for_each(|script| {
        godot
            .command(&workspace.project())
            .args(["--headless", "--no-header", "--script"])
            .arg(workspace.root().join("benches").join(script))
            .show()
    })
}

pub fn soak(workspace: &Workspace, godot: &Godot) -> Result<()> {
    // Random play must not reach the player's own settings and profile.
    let home = tempfile::tempdir()?;
    godot
        .command(&workspace.project())
        .args(["--headless", "--no-header", "--script"])
        .arg(workspace.root().join("benches/soak.gd"))
        .args(["--", "30"])
        .envs(["XDG_DATA_HOME", "HOME", "APPDATA"].map(|name| (name, home.path())))
        .show()
}

pub fn hour(workspace: &Workspace) -> Result<()> {
    let output = cargo()
        .current_dir(workspace.root())
        .args(["test", "-p", "rhythm-core", "--test", "core", "--"])
        .args(["--nocapture", "an_hour_ends_within"])
        .read()?;
    let (_, figures) = output
        .split_once("After an hour")
        .context("the test printed no figures")?;
    println!("After an hour{}", figures.lines().next().unwrap_or(""));
    Ok(())
}

/// Runs a script of `benches/` on a display of its own.
pub(super) fn in_a_window(workspace: &Workspace, godot: &Godot, script: &str) -> Result<()> {
    Command::new("xvfb-run")
        .args(["--auto-servernum", "--server-args=-screen 0 1280x720x24"])
        .arg(godot.path())
        .args(["--no-header", "--audio-driver", "Dummy"])
        // The software renderer would spend a large window's frame on clearing it.
        .args(["--resolution", "160x90"])
        .arg("--path")
        .arg(workspace.project())
        .arg("--script")
        .arg(workspace.root().join("benches").join(script))
        .env("GODOT_SILENCE_ROOT_WARNING", "1")
        .show()
}
