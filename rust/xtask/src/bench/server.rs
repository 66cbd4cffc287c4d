//! The benchmark of the server, which lives in that crate to be near its insides.

use anyhow::Result;

use crate::Workspace;
use crate::command::CommandExt;
use crate::workspace::cargo;

pub fn run(workspace: &Workspace) -> Result<()> {
    cargo()
        .current_dir(workspace.root())
        .args(["bench", "-p", "rhythm-server", "--bench", "load"])
        .show()
}
