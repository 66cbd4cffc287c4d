//! The benchmark of the chart editor, in the real editor.

use anyhow::Result;

use crate::command::CommandExt;
use crate::{Godot, Workspace};

pub fn run(workspace: &Workspace, godot: &Godot) -> Result<()> {
    let home = tempfile::tempdir()?;
    let project = home.path().join("project");
    workspace.make_scratch_project(&project, &workspace.root().join("benches/editor.gd"))?;
    let folders = ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"];
    godot
        .command(&project)
        .args(["--headless", "--no-header", "--editor"])
        .envs(folders.map(|name| (name, home.path())))
        .show()
}
