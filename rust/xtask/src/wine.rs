//! Running the tests as Windows programs, under wine.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Workspace;
use crate::command::CommandExt;
use crate::dist::{self, Platform};
use crate::project::LIBRARY_FOLDER;
use crate::workspace::{cargo, replace_file};

/// How the engine tests are told of the two programs.
const WINE: &str = "RHYTHM_WINE";
const WINDOWS_GODOT: &str = "RHYTHM_WINDOWS_GODOT";
const TARGET: &str = "x86_64-pc-windows-gnu";
const RUNNER: &str = "CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER";
/// Wine spells the names of files in the locale's encoding.
const SETTINGS: [(&str, &str); 2] = [("WINEDEBUG", "-all"), ("LC_ALL", "C.UTF-8")];
const ENGINE_FREE: [&str; 3] = ["rhythm-core", "rhythm-analysis", "rhythm-cli"];

/// Wine, and a Windows build of Godot for it to run.
pub struct Wine {
    program: PathBuf,
    /// An export template that takes `--path`.
    pub godot: PathBuf,
}

impl Wine {
    /// `program` may be a bare name on `PATH`.
    pub fn new(program: &Path, godot: &Path) -> Result<Self> {
        let is_bare = program.components().count() == 1;
        let wine = Self {
            program: if is_bare {
                program.to_owned()
            } else {
                path::absolute(program)?
            },
            godot: path::absolute(godot)?,
        };
        let version = wine.command(&wine.godot).arg("--version").capture();
        version.with_context(|| format!("wine cannot run {}", godot.display()))?;
        Ok(wine)
    }

    /// The wine that [`test`](Self::test) has started this process for, if it has.
    pub fn in_use() -> Option<Self> {
        Some(Self {
            program: env::var_os(WINE)?.into(),
            godot: env::var_os(WINDOWS_GODOT)?.into(),
        })
    }

    /// An absolute path as Windows programs see it.
    pub fn path(path: &Path) -> OsString {
        let mut seen = OsString::from("Z:");
        seen.push(path);
        seen
    }

    /// A command that runs a Windows program.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(SETTINGS).arg(program);
        // Tests each have a home folder of their own, in which wine would set itself up again.
        if let (None, Some(home)) = (env::var_os("WINEPREFIX"), dirs::home_dir()) {
            command.env("WINEPREFIX", home.join(".wine"));
        }
        command
    }

    /// Runs the tests with `filter` in their names: those that need no engine, then the engine's
    /// with the DLL that would be shipped.
    pub fn test(&self, workspace: &Workspace, filter: &str) -> Result<()> {
        for library in dist::build_libraries(workspace, Platform::Windows)? {
            let name = library.file_name().unwrap_or_default();
            let installed = workspace.project().join(LIBRARY_FOLDER).join(name);
            replace_file(&library, &installed)?;
        }
        let test = || {
            let mut command = cargo();
            command.current_dir(workspace.root());
            command.args(["test", "--no-fail-fast", filter]);
            command
        };
        // In the library's profile, whose dependencies are built already.
        let engine_free = test()
            .args(["--profile", "dist", "--target", TARGET])
            .args(ENGINE_FREE.iter().flat_map(|name| ["--package", name]))
            .env(RUNNER, &self.program)
            .envs(SETTINGS)
            .show();
        let engine = test()
            .args(["--package", "rhythm-tests"])
            .envs([(WINE, &self.program), (WINDOWS_GODOT, &self.godot)])
            .show();
        ensure!(
            engine_free.is_ok() && engine.is_ok(),
            "some tests failed under wine"
        );
        Ok(())
    }
}
