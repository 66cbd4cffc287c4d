//! The speed and memory of `rhythm analyze`, beside aubio.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;

use super::shared;
use crate::Workspace;
use crate::command::CommandExt;
use crate::workspace::cargo;

/// Each figure is the best of so many, taken in turn with the others.
const RUNS: usize = 3;
/// Debian's own interpreter, which is the one that sees its python3-aubio.
const PYTHON: &str = "/usr/bin/python3";

pub fn run(workspace: &Workspace) -> Result<()> {
    let folder = shared(workspace, "songs")?;
    let mut songs: Vec<PathBuf> = (fs::read_dir(&folder)?.flatten())
        .flat_map(|song| ["audio.ogg", "audio.mp3"].map(|name| song.path().join(name)))
        .filter(|path| path.exists())
        .collect();
    songs.sort();
    let scratch = tempfile::tempdir()?;
    let rhythm = workspace.target().join("release/rhythm");

    let mut best = [f64::MAX; 3];
    for _ in 0..RUNS {
        let mut singly = 0.0;
        for song in songs.chunks(1) {
            singly += seconds_for(&rhythm, song)?;
        }
        let times = [
            aubio(&folder, scratch.path())?,
            singly,
            seconds_for(&rhythm, &songs)?,
        ];
        best = std::array::from_fn(|row| best[row].min(times[row]));
    }
    let rows = ["aubio", "rhythm, a command a song", "rhythm, one command"];
    for (row, seconds) in rows.iter().zip(best) {
        println!(
            "{row:28}{seconds:7.2} s  {:.1} times aubio's speed",
            best[0] / seconds
        );
    }
    cargo()
        .current_dir(workspace.root())
        .args([
            "run",
            "--quiet",
            "--release",
            "-p",
            "rhythm-analysis",
            "--example",
            "stages",
        ])
        .args(&songs)
        .show()?;
    scaling(
        &rhythm,
        &folder.join("csikos-post/audio.mp3"),
        scratch.path(),
    )
}

fn seconds_for(rhythm: &Path, songs: &[PathBuf]) -> Result<f64> {
    let start = Instant::now();
    Command::new(rhythm)
        .args(["analyze", "--json"])
        .args(songs)
        .capture()?;
    Ok(start.elapsed().as_secs_f64())
}

fn aubio(folder: &Path, predictions: &Path) -> Result<f64> {
    let output = Command::new(PYTHON)
        .arg(folder.join("peers"))
        .arg("aubio")
        .args([folder, predictions])
        .read()?;
    let figures: Value = serde_json::from_str(output.lines().last().unwrap_or_default())?;
    figures["wall_s"].as_f64().context("peers printed no time")
}

/// MP3 frames can simply be repeated, once the tag that states their number is cut off.
fn scaling(rhythm: &Path, mp3: &Path, scratch: &Path) -> Result<()> {
    let frames = fs::read(mp3)?.split_off(10_000);
    let long = scratch.join("long.mp3");
    for tenths in [34, 340] {
        let length = frames.len() * tenths / 10;
        fs::write(&long, &frames.repeat(tenths.div_ceil(10))[..length])?;
        let mut seconds = f64::MAX;
        for _ in 0..RUNS {
            seconds = seconds.min(seconds_for(rhythm, std::slice::from_ref(&long))?);
        }
        let output = Command::new("/usr/bin/time")
            .args(["--format", "%M"])
            .arg(rhythm)
            .args(["analyze", "--json"])
            .arg(&long)
            .capture()?;
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let minutes = report["duration"].as_f64().context("no duration")? / 60.0;
        let kilobytes: f64 = String::from_utf8_lossy(&output.stderr).trim().parse()?;
        let row = format!("{minutes:.0} minutes of MP3");
        println!(
            "{row:28}{seconds:7.2} s  {:.0} MB at the peak",
            kilobytes / 1024.0
        );
    }
    Ok(())
}
