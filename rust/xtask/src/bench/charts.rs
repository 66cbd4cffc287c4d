//! The benchmark of reading other programs' charts. It times the whole `rhythm notes` command, with
//! its start and its printing, where the peer's start is left out.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use super::long_charts::LONG_CHARTS;
use super::shared;
use crate::Workspace;
use crate::command::CommandExt;

/// simfile's own dependency needs a module that later versions of setuptools lack.
const PEER: [&str; 2] = ["simfile==2.1.1", "setuptools<80"];
const NOTES: [usize; 2] = [50_000, 500_000];

pub fn run(workspace: &Workspace) -> Result<()> {
    let rhythm = workspace.target().join("release/rhythm");
    let folder = tempfile::tempdir()?;
    println!(
        "Format  {:>7} notes  {:>7} notes  Ratio",
        NOTES[0], NOTES[1]
    );
    for (extension, make) in LONG_CHARTS {
        let time = |notes| {
            let path = folder.path().join(format!("long.{extension}"));
            fs::write(&path, make(notes))?;
            quickest(&rhythm, &path)
        };
        let (few, many) = (time(NOTES[0])? * 1e3, time(NOTES[1])? * 1e3);
        println!(
            ".{extension:<5} {few:>11.1} ms {many:>11.1} ms {:>6.1}",
            many / few
        );
    }

    let files = shared(workspace, "charts/sm")?;
    let said = Command::new(install_peer(workspace)?)
        .arg(workspace.root().join("benches/simfile_peer.py"))
        .arg(&files)
        .read()?;
    let peer = said.split(' ').next().and_then(|it| it.parse::<f64>().ok());
    let (peer, own) = (
        peer.context("simfile printed no time")?,
        quickest(&rhythm, &files)?,
    );
    println!(
        "StepMania files of ../shared: rhythm {:.1} ms, simfile {:.0} ms, {:.0} times as fast",
        own * 1e3,
        peer * 1e3,
        peer / own
    );
    Ok(())
}

/// The seconds of the quickest of several runs.
fn quickest(rhythm: &Path, path: &Path) -> Result<f64> {
    (0..5).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        Command::new(rhythm)
            .arg("notes")
            .arg(path)
            .stdout(Stdio::null())
            .capture()?;
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

/// A Python that has simfile.
fn install_peer(workspace: &Workspace) -> Result<PathBuf> {
    let environment = workspace.target().join("simfile-peer");
    let python = environment.join(if cfg!(windows) {
        "Scripts/python.exe"
    } else {
        "bin/python"
    });
    if !python.exists() {
        Command::new("python3")
            .args(["-m", "venv"])
            .arg(&environment)
            .run()?;
    }
    Command::new(&python)
        .args(["-m", "pip", "install"])
        .args(PEER)
        .capture()?;
    Ok(python)
}
