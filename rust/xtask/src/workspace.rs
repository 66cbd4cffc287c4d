//! Building the crates, and readying the Godot project to run.

use std::env::{self, consts};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::command::CommandExt;
use crate::{Godot, lock};

const EXTENSION_FILE: &str = "res://rhythm.gdextension";
const CLI_PACKAGE: &str = "rhythm-cli";

/// The checkout that Cargo is running in.
pub struct Workspace {
    root: PathBuf,
    target: PathBuf,
    has_cli: bool,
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
        let mut packages = metadata["packages"].as_array().into_iter().flatten();
        Ok(Self {
            root: path("workspace_root")?,
            target: path("target_directory")?,
            has_cli: packages.any(|package| package["name"] == CLI_PACKAGE),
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

    /// Builds the extension, puts it in the addon and imports the project.
    pub fn prepare_project(&self, godot: &Godot) -> Result<()> {
        self.build_release("rhythm-godot")?;
        let _turn = lock::acquire(&self.target, "import")?;
        let built = format!("{}rhythm_godot{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        let installed = self
            .project()
            .join("addons/rhythm/bin")
            .join(library_name());
        replace_file(&self.target.join("release").join(built), &installed)
            .with_context(|| format!("cannot write {}", installed.display()))?;
        self.import(godot)
            .context("cannot import the Godot project")
    }

    /// Builds the `rhythm` command, if the workspace has it.
    pub fn build_cli(&self) -> Result<()> {
        if self.has_cli {
            self.build_release(CLI_PACKAGE)?;
        }
        Ok(())
    }

    /// One package at a time and in one profile: any other mix compiles the bindings again, which
    /// takes minutes.
    fn build_release(&self, package: &str) -> Result<()> {
        cargo()
            .current_dir(&self.root)
            .args(["build", "--release", "-p", package])
            .run()
    }

    fn import(&self, godot: &Godot) -> Result<()> {
        let project = self.project();
        let import = || {
            godot
                .command(&project)
                .args(["--headless", "--import"])
                .capture()
        };
        let data = project.join(".godot");
        let list = data.join("extension_list.cfg");
        let listed = fs::read_to_string(&list).unwrap_or_default();
        if !listed.lines().any(|line| line == EXTENSION_FILE) {
            // Godot aborts at the end of an import during which it discovered an extension.
            fs::create_dir_all(&data)?;
            fs::write(&list, format!("{EXTENSION_FILE}\n{listed}"))?;
            // A first pass complains of the translations and fonts that it has yet to import.
            import()?;
        }
        Ok(std::io::stderr().write_all(&import()?.stderr)?)
    }
}

/// Cargo as it runs from a shell: build scripts that watch the calling package's variables would
/// otherwise run again.
pub(crate) fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// This platform's library, as `rhythm.gdextension` names it.
fn library_name() -> String {
    let architecture = match consts::ARCH {
        "aarch64" => "arm64",
        "x86" => "x86_32",
        other => other,
    };
    let (prefix, os, suffix) = (consts::DLL_PREFIX, consts::OS, consts::DLL_SUFFIX);
    format!("{prefix}rhythm.{os}.{architecture}{suffix}")
}

/// Renames a copy into place. Writing over a library crashes every Godot that has it loaded.
fn replace_file(source: &Path, destination: &Path) -> Result<()> {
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

    #[test]
    fn the_extension_file_names_this_platforms_library() {
        let text = include_str!("../../../godot_project/rhythm.gdextension");
        assert!(text.contains(&format!("\"res://addons/rhythm/bin/{}\"", library_name())));
    }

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
