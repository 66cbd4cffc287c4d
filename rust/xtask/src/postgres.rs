//! A private PostgreSQL, for the server's tests and its benchmark.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::command::CommandExt;

const START_LIMIT: Duration = Duration::from_secs(60);

/// It runs until it is dropped, and listens on a socket in a folder that nobody else can read.
pub struct Postgres {
    server: Child,
    folder: TempDir,
    databases: AtomicU32,
}

impl Postgres {
    /// Why it cannot run here. Under `.ci/run` that is an error.
    pub fn missing() -> Result<Option<String>> {
        let is_here = cfg!(unix) && programs().is_some();
        crate::excuse_unless(is_here, "PostgreSQL's server is not installed")
    }

    /// Each of the `settings` is such as `fsync=off`.
    pub fn start(settings: &[&str]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let home = folder.path();
        program("initdb", home)?
            .args(["--username=rhythm", "--auth=trust", "--no-sync"])
            .args(["--encoding=UTF8", "--locale=C"])
            .capture()?;
        let server = program("postgres", home)?
            .args(["-h", "", "-k"])
            .arg(home)
            .args(settings.iter().flat_map(|setting| ["-c", setting]))
            .stderr(fs::File::create(home.join("log"))?)
            .stdout(Stdio::null())
            .spawn()?;
        let started = Self {
            server,
            folder,
            databases: AtomicU32::new(0),
        };
        let (began, home) = (Instant::now(), started.folder.path());
        while program("pg_isready", home)?.capture().is_err() {
            let log = fs::read_to_string(home.join("log"))?;
            ensure!(began.elapsed() < START_LIMIT, "no PostgreSQL:\n{log}");
            thread::sleep(Duration::from_millis(20));
        }
        Ok(started)
    }

    /// The URL of a new, empty database.
    pub fn add_database(&self) -> Result<String> {
        let name = format!("test{}", self.databases.fetch_add(1, Ordering::Relaxed));
        let home = self.folder.path();
        program("createdb", home)?.arg(&name).capture()?;
        let socket = home.display();
        Ok(format!(
            "postgres://rhythm@localhost:5432/{name}?host={socket}"
        ))
    }

    /// Of its first process, whose children do the work.
    pub fn process_id(&self) -> u32 {
        self.server.id()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let stop = program("pg_ctl", self.folder.path())
            .and_then(|mut it| it.args(["stop", "--mode=immediate", "--no-wait"]).capture());
        if stop.is_err() {
            self.server.kill().ok();
        }
        self.server.wait().ok();
    }
}

/// Debian keeps them off the `PATH`, in a folder for each version.
fn programs() -> Option<PathBuf> {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten();
    let debian = versions.flatten().map(|version| version.path().join("bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    (debian.chain(env::split_paths(&path))).find(|folder| folder.join("initdb").exists())
}

fn program(name: &str, home: &Path) -> Result<Command> {
    let mut command = Command::new(programs().context("PostgreSQL is missing")?.join(name));
    command
        .current_dir(home)
        .env("PGDATA", home.join("data"))
        .env("PGHOST", home)
        .envs([("PGPORT", "5432"), ("PGUSER", "rhythm"), ("LC_ALL", "C")]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        use std::os::unix::process::CommandExt;
        // PostgreSQL refuses to run as root.
        const NOBODY: u32 = 65534;
        fs::set_permissions(home, fs::Permissions::from_mode(0o700))?;
        if [0, NOBODY].contains(&fs::metadata(home)?.uid()) {
            chown(home, Some(NOBODY), Some(NOBODY))?;
            command.uid(NOBODY).gid(NOBODY);
        }
    }
    Ok(command)
}
