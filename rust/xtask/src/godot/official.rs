//! Godot from its official release.

use std::env::consts;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::{cache, require_version};
use crate::command::CommandExt;

const RELEASE: &str = "4.6.3-stable";
const DOWNLOADS: &str = "https://github.com/godotengine/godot/releases/download";

/// Gives the editor's path, after installing it if need be.
pub(super) fn install(cache: &Path) -> Result<PathBuf> {
    let (archive_name, executable) = names(consts::OS, consts::ARCH)?;
    let folder = cache::ensure(cache, &format!("godot-{RELEASE}"), |staging, _| {
        let archive = staging.join(&archive_name);
        // Windows and macOS both come with curl.
        Command::new("curl")
            .args([
                "--fail",
                "--location",
                "--retry",
                "3",
                "--progress-bar",
                "--output",
            ])
            .arg(&archive)
            .arg(format!("{DOWNLOADS}/{RELEASE}/{archive_name}"))
            .run()?;
        zip::ZipArchive::new(File::open(&archive)?)
            .and_then(|mut zip| zip.extract(staging))
            .with_context(|| format!("cannot unpack {archive_name}"))?;
        fs::remove_file(archive)?;
        require_version(Command::new(staging.join(&executable)))
    })?;
    Ok(folder.join(executable))
}

/// The release's archive for a platform, and the executable inside it.
fn names(os: &str, architecture: &str) -> Result<(String, String)> {
    let stem = format!("Godot_v{RELEASE}");
    let linux = |name| {
        (
            format!("{stem}_linux.{name}.zip"),
            format!("{stem}_linux.{name}"),
        )
    };
    // Only the console executable hands its output to whoever started it.
    let windows = |name| {
        (
            format!("{stem}_{name}.exe.zip"),
            format!("{stem}_{name}_console.exe"),
        )
    };
    Ok(match (os, architecture) {
        ("linux", "x86_64") => linux("x86_64"),
        ("linux", "aarch64") => linux("arm64"),
        ("windows", "x86_64") => windows("win64"),
        ("windows", "aarch64") => windows("windows_arm64"),
        ("macos", _) => (
            format!("{stem}_macos.universal.zip"),
            "Godot.app/Contents/MacOS/Godot".into(),
        ),
        _ => bail!("Godot has no official release for {os} on {architecture}"),
    })
}
