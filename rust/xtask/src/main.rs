//! `cargo xtask`: builds and runs Rhythm.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Parser};
use xtask::bench::{self, Bench};
use xtask::dist::{self, Platform};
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
    /// Build a platform's release libraries into dist/bin
    Library { platform: Platform },
    /// Write dist/rhythm-addon.zip, with this platform's library and the others in dist/bin
    Package,
    /// Export the demo into dist/PLATFORM
    Export { platform: Platform },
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
    let (workspace, godot) = (Workspace::locate()?, Godot::find_or_install);
    match task {
        Task::Build => build(&workspace, &godot()?)?,
        Task::Play(extra) => return launch(&workspace, &godot()?, &[], extra),
        Task::Editor(extra) => return launch(&workspace, &godot()?, &["--editor"], extra),
        Task::Bench { benches } => {
            let godot = godot()?;
            build(&workspace, &godot)?;
            bench::run(&benches, &workspace, &godot)?;
        }
        Task::Library { platform } => {
            for library in dist::build_libraries(&workspace, platform)? {
                println!("{}", library.display());
            }
        }
        Task::Package => {
            dist::build_libraries(&workspace, Platform::host()?)?;
            println!("{}", dist::package(&workspace)?.display());
        }
        Task::Export { platform } => {
            let (libraries, godot) = (dist::build_libraries(&workspace, platform)?, godot()?);
            workspace.prepare_project(&godot)?;
            let folder = workspace.root().join("dist").join(platform.name());
            let game = dist::export(&workspace, &godot, platform, &libraries, &folder)?;
            println!("{}", game.display());
        }
        Task::WhichGodot => println!("{}", godot()?.path().display()),
    }
    Ok(ExitCode::SUCCESS)
}

fn build(workspace: &Workspace, godot: &Godot) -> Result<()> {
    workspace.prepare_project(godot)?;
    workspace.build_cli()
}

fn launch(
    workspace: &Workspace,
    godot: &Godot,
    mode: &[&str],
    extra: ForGodot,
) -> Result<ExitCode> {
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
