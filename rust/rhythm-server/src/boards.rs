//! The boards of the operator's folder, and their daily challenges.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use chrono::{NaiveDate, Utc};
use rhythm_core::chart::Chart;
use rhythm_core::rules::Rules;
use rhythm_core::verify::Board;

use crate::failure::{Failure, Outcome};
use crate::secrets::hash;
use crate::store::{Id, Table};

/// A day begins sooner in the east.
const DAYS_EARLY: i64 = 1;
/// A play that was made offline is sent later.
const DAYS_LATE: i64 = 7;

/// A board as it is today.
#[derive(Clone)]
pub struct Listed {
    pub board: Board,
    pub table: Table,
    day: Option<NaiveDate>,
}

impl Listed {
    fn new(name: &str, board: Board, day: Option<NaiveDate>) -> Self {
        // Every copy of the server comes to the same id without asking the database.
        let digest = hash([hash(name), board.identity()].concat());
        let id = (digest[..8].iter()).fold(0, |id, byte| id << 8 | i64::from(*byte));
        let table = Table {
            id: Id(id),
            board: name.into(),
        };
        Self { board, table, day }
    }

    pub fn check_open(&self) -> Outcome<()> {
        let Some(day) = self.day else { return Ok(()) };
        match (Utc::now().date_naive() - day).num_days() {
            age if age < -DAYS_EARLY => Err(Failure::refused(format!(
                "the challenge of {day} has not begun"
            ))),
            age if age > DAYS_LATE => Err(Failure::refused(format!(
                "the challenge of {day} closed {DAYS_LATE} days after it"
            ))),
            _ => Ok(()),
        }
    }
}

pub struct Boards(BTreeMap<String, Listed>);

impl Boards {
    /// One bad file stops the server from starting, lest plays be judged by the wrong rules.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut rules_files = files_ending(folder, ".rules.json")?;
        let mut boards = BTreeMap::new();
        for (name, path) in files_ending(folder, ".rchart")? {
            let chart = read(&path, |bytes| Ok(Chart::from_rchart(bytes)?))?;
            let rules_file = rules_files.remove(&name);
            let rules = match &rules_file {
                Some(path) => read(path, |bytes| Ok(Rules::from_json(bytes)?))?,
                None => Rules::preset("lanes")?,
            };
            let listed = Listed::new(&name, Board::new(chart, rules), None);
            let rules = rules_file.unwrap_or_else(|| "lanes".into());
            tracing::info!(?name, table = %listed.table.id, ?rules, "board");
            boards.insert(name, listed);
        }
        if let Some((name, path)) = rules_files.first_key_value() {
            bail!("{}: there is no {name}.rchart beside it", path.display());
        }
        Ok(Self(boards))
    }

    pub fn find(&self, name: &str) -> Outcome<Listed> {
        let found = self.0.get(name).cloned().or_else(|| self.daily(name));
        found.ok_or_else(|| Failure::not_found(format!("there is no board called {name:?}")))
    }

    fn daily(&self, name: &str) -> Option<Listed> {
        let (endless, date) = name.split_at_checked(name.len().checked_sub("YYYY-MM-DD".len())?)?;
        let endless = self.0.get(endless.strip_suffix('-')?)?;
        let board = endless.board.on_day(date).ok()?;
        Some(Listed::new(name, board, Some(date.parse().ok()?)))
    }
}

/// The files whose names end so in any case, by the rest of their names.
fn files_ending(folder: &Path, ending: &str) -> Result<BTreeMap<String, PathBuf>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        if file.to_ascii_lowercase().ends_with(ending) && !file.starts_with('.') {
            let name = file[..file.len() - ending.len()].to_owned();
            if let Some(twin) = files.insert(name, entry.path()) {
                bail!("{}: {file} is for the same board", twin.display());
            }
        }
    }
    Ok(files)
}

fn read<T>(path: &Path, parse: fn(&[u8]) -> Result<T>) -> Result<T> {
    let parsed = || parse(&fs::read(path)?);
    parsed().with_context(|| path.display().to_string())
}
