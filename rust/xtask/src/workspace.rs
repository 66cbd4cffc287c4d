//! Building the crates, and readying the Godot project to run.

use std::env::{self, consts};
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::command::CommandExt;
use crate::dist::Platform;
use crate::project::LIBRARY_FOLDER;
use crate::{Godot, lock};

/// The checkout that Cargo is running in.
pub struct Workspace {
    root: PathBuf,
    target: PathBuf,
}

impl Workspace {
    /// Asks Cargo where things are.
    pub fn locate() -> Result<Self> {
        let json = cargo()
            .args(["metadata", "--no-deps", "--format-version=1"])
            .read()?;
        let metadata: Value = serde_json::from_str(&json)?;
        let path = |key: &str| {
            let text = metadata[key].as_str();
            text.map(PathBuf::from)
                .with_context(|| format!("Cargo gave no {key}"))
        };
        Ok(Self {
            root: path("workspace_root")?,
            target: path("target_directory")?,
        })
    }

    /// The top folder of the checkout.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The Godot project's folder.
    pub fn project(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    /// The reference material that may be kept beside the checkout.
    pub fn shared(&self) -> PathBuf {
        self.root.with_file_name("shared")
    }

    /// Where Cargo builds.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// This machine's library in the Godot project.
    pub fn installed_library(&self) -> Result<PathBuf> {
        let architecture = consts::ARCH.replace("aarch64", "arm64");
        let name = Platform::host()?.shipped_library(&architecture);
        Ok(self.project().join(LIBRARY_FOLDER).join(name))
    }

    /// Builds the extension, puts it in the addon and imports the project.
    pub fn prepare_project(&self, godot: &Godot) -> Result<()> {
        self.build_release("rhythm-godot")?;
        let _turn = lock::acquire(&self.target, "import")?;
        let built = format!("{}rhythm_godot{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        let installed = self.installed_library()?;
        replace_file(&self.target.join("release").join(built), &installed)
            .with_context(|| format!("cannot write {}", installed.display()))?;
        godot
            .import(&self.project())
            .context("cannot import the Godot project")
    }

    /// Builds the `rhythm` command.
    pub fn build_cli(&self) -> Result<()> {
        self.build_release("rhythm-cli")
    }

    /// One package at a time and in one profile: any other mix compiles the bindings again, which
    /// takes minutes.
    fn build_release(&self, package: &str) -> Result<()> {
        cargo()
            .current_dir(&self.root)
            .args(["build", "--release", "-p", package])
            .run()
    }
}

pub(crate) fn cargo() -> Command {
    as_from_a_shell(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Without the calling package's variables, which would have build scripts run again.
pub(crate) fn as_from_a_shell(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// Renames a copy into place. Writing over a library crashes every Godot that has it loaded.
pub(crate) fn replace_file(source: &Path, destination: &Path) -> Result<()> {
    let bytes = fs::read(source).with_context(|| format!("cannot read {}", source.display()))?;
    if fs::read(destination).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    let folder = destination
        .parent()
        .context("the destination has no folder")?;
    fs::create_dir_all(folder)?;
    let mut copy = tempfile::NamedTempFile::new_in(folder)?;
    copy.write_all(&bytes)?;
    fs::set_permissions(&copy, fs::metadata(source)?.permissions())?;
    copy.persist(destination)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_stays_whole_for_whoever_has_it_open() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (source, destination) = (folder.path().join("new"), folder.path().join("bin/library"));
        fs::write(&source, "first")?;
        replace_file(&source, &destination)?;
        let open = fs::File::open(&destination)?;
        fs::write(&source, "second")?;
        replace_file(&source, &destination)?;
        assert_eq!(std::io::read_to_string(open)?, "first");
        assert_eq!(fs::read_to_string(&destination)?, "second");
        Ok(())
    }
}
