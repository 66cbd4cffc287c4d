//! Trying libraries as a designer gets them: from the zip, in a new project that plays a level.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use super::{Export, Platform, write_zip};
use crate::command::CommandExt;
use crate::{Godot, Workspace, keep_within, project};

/// The project's settings and its main scene.
const SOURCES: &str = "tests/trial";
const SONG: &str = "songs/paper_comets";
/// How the main scene's last line starts, and all of it if the level went well.
const VERDICT: &str = "Trial:";
const PASSED: &str = "Trial: passed";
/// As the demo's preset names it.
const ANDROID_PACKAGE: &str = "org.example.rhythm";
const ANDROID_LIMIT: Duration = Duration::from_secs(180);

/// An imported project whose main scene plays a level by itself, and says how that went.
pub struct Trial {
    folder: TempDir,
}

impl Trial {
    /// `libraries` must include this machine's, for the editor.
    pub fn new(workspace: &Workspace, godot: &Godot, libraries: &[PathBuf]) -> Result<Self> {
        let trial = Self {
            folder: tempfile::tempdir()?,
        };
        let (zip, game) = (trial.folder().join("addon.zip"), trial.project());
        write_zip(workspace, libraries, &zip)?;
        zip::ZipArchive::new(File::open(zip)?)?.extract(&game)?;
        let (demo, sources) = (workspace.project(), workspace.root().join(SOURCES));
        project::copy(&demo, &project::files(&demo, SONG)?, &game)?;
        project::copy(&sources, &project::files(&sources, "")?, &game)?;
        godot.import(&game)?;
        Ok(trial)
    }

    /// A folder that goes when the trial does.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The project's folder.
    pub fn project(&self) -> PathBuf {
        self.folder().join("project")
    }

    /// Has `game` play the level headless. It is a Godot on the project, or an export of it.
    pub fn play(&self, game: &mut Command) -> Result<()> {
        let output = keep_within(game, self.folder())
            .arg("--headless")
            .capture()?;
        let log = [output.stdout, output.stderr].concat();
        let log = String::from_utf8_lossy(&log);
        ensure!(
            log.contains(PASSED) && !log.contains("ERROR:") && !log.contains("WARNING:"),
            "the level did not play cleanly:\n{log}"
        );
        Ok(())
    }

    /// Plays the level on the one device or emulator that adb sees.
    pub fn play_on_android(&self, workspace: &Workspace, godot: &Godot) -> Result<()> {
        let export = Export {
            platform: Platform::Android,
            template: None,
            folder: self.folder(),
        };
        let game = export.run(workspace, godot, &self.project())?;
        let adb = |line: &str| Command::new("adb").args(line.split(' ')).read();
        Command::new("adb")
            .args(["install", "-r"])
            .arg(game)
            .run()?;
        adb("logcat -c")?;
        adb(&format!("shell monkey -p {ANDROID_PACKAGE} 1"))?;
        let began = Instant::now();
        loop {
            thread::sleep(Duration::from_secs(2));
            // An emulator's graphics log errors of their own, so only the verdict counts.
            let log = adb("logcat -d -s godot AndroidRuntime DEBUG")?;
            if log.contains(PASSED) {
                return Ok(());
            } else if log.contains(VERDICT) || began.elapsed() > ANDROID_LIMIT {
                bail!("the level did not play:\n{log}");
            }
        }
    }
}
