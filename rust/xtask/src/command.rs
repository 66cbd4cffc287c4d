//! Running other programs, with errors that name them.

use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) trait CommandExt {
    /// Runs to success, letting the user watch.
    fn run(&mut self) -> Result<()>;

    /// Runs to success, with what it prints as our own output.
    fn show(&mut self) -> Result<()>;

    /// Runs to success in silence. A failure carries what the program said.
    fn capture(&mut self) -> Result<Output>;

    /// As [`capture`](Self::capture), keeping the standard output alone.
    fn read(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.capture()?.stdout).into_owned())
    }
}

impl CommandExt for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(std::io::stderr()).stderr(Stdio::inherit());
        self.capture().map(drop)
    }

    fn show(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).stderr(Stdio::inherit());
        self.capture().map(drop)
    }

    fn capture(&mut self) -> Result<Output> {
        let program = self.get_program().to_string_lossy().into_owned();
        let output = self
            .output()
            .with_context(|| format!("cannot start {program}"))?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{}",
            format!("{program} failed ({})\n{said}", output.status).trim_end()
        );
        Ok(output)
    }
}
