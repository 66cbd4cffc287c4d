//! The benchmark of reading other programs' charts. It times the whole `rhythm notes` command, with
//! its start and its printing, where the peer's start is left out.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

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
    type Maker = fn(usize) -> Vec<u8>;
    for (extension, make) in [("sm", sm as Maker), ("osu", osu), ("mid", midi)] {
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

/// Sixteenth notes at about 240 BPM, with a change of tempo in each bar. So are the next two.
fn sm(notes: usize) -> Vec<u8> {
    let bars = notes / 16;
    let tempos: Vec<String> = (0..bars)
        .map(|bar| format!("{}={}", bar * 4, 240 + bar % 2))
        .collect();
    let rows = vec!["1000\n0100\n0010\n0001\n".repeat(4); bars].join(",\n");
    format!(
        "#BPMS:{};\n#NOTES:dance-single::Hard:9::\n{rows};",
        tempos.join(",")
    )
    .into()
}

fn osu(notes: usize) -> Vec<u8> {
    let point = |bar| format!("{},{},4,0,0,100,1,0\n", bar * 1000, 250 + bar % 2);
    let note = |index| {
        format!(
            "{},192,{},1,0,0:0:0:0:\n",
            index % 4 * 128,
            index * 1000 / 16
        )
    };
    let points: String = (0..notes / 16).map(point).collect();
    let notes: String = (0..notes).map(note).collect();
    format!("[General]\nMode:3\n[Difficulty]\nCircleSize:4\n[TimingPoints]\n{points}[HitObjects]\n{notes}").into()
}

fn midi(notes: usize) -> Vec<u8> {
    let mut events = Vec::new();
    for bar in 0..notes / 16 {
        events.extend([0, 0xFF, 0x51, 3, 0x03, 0xD0 + (bar % 2) as u8, 0x90]);
        events.extend((0..16).flat_map(|step| [0, 0x90, 60 + step % 4, 64, 1, 60 + step % 4, 0]));
    }
    let length = (events.len() as u32).to_be_bytes();
    [
        b"MThd\0\0\0\x06\0\0\0\x01\0\x04MTrk".as_slice(),
        &length,
        &events,
    ]
    .concat()
}
