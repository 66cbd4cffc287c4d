//! `cargo xtask`: builds and runs Rhythm.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser};
use xtask::bench::{self, Bench};
use xtask::dist::{self, Export, Platform, Trial};
use xtask::{Godot, Server, Wine, Workspace};

/// Always the same, since the game keeps a player for each address.
const ADDRESS: &str = "127.0.0.1:8473";

/// Builds and runs Rhythm.
///
/// Godot is taken from $GODOT, else from PATH (4.4 or newer), else installed in your cache folder.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build everything and import the Godot project
    Build,
    /// Build, then start the game
    Play {
        /// Also start a server with the demo's boards, which keeps its scores in target/online
        #[arg(long)]
        online: bool,
        #[command(flatten)]
        extra: ForGodot,
    },
    /// Build, then open the project in the Godot editor
    Editor(ForGodot),
    /// Build, then run the benchmarks that are named, or all
    Bench { benches: Vec<Bench> },
    /// Build a platform's release libraries into dist/bin
    Library { platform: Platform },
    /// Write dist/rhythm-addon.zip, with this platform's library and the others in dist/bin
    Package {
        /// Build nothing, and fail unless dist/bin has the libraries of every platform
        #[arg(long)]
        prebuilt: bool,
    },
    /// Export the demo into dist/PLATFORM
    Export { platform: Platform },
    /// Play a level with the libraries in dist/bin: on this machine, or on Android through adb
    Try { platform: Platform },
    /// Build for Windows, and run the tests under wine
    Wine {
        /// The wine program, such as wine64
        wine: PathBuf,
        /// A debug export template for Windows that takes --path
        windows_godot: PathBuf,
        /// Run only the tests with this in their names
        filter: Option<String>,
    },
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
        Task::Play { online, extra } => return play(&workspace, &godot()?, online, extra),
        Task::Editor(mut extra) => {
            let godot = godot()?;
            workspace.prepare_project(&godot)?;
            extra.godot_args.insert(0, "--editor".into());
            return launch(&workspace, &godot, extra);
        }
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
        Task::Package { prebuilt } => {
            if !prebuilt {
                dist::build_libraries(&workspace, Platform::host()?)?;
            }
            println!("{}", dist::package(&workspace, prebuilt)?.display());
        }
        Task::Export { platform } => {
            let (libraries, godot) = (dist::build_libraries(&workspace, platform)?, godot()?);
            workspace.prepare_project(&godot)?;
            let folder = workspace.root().join("dist").join(platform.name());
            let export = Export {
                platform,
                template: None,
                folder: &folder,
            };
            let game = dist::export_demo(&workspace, &godot, &libraries, &export)?;
            println!("{}", game.display());
        }
        Task::Try { platform } => try_libraries(&workspace, &godot()?, platform)?,
        Task::Wine {
            wine,
            windows_godot,
            filter,
        } => Wine::new(&wine, &windows_godot)?.test(&workspace, &filter.unwrap_or_default())?,
        Task::WhichGodot => println!("{}", godot()?.path().display()),
    }
    Ok(ExitCode::SUCCESS)
}

fn build(workspace: &Workspace, godot: &Godot) -> Result<()> {
    workspace.prepare_project(godot)?;
    workspace.build_cli()
}

fn try_libraries(workspace: &Workspace, godot: &Godot, platform: Platform) -> Result<()> {
    let host = Platform::host()?;
    let is_android = platform == Platform::Android;
    ensure!(
        is_android || platform == host,
        "a library for {} can only be tried there",
        platform.name()
    );
    let mut libraries = dist::gathered(workspace, host)?;
    if is_android {
        libraries.extend(dist::gathered(workspace, platform)?);
    }
    let trial = Trial::new(workspace, godot, &libraries)?;
    if is_android {
        trial.play_on_android(workspace, godot)?;
    } else {
        trial.play(&mut godot.command(&trial.project()))?;
    }
    println!("The level played.");
    Ok(())
}

fn play(
    workspace: &Workspace,
    godot: &Godot,
    is_online: bool,
    mut extra: ForGodot,
) -> Result<ExitCode> {
    workspace.prepare_project(godot)?;
    if !is_online {
        return launch(workspace, godot, extra);
    }
    let folder = workspace.target().join("online");
    let server = Server::start(&mut Server::command(workspace, godot, &folder, ADDRESS)?)?;
    if !extra.godot_args.iter().any(|argument| argument == "--") {
        extra.godot_args.push("--".into());
    }
    extra
        .godot_args
        .push(format!("--online={}", server.url).into());
    launch(workspace, godot, extra)
}

fn launch(workspace: &Workspace, godot: &Godot, extra: ForGodot) -> Result<ExitCode> {
    let status = godot
        .command(&workspace.project())
        .args(extra.godot_args)
        .status()
        .context("cannot start Godot")?;
    let code = status
        .code()
        .with_context(|| format!("Godot ended with {status}"))?;
    Ok(u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from))
}
