//! Runs each `engine/*_test.gd` in a headless Godot of its own.
//!
//! `support/test_case.gd` says how to write one. Two variables help while doing so:
//! `RHYTHM_SKIP_BUILD=1` skips the build and the import, and `RHYTHM_ONLY=text` runs only the
//! methods with that text in their name.

mod devices;
mod engine;
mod log;
mod self_check;
mod shipping;
mod slim;
mod sound_server;
mod test_file;

use std::process::ExitCode;
use std::sync::{Arc, LazyLock};
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use xtask::Workspace;

use engine::Engine;
use test_file::TestFile;

type Body = Box<dyn FnOnce(&Engine) -> Result<Completion> + Send>;

fn main() -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    let workspace = Workspace::locate()?;
    let folder = workspace.root().join("tests");
    // Lazy, so that listing the tests or filtering them all out builds nothing.
    let engine = Arc::new(LazyLock::new(move || Engine::prepare(workspace)));
    let trial = |name: String, body: Body| {
        let engine = Arc::clone(&engine);
        Trial::ignorable_test(name, move || {
            let ready = (**engine).as_ref().map_err(|error| anyhow!("{error:#}"));
            ready
                .and_then(body)
                .map_err(|error| Failed::from(format!("{error:#}")))
        })
    };

    let mut files = Vec::new();
    for entry in fs::read_dir(folder.join("engine"))? {
        let path = entry?.path();
        if path.to_string_lossy().ends_with("_test.gd") {
            files.push(TestFile::read(&path)?);
        }
    }
    // The long ones go first, so that the rest run beside them.
    files.sort_by_key(|file| (std::cmp::Reverse(file.timeout), file.name.clone()));
    let mut trials: Vec<_> = files
        .into_iter()
        .map(|file| {
            trial(
                file.name.clone(),
                Box::new(move |engine| run_file(engine, &file)),
            )
        })
        .collect();
    let check = move |engine: &Engine| {
        self_check::run(engine, &folder.join("self_check")).map(|()| Completion::Completed)
    };
    trials.push(trial("harness_notices_faults".into(), Box::new(check)));
    trials.push(trial(
        "shipped_zip_plays_in_an_empty_project".into(),
        Box::new(shipping::zip_plays_in_an_empty_project),
    ));
    trials.push(trial(
        "shipped_demo_starts".into(),
        Box::new(shipping::exported_demo_starts),
    ));
    trials.push(trial(
        "shipped_level_plays".into(),
        Box::new(shipping::exported_level_plays),
    ));
    trials.push(trial(
        "online_devices_end_as_one_player".into(),
        Box::new(devices::play_offline_and_sign_in),
    ));
    trials.push(trial("slim_engines".into(), Box::new(slim::run)));
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}

fn run_file(engine: &Engine, file: &TestFile) -> Result<Completion> {
    if let Some(reason) = engine.cannot_run(file) {
        return Ok(Completion::ignored_with(reason));
    }
    let problems = engine.run(file, &env::var("RHYTHM_ONLY").unwrap_or_default())?;
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(Completion::Completed)
}
