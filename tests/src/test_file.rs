//! A test script, and the settings in the comments at its top.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub struct TestFile {
    pub path: PathBuf,
    pub name: String,
    /// For each run.
    pub timeout: Duration,
    pub runs: u32,
    pub needs_shared: bool,
    pub needs_pulseaudio: bool,
    pub needs_editor: bool,
    pub needs_importer: bool,
    pub needs_windows: bool,
    pub needs_3d: bool,
    pub needs_server: bool,
}

impl TestFile {
    pub fn read(path: &Path) -> Result<Self> {
        let mut file = Self {
            path: path.to_owned(),
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            timeout: Duration::from_secs(90),
            runs: 1,
            needs_shared: false,
            needs_pulseaudio: false,
            needs_editor: false,
            needs_importer: false,
            needs_windows: false,
            needs_3d: false,
            needs_server: false,
        };
        for line in fs::read_to_string(path)?.lines() {
            if let Some(setting) = line.strip_prefix("# test:") {
                file.apply(setting)
                    .with_context(|| format!("{}: {line}", path.display()))?;
            }
        }
        Ok(file)
    }

    fn apply(&mut self, setting: &str) -> Result<()> {
        match setting.split_whitespace().collect::<Vec<_>>()[..] {
            ["timeout", seconds] => self.timeout = Duration::from_secs(seconds.parse()?),
            ["runs", count] => self.runs = count.parse::<std::num::NonZeroU32>()?.get(),
            ["needs", "shared"] => self.needs_shared = true,
            ["needs", "pulseaudio"] => self.needs_pulseaudio = true,
            ["needs", "editor"] => self.needs_editor = true,
            ["needs", "importer"] => self.needs_importer = true,
            ["needs", "server"] => self.needs_server = true,
            ["needs", "3d"] => self.needs_3d = true,
            ["needs", "windows"] => self.needs_windows = true,
            _ => bail!("support/test_case.gd lists the settings, and this is not one"),
        }
        Ok(())
    }
}
