//! Finding the engine.

pub(crate) mod cache;
mod debian;
mod official;

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::command::CommandExt;

const OLDEST_VERSION: (u32, u32) = (4, 4);
const PROGRAM_NAMES: [&str; 2] = ["godot", "godot4"];
/// Where Godot looks for `user://`, its settings and its caches on Linux, macOS and Windows.
const USER_FOLDERS: [&str; 6] = [
    "XDG_DATA_HOME",
    "XDG_CONFIG_HOME",
    "XDG_CACHE_HOME",
    "HOME",
    "APPDATA",
    "LOCALAPPDATA",
];
/// Containers run everything as root.
const NO_ROOT_WARNING: (&str, &str) = ("GODOT_SILENCE_ROOT_WARNING", "1");

/// A Godot editor that is new enough for the extension.
pub struct Godot {
    path: PathBuf,
}

impl Godot {
    /// Takes Godot from `$GODOT`, else from `PATH`, else from the user's cache folder, where it is
    /// installed the first time.
    pub fn find_or_install() -> Result<Self> {
        if let Some(chosen) = env::var_os("GODOT").filter(|value| !value.is_empty()) {
            return Self::check(chosen.into()).context("$GODOT does not name a usable Godot");
        }
        if let Some(found) = PROGRAM_NAMES
            .iter()
            .find_map(|name| Self::check(name.into()).ok())
        {
            return Ok(found);
        }
        let cache = cache::folder().context("set $GODOT")?;
        let installed = if debian::is_host() {
            debian::install(&cache)
        } else {
            official::install(&cache)
        }
        .context("cannot install Godot (to use your own, set $GODOT)")?;
        Self::check(installed)
            .with_context(|| format!("delete {} to install Godot again", cache.display()))
    }

    /// The executable, or its bare name if it is on `PATH`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A command that runs this Godot on the project in `project`.
    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.envs([NO_ROOT_WARNING]).arg("--path").arg(project);
        if self.linux_template().is_some() {
            // The Mesa that was unpacked with it can crash on a cache that the system's own uses.
            command.env("MESA_SHADER_CACHE_DISABLE", "true");
        }
        command
    }

    /// Imports a project, and passes on what Godot complains of.
    pub fn import(&self, project: &Path) -> Result<()> {
        let import = || {
            self.command(project)
                .args(["--headless", "--import"])
                .capture()
        };
        if !project.join(".godot/imported").exists() {
            // A first pass complains of the translations and fonts that it has yet to import.
            import()?;
        }
        Ok(std::io::stderr().write_all(&import()?.stderr)?)
    }

    /// Debian's export template for Linux, if this Godot was unpacked with it. It is the debug
    /// one: with Debian's release template, any project logs errors as it frees a container.
    pub fn linux_template(&self) -> Option<PathBuf> {
        let folders = env::var_os("PATH").unwrap_or_default();
        let mut places = env::split_paths(&folders).map(|folder| folder.join(&self.path));
        let program = places.find_map(|place| place.canonicalize().ok());
        let template = program
            .or_else(|| self.path.canonicalize().ok())?
            .with_file_name("godot-template-debug");
        template.exists().then_some(template)
    }

    fn check(path: PathBuf) -> Result<Self> {
        require_version(Command::new(&path))?;
        Ok(Self { path })
    }
}

/// Has the Godot or the game that `command` starts keep its files in `home`, not with the user's.
pub fn keep_within<'a>(command: &'a mut Command, home: &Path) -> &'a mut Command {
    command
        .envs(USER_FOLDERS.map(|name| (name, home)))
        .envs([NO_ROOT_WARNING])
}

fn require_version(mut godot: Command) -> Result<()> {
    let said = godot.arg("--version").read()?;
    let (major, minor) = OLDEST_VERSION;
    ensure!(
        parse_version(&said).is_some_and(|version| version >= OLDEST_VERSION),
        "Rhythm needs Godot {major}.{minor} or newer, and this one says {:?}",
        said.trim()
    );
    Ok(())
}

/// Launchers may print lines of their own before the engine's.
fn parse_version(output: &str) -> Option<(u32, u32)> {
    output.lines().rev().find_map(|line| {
        let mut parts = line.trim().split('.');
        Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_as_numbers() {
        assert_eq!(
            parse_version("4.6.3.stable.debian4.6.3+ds-2\n"),
            Some((4, 6))
        );
        assert_eq!(
            parse_version("starting\r\n4.10.stable.official\r\n"),
            Some((4, 10))
        );
        assert_eq!(parse_version("3.5.1.stable"), Some((3, 5)));
        assert_eq!(parse_version("not an engine"), None);
    }
}
