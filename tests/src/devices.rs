//! Two Godot processes as one player's two devices, with a real server and a real provider.

use std::net::TcpListener;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use libtest_mimic::Completion;
use xtask::{Provider, Server};

use crate::engine::{Engine, Run};
use crate::test_file::TestFile;

/// What `support/device.gd` hits on each.
const HITS: [&str; 2] = ["3", "5"];

pub fn play_offline_and_sign_in(engine: &Engine) -> Result<Completion> {
    if let Some(reason) = Provider::missing()? {
        return Ok(Completion::ignored_with(reason));
    }
    let folder = tempfile::tempdir()?;
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string();
    let mut server = Server::command(&engine.workspace, &engine.godot, folder.path(), &address)?;
    let file = TestFile::read(&engine.workspace.root().join("tests/support/device.gd"))?;
    let start_both = |only| {
        let start = |hits| {
            engine.start(&file, only, &folder.path().join(hits), None, |godot| {
                godot.env("RHYTHM_HITS", hits);
                godot.args(["--", &format!("--online=http://{address}")]);
            })
        };
        HITS.into_iter().map(start).collect::<Result<Vec<_>>>()
    };

    start_both("offline")?.into_iter().try_for_each(finish)?;

    let provider = Provider::start()?;
    provider.introduce_to(server.arg("--no-rate-limit"));
    let _server = Server::start(server.stderr(std::process::Stdio::null()))?;
    let devices = start_both("signing_in")?;
    let logs: Vec<_> = devices.iter().map(|device| device.log.clone()).collect();
    let signed_in = logs.iter().try_for_each(|log| {
        let line = await_saying(log, 0)?;
        let (code, url) = line.split_once(' ').context("the device gave no address")?;
        Provider::sign_in(url, code, "ada")
    });
    devices.into_iter().try_for_each(finish).and(signed_in)?;
    let [first, second] = [await_saying(&logs[0], 1)?, await_saying(&logs[1], 1)?];
    ensure!(
        first == second,
        "the players or their profiles differ: {first}, and {second}"
    );
    Ok(Completion::Completed)
}

fn finish(device: Run) -> Result<()> {
    let problems = device.finish()?;
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}

fn await_saying(log: &Path, index: usize) -> Result<String> {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        let text = std::fs::read_to_string(log)?;
        let mut sayings = text
            .lines()
            .filter_map(|line| line.strip_prefix("Device says: "));
        if let Some(saying) = sayings.nth(index) {
            return Ok(saying.trim().into());
        }
        ensure!(Instant::now() < deadline, "the device fell silent:\n{text}");
        std::thread::sleep(Duration::from_millis(100));
    }
}
