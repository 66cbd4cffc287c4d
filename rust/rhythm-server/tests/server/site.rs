//! A folder of boards and a database, and servers that run on them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use rhythm_core::rules::Rules;
use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};
use tempfile::TempDir;

use crate::client::Client;
use crate::replays;

const NOTES: usize = 9;

/// A play of the board `song` that scores 300 for each hit. Each `error` makes another play.
pub fn play(hits: usize, error: i64) -> Value {
    let rules = Rules::preset("lanes").unwrap();
    replays::replay(&replays::chart(NOTES), &rules, hits, error)
}

pub struct Site {
    folder: TempDir,
    /// Without it, the server's default is used.
    pub postgres: Option<String>,
}

impl Site {
    pub fn new(postgres: Option<String>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let site = Self { folder, postgres };
        fs::create_dir(site.path("boards")).unwrap();
        site.write("song.rchart", replays::chart(NOTES).to_rchart());
        site
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path("boards").join(name), contents).unwrap();
    }

    pub fn database(&self) -> String {
        let file = format!("sqlite:{}", self.path("rhythm.sqlite").display());
        self.postgres.clone().unwrap_or(file)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rhythm-server"));
        command.current_dir(&self.folder).args(arguments);
        command.args(self.postgres.iter().flat_map(|url| ["--database", url]));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    pub fn start(&self) -> Server {
        self.start_with(|command| _ = command.arg("--no-rate-limit"))
    }

    pub fn start_with(&self, prepare: impl FnOnce(&mut Command)) -> Server {
        let mut command = self.command(&["--boards", "boards", "--listen", "127.0.0.1:0"]);
        prepare(&mut command);
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.path("log"));
        let command = command.stdout(Stdio::piped()).stderr(log.unwrap());
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next();
        let line = line.unwrap_or_else(|| panic!("{}", self.log())).unwrap();
        let anybody = Client::new(line.rsplit(' ').next().unwrap());
        Server { process, anybody }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    /// Gives the first column of each row, which must be a whole number.
    pub fn sql(&self, statements: &str) -> Vec<i64> {
        sqlx::any::install_default_drivers();
        block_on(async {
            let mut database = AnyConnection::connect(&self.database()).await.unwrap();
            let rows = sqlx::raw_sql(AssertSqlSafe(statements)).fetch_all(&mut database);
            let numbers = rows.await.unwrap().iter().map(|row| row.get(0)).collect();
            database.close().await.unwrap();
            numbers
        })
    }

    pub fn rows_in(&self, table: &str) -> i64 {
        self.sql(&format!("SELECT COUNT(*) FROM {table}"))[0]
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.log();
            let faults = log.lines().filter(|line| !line.contains(" INFO "));
            faults.for_each(|line| eprintln!("{line}"));
        }
    }
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build().unwrap().block_on(work)
}

/// It is killed when it is dropped. It stands for a client with no token.
pub struct Server {
    pub process: Child,
    anybody: Client,
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.anybody
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
