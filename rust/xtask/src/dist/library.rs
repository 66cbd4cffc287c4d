//! Stripped release libraries, gathered in `dist/bin`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::imports::{self, OLDEST_GLIBC_MINOR};
use super::{Platform, zig};
use crate::command::CommandExt;
use crate::workspace::cargo;
use crate::{Workspace, project};

/// Godot's own minimum.
const OLDEST_ANDROID_API: &str = "24";
/// What the extension is built from.
const SOURCES: [&str; 4] = [
    "Cargo.lock",
    "rust/rhythm-core/src",
    "rust/rhythm-analysis/src",
    "rust/rhythm-godot/src",
];

fn folder(workspace: &Workspace) -> PathBuf {
    workspace.root().join("dist/bin")
}

/// Builds the extension for each architecture of a platform, and gives the files.
pub fn build_libraries(workspace: &Workspace, platform: Platform) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder(workspace))?;
    let build = |(target, architecture): &(&str, &str)| {
        let mut command = builder(platform, target)?;
        require_standard_library(target)?;
        command
            .current_dir(workspace.root())
            .args(["--profile", "dist", "--package", "rhythm-godot"])
            .run()?;
        let built = workspace.target().join(target).join("dist");
        let built = built.join(platform.library("rhythm_godot"));
        imports::check(platform, &built)?;
        let shipped = folder(workspace).join(platform.shipped_library(architecture));
        fs::copy(built, &shipped)?;
        if target.ends_with("windows-gnu") {
            // Debian 12's MinGW linker keeps the symbols though it is asked not to.
            Command::new("x86_64-w64-mingw32-strip")
                .arg(&shipped)
                .run()?;
        }
        Ok(shipped)
    };
    platform.targets().iter().map(build).collect()
}

fn paths(workspace: &Workspace, platform: Platform) -> Vec<PathBuf> {
    let path = |(_, architecture): &(&str, &str)| {
        folder(workspace).join(platform.shipped_library(architecture))
    };
    platform.targets().iter().map(path).collect()
}

/// A platform's libraries in `dist/bin`. They may have come from elsewhere, so each is checked.
pub fn gathered(workspace: &Workspace, platform: Platform) -> Result<Vec<PathBuf>> {
    let (paths, name) = (paths(workspace, platform), platform.name());
    for path in &paths {
        ensure!(path.exists(), "run `cargo xtask library {name}` first");
        imports::check(platform, path)?;
    }
    Ok(paths)
}

/// The libraries that were built after their sources last changed. An older one could lack
/// something that the addon's scripts call.
pub(super) fn up_to_date(workspace: &Workspace, needs_all: bool) -> Result<Vec<PathBuf>> {
    let modified = |path: &Path| fs::metadata(path)?.modified();
    let mut last_change = SystemTime::UNIX_EPOCH;
    for path in SOURCES {
        for file in project::files(workspace.root(), path)? {
            last_change = last_change.max(modified(&workspace.root().join(file))?);
        }
    }
    let mut libraries = Vec::new();
    for platform in Platform::value_variants() {
        let is_new = |path: &PathBuf| modified(path).is_ok_and(|time| time >= last_change);
        if paths(workspace, *platform).iter().all(is_new) {
            libraries.extend(gathered(workspace, *platform)?);
        } else {
            let name = platform.name();
            ensure!(!needs_all, "dist/bin has no up-to-date library for {name}");
            eprintln!("Leaving out {name}: run `cargo xtask library {name}` to have it in the zip");
        }
    }
    Ok(libraries)
}

fn builder(platform: Platform, target: &str) -> Result<Command> {
    let mut command = cargo();
    match platform {
        Platform::Android => {
            ensure!(
                cargo().args(["ndk", "--version"]).capture().is_ok(),
                "Android needs cargo-ndk and the NDK: run `cargo install cargo-ndk`, install \
                 \"NDK (Side by side)\" in Android Studio's SDK Manager, and set ANDROID_NDK_HOME"
            );
            command.args(["ndk", "--platform", OLDEST_ANDROID_API]);
            command.args(["--target", target, "build"]);
        }
        Platform::Linux => {
            command = zig::zigbuild()?;
            command.arg(format!("--target={target}.2.{OLDEST_GLIBC_MINOR}"));
        }
        _ if platform == Platform::host()? => _ = command.args(["build", "--target", target]),
        // Zig would export every symbol, which is more than a DLL can hold.
        Platform::Windows => {
            let mut linker = Command::new("x86_64-w64-mingw32-gcc");
            ensure!(
                linker.arg("--version").capture().is_ok(),
                "Windows needs MinGW-w64: on Debian, install gcc-mingw-w64-x86-64"
            );
            command.args(["build", "--target", target]);
        }
        Platform::Macos => {
            command = zig::zigbuild()?;
            command.args(["--target", target]);
        }
    }
    Ok(command)
}

fn require_standard_library(target: &str) -> Result<()> {
    let folder = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", target])
        .read()?;
    ensure!(
        Path::new(folder.trim()).is_dir(),
        "Rust's library for {target} is missing: run `rustup target add {target}`"
    );
    Ok(())
}
