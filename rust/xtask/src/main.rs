//! `cargo xtask`: builds and runs Rhythm.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Parser};
use xtask::bench::{self, Bench};
use xtask::{Godot, Workspace};

/// Builds and runs Rhythm.
///
/// Godot is taken from $GODOT, else from PATH (4.4 or newer), else installed in your cache folder.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build everything and import the Godot project
    Build,
    /// Build, then start the game
    Play(ForGodot),
    /// Build, then open the project in the Godot editor
    Editor(ForGodot),
    /// Build, then run the benchmarks that are named, or all
    Bench { benches: Vec<Bench> },
    /// Print the path of the Godot that the other tasks use, installing it if need be
    WhichGodot,
}

#[derive(Args)]
struct ForGodot {
    /// Passed on to Godot
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    godot_args: Vec<OsString>,
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let godot = Godot::find_or_install()?;
    match task {
        Task::Build => _ = build(&godot)?,
        Task::Bench { benches } => bench::run(&benches, &build(&godot)?, &godot)?,
        Task::Play(extra) => return launch(&godot, &[], extra),
        Task::Editor(extra) => return launch(&godot, &["--editor"], extra),
        Task::WhichGodot => println!("{}", godot.path().display()),
    }
    Ok(ExitCode::SUCCESS)
}

fn build(godot: &Godot) -> Result<Workspace> {
    let workspace = Workspace::locate()?;
    workspace.prepare_project(godot)?;
    workspace.build_cli()?;
    Ok(workspace)
}

fn launch(godot: &Godot, mode: &[&str], extra: ForGodot) -> Result<ExitCode> {
    let workspace = Workspace::locate()?;
    workspace.prepare_project(godot)?;
    let status = godot
        .command(&workspace.project())
        .args(mode)
        .args(extra.godot_args)
        .status()
        .context("cannot start Godot")?;
    let code = status
        .code()
        .with_context(|| format!("Godot ended with {status}"))?;
    Ok(u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from))
}
