//! Starting Godot on a test file.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use wait_timeout::ChildExt;
use xtask::{Godot, Server, Wine, Workspace, keep_within};

use crate::log;
use crate::sound_server::SoundServer;
use crate::test_file::TestFile;

/// Has glibc overwrite freed memory at once, so that using it crashes instead of going unnoticed.
const POISON: [(&str, &str); 2] = [
    ("MALLOC_PERTURB_", "165"),
    ("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"),
];

pub struct Engine {
    pub godot: Godot,
    pub workspace: Workspace,
    /// If it is there, its Godot runs the tests, and the other only imports and exports.
    pub wine: Option<Wine>,
    runner: PathBuf,
}

impl Engine {
    pub fn prepare(workspace: Workspace) -> Result<Self> {
        let godot = Godot::find_or_install()?;
        if env::var_os("RHYTHM_SKIP_BUILD").is_none_or(|value| value.is_empty() || value == "0") {
            workspace.prepare_project(&godot)?;
        }
        Ok(Self {
            godot,
            wine: Wine::in_use(),
            runner: workspace.root().join("tests/support/runner.gd"),
            workspace,
        })
    }

    /// What this machine lacks for `file`, if anything.
    pub fn cannot_run(&self, file: &TestFile) -> Option<&'static str> {
        if file.needs_shared && !self.workspace.shared().is_dir() {
            Some("the folder ../shared is absent")
        } else if self.wine.is_some() {
            let needs_tools = file.needs_editor || file.needs_importer;
            (needs_tools.then_some("the Godot under wine has no editor"))
                .or(file.needs_3d.then_some("the Godot under wine has no 3D"))
                .or(file.needs_pulseaudio.then_some("it is for Linux"))
        } else if file.needs_windows && !cfg!(windows) {
            Some("it is for Windows: see `cargo xtask wine`")
        } else if file.needs_pulseaudio && !SoundServer::is_installed() {
            Some("pulseaudio is not installed")
        } else {
            None
        }
    }

    /// Runs the methods of `file` whose names contain `only`, and lists what went wrong.
    pub fn run(&self, file: &TestFile, only: &str) -> Result<Vec<String>> {
        let sound = file.needs_pulseaudio.then(SoundServer::start).transpose()?;
        for run in 0..file.runs {
            let home = tempfile::tempdir()?;
            let server = (file.needs_server.then(|| self.start_server(home.path()))).transpose()?;
            let godot = self.start(file, only, home.path(), sound.as_ref(), |godot| {
                godot.env("RHYTHM_TEST_RUN", run.to_string());
                godot.envs(server.as_ref().map(|it| ("RHYTHM_SERVER", &it.url)));
            })?;
            let mut problems = godot.finish()?;
            if !problems.is_empty() {
                if file.runs > 1 {
                    problems.insert(0, format!("with run_index {run}:"));
                }
                return Ok(problems);
            }
        }
        Ok(Vec::new())
    }

    fn command(&self, project: &Path, home: &Path) -> Command {
        let Some(wine) = &self.wine else {
            return self.godot.command(project);
        };
        let mut command = wine.command(&wine.godot);
        command.arg("--path").arg(self.path(project));
        command
            .arg("--log-file")
            .arg(self.path(&home.join("godot.log")));
        command.env("RHYTHM_APPDATA", self.path(home));
        command
    }

    /// A path as the Godot under test sees it.
    fn path(&self, path: &Path) -> OsString {
        match self.wine {
            Some(_) => Wine::path(path),
            None => path.into(),
        }
    }

    fn start_server(&self, folder: &Path) -> Result<Server> {
        let mut command = Server::command(&self.workspace, &self.godot, folder, "127.0.0.1:0")?;
        Server::start(command.arg("--no-rate-limit").stderr(Stdio::null()))
    }

    /// Starts a Godot that keeps its files in `home`. `prepare` has the last word on its command.
    pub fn start(
        &self,
        file: &TestFile,
        only: &str,
        home: &Path,
        sound: Option<&SoundServer>,
        prepare: impl FnOnce(&mut Command),
    ) -> Result<Run> {
        fs::create_dir_all(home)?;
        let log = home.join("output.log");
        let output = File::create(&log)?;
        let mut project = self.workspace.project();
        if file.needs_editor {
            project = home.join("project");
            self.workspace
                .make_scratch_project(&project, &self.runner)?;
        }
        let mut command = self.command(&project, home);
        if file.needs_editor {
            command.arg("--editor");
        } else {
            command.arg("--script").arg(self.path(&self.runner));
        }
        match sound {
            Some(sound) => sound.connect(command.args(["--display-driver", "headless"])),
            None => command.arg("--headless"),
        };
        keep_within(&mut command, home)
            .env("RHYTHM_TEST_FILE", self.path(&file.path))
            .env("RHYTHM_SHARED", self.path(&self.workspace.shared()))
            .env("RHYTHM_ONLY", only)
            .envs(POISON)
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output);
        prepare(&mut command);
        Ok(Run {
            godot: command.spawn().context("cannot start Godot")?,
            timeout: file.timeout,
            log,
        })
    }
}

/// A Godot that is running a test file.
pub struct Run {
    godot: Child,
    timeout: Duration,
    /// The file with all that it prints.
    pub log: PathBuf,
}

impl Run {
    /// Waits for its end, and lists what went wrong.
    pub fn finish(mut self) -> Result<Vec<String>> {
        let ending = match self.godot.wait_timeout(self.timeout)? {
            Some(status) => (!status.success()).then(|| format!("Godot ended with {status}")),
            None => {
                self.godot.kill()?;
                self.godot.wait()?;
                Some(format!("timed out after {} s", self.timeout.as_secs()))
            }
        };
        let mut problems = log::problems(&String::from_utf8_lossy(&fs::read(self.log)?));
        problems.extend(ending);
        Ok(problems)
    }
}
