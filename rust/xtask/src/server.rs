//! A `rhythm-server` on this machine, with the demo's boards.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

use crate::command::CommandExt;
use crate::workspace::cargo;
use crate::{Godot, Workspace};

/// A server that runs until it is dropped.
pub struct Server {
    process: Child,
    /// What a game is given to reach it.
    pub url: String,
}

impl Server {
    /// Builds the server, and writes the demo's boards in `folder`. Gives a command that serves
    /// them at `address`, and keeps its database there too. The project must have been prepared.
    pub fn command(
        workspace: &Workspace,
        godot: &Godot,
        folder: &Path,
        address: &str,
    ) -> Result<Command> {
        // As `cargo test` builds it: any other way compiles its dependencies a second time.
        cargo()
            .current_dir(workspace.root())
            .args(["test", "--no-run", "--test", "server"])
            .run()?;
        let boards = folder.join("boards");
        godot
            .command(&workspace.project())
            .args([
                "--headless",
                "--script",
                "res://scenes/online/write_boards.gd",
                "--",
            ])
            .arg(&boards)
            .capture()
            .context("cannot write the demo's boards")?;
        let mut command = Command::new(workspace.target().join("debug/rhythm-server"));
        command.current_dir(folder).arg("--boards").arg(boards);
        command.args(["--listen", address]);
        Ok(command)
    }

    /// Runs such a command, and waits until the server is ready.
    pub fn start(command: &mut Command) -> Result<Self> {
        let process = command.stdout(Stdio::piped()).spawn();
        let mut server = Self {
            process: process.context("cannot start the server")?,
            url: String::new(),
        };
        let said = server.process.stdout.take().map(BufReader::new);
        let line = said.and_then(|said| said.lines().next()?.ok());
        let url = line.as_deref().and_then(|line| line.rsplit(' ').next());
        server.url = url.context("the server did not start")?.into();
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
