//! The benchmarks that are scripts in `benches/`. None of them sees the user's own settings.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::command::CommandExt;
use crate::{Godot, Workspace, keep_within};

pub fn headless(workspace: &Workspace, godot: &Godot, name: &str) -> Result<()> {
    let home = tempfile::tempdir()?;
    keep_within(&mut godot.command(&workspace.project()), home.path())
        .args(["--headless", "--no-header", "--script"])
        .arg(script(workspace, name))
        .show()
}

pub fn in_a_window(workspace: &Workspace, godot: &Godot, name: &str) -> Result<()> {
    let home = tempfile::tempdir()?;
    keep_within(&mut Command::new("xvfb-run"), home.path())
        .args(["--auto-servernum", "--server-args=-screen 0 1280x720x24"])
        .arg(godot.path())
        .args(["--no-header", "--audio-driver", "Dummy"])
        // The software renderer would spend a large window's frame on clearing it.
        .args(["--resolution", "160x90"])
        .arg("--path")
        .arg(workspace.project())
        .arg("--script")
        .arg(script(workspace, name))
        .show()
}

pub fn in_the_editor(workspace: &Workspace, godot: &Godot, name: &str) -> Result<()> {
    let home = tempfile::tempdir()?;
    let project = home.path().join("project");
    workspace.make_scratch_project(&project, &script(workspace, name))?;
    keep_within(&mut godot.command(&project), home.path())
        .args(["--headless", "--no-header", "--editor"])
        .show()
}

fn script(workspace: &Workspace, name: &str) -> PathBuf {
    workspace.root().join("benches").join(name)
}
