//! The benchmarks of the clock.

use std::process::Command;

use anyhow::{Context, Result};

use super::shared;
use crate::command::CommandExt;
use crate::workspace::cargo;
use crate::{Godot, Workspace};

pub fn recorded(workspace: &Workspace, godot: &Godot) -> Result<()> {
    Command::new(shared(workspace, "tools/clock-bench/clock-bench")?)
        .arg(godot.path())
        .arg(workspace.project())
        .show()
}

pub fn simulated_hour(workspace: &Workspace) -> Result<()> {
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
