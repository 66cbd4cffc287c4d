//! The database. The same queries run on SQLite and on PostgreSQL, and this file holds all that
//! differs between the two.

mod accounts;
mod codes;
mod players;
mod plays;
mod queue;
mod ranks;

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{Any, AnyPool, AssertSqlSafe, Executor, SqlSafeStr, Transaction};

use crate::failure::{Failure, Outcome};
use queue::Queue;

pub use accounts::{Identity, OwnPlay};
pub use codes::{Purpose, Visit};
pub use players::{Device, Me};
pub use plays::{Judged, Page, Receipt, Table, Window};
pub use ranks::{SPAN_SIZES, Standing};

/// Written for PostgreSQL.
const MIGRATIONS: [&str; 1] = [include_str!("../migrations/1_first_tables.sql")];
/// With `FULL`, a commit is on the disk before it is acknowledged.
const SQLITE_SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";
/// PostgreSQL has room for only some thousand locks, and each day makes a table, so tables share them.
const TABLE_LOCKS: usize = 256;

/// A player or a table. Outside the database it is text, since JSON's numbers are too short.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Id(pub i64);

impl Id {
    /// Which of the [`TABLE_LOCKS`] is this table's. It rises with the id.
    fn lock_number(self) -> usize {
        ((self.0 >> 56) + 128) as usize
    }
}

impl fmt::Display for Id {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{:016x}", self.0)
    }
}

impl FromStr for Id {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = u64::from_str_radix(text, 16).map_err(|_| format!("{text:?} is not an id"))?;
        Ok(Self(number.cast_signed()))
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// All that the server keeps.
pub struct Store {
    readers: AnyPool,
    writers: AnyPool,
    is_postgres: bool,
    queues: [Queue; TABLE_LOCKS],
    /// Tests make these small, so that a few players fill many spans.
    pub span_sizes: [i64; 3],
}

impl Store {
    /// Connects, and brings the tables up to date. An SQLite file is made if it is missing.
    pub async fn open(url: &str) -> Result<Self> {
        sqlx::any::install_default_drivers();
        // The URL may hold a password, so no message repeats it.
        let store = match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => Self::on_postgres(url).await,
            Some(("sqlite", file)) if !file.contains(":memory:") => Self::on_sqlite(url).await,
            _ => bail!("--database must be sqlite:FILE or postgres://USER@HOST/NAME"),
        };
        let store = store.context("cannot open the database")?;
        let migrations = (1..).zip(MIGRATIONS).map(|(version, sql)| {
            // A checkout's line ends must not change the checksum.
            let sql = AssertSqlSafe(store.in_dialect(&sql.replace('\r', ""))).into_sql_str();
            Migration::new(version, "".into(), MigrationType::Simple, sql, false)
        });
        let migrator = Migrator::with_migrations(migrations.collect());
        let migrated = migrator.run(&store.writers).await;
        migrated.context("cannot bring the database up to date")?;
        Ok(store)
    }

    async fn on_postgres(url: &str) -> sqlx::Result<Self> {
        // A pool would try for half a minute, and then not say what was wrong.
        <sqlx::AnyConnection as sqlx::Connection>::connect(url).await?;
        let pool = AnyPoolOptions::new().connect(url).await?;
        Ok(Self::new(pool.clone(), pool, true))
    }

    async fn on_sqlite(url: &str) -> sqlx::Result<Self> {
        let joint = if url.contains('?') { '&' } else { '?' };
        let url = format!("{url}{joint}mode=rwc");
        let options = AnyPoolOptions::new()
            .test_before_acquire(false)
            .after_connect(|it, _| Box::pin(async { it.execute(SQLITE_SETTINGS).await.map(drop) }));
        // SQLite has one writer at a time. Those who queue here are served in order.
        let writers = options.clone().max_connections(1).connect(&url).await?;
        let readers = options.max_connections(4).connect(&url).await?;
        Ok(Self::new(readers, writers, false))
    }

    fn new(readers: AnyPool, writers: AnyPool, is_postgres: bool) -> Self {
        Self {
            readers,
            writers,
            is_postgres,
            queues: std::array::from_fn(|_| Queue::default()),
            span_sizes: SPAN_SIZES,
        }
    }

    fn in_dialect(&self, sql: &str) -> String {
        if self.is_postgres {
            return sql.into();
        }
        sql.replace("BYTEA", "BLOB")
            .replace("BIGSERIAL PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT")
    }

    /// Waits for the queries under way, and disconnects.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }

    /// Fails unless the database answers.
    pub async fn check_health(&self) -> Outcome<()> {
        self.readers.execute("SELECT 1").await?;
        Ok(())
    }

    /// For queries that must all see the same moment.
    async fn read(&self) -> Outcome<Transaction<'static, Any>> {
        let begin = match self.is_postgres {
            true => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            false => "BEGIN",
        };
        Ok(self.readers.begin_with(begin).await?)
    }

    async fn write(&self) -> Outcome<Change<'_>> {
        let begin = match self.is_postgres {
            true => "BEGIN ISOLATION LEVEL READ COMMITTED",
            false => "BEGIN IMMEDIATE",
        };
        let sql = self.writers.begin_with(begin).await?;
        Ok(Change { sql, store: self })
    }
}

/// What a change keeps to itself until it ends. They are taken in this order, and tables in the
/// order of their ids, so no two changes wait for each other.
enum Lock {
    /// For whatever joins or deletes players.
    Accounts,
    /// Keeps off whatever locks the accounts. Many may hold it at once.
    SteadyAccounts,
    Player(Id),
    Table(Id),
}

/// A transaction that writes. Unless it is committed, nothing has happened.
struct Change<'a> {
    sql: Transaction<'static, Any>,
    store: &'a Store,
}

impl Change<'_> {
    async fn lock(&mut self, lock: Lock) -> Outcome<()> {
        if !self.store.is_postgres {
            return Ok(());
        }
        let (kind, key) = match lock {
            Lock::Accounts | Lock::SteadyAccounts => (1, 0),
            Lock::Player(id) => (2, id.0 as i32),
            Lock::Table(id) => (3, id.lock_number() as i32),
        };
        let lock = sqlx::query(match lock {
            Lock::SteadyAccounts => "SELECT pg_advisory_xact_lock_shared($1, $2)",
            _ => "SELECT pg_advisory_xact_lock($1, $2)",
        });
        lock.bind(kind).bind(key).execute(&mut *self.sql).await?;
        Ok(())
    }

    async fn commit(self) -> Outcome<()> {
        self.sql.commit().await.map_err(Failure::from)
    }
}

fn now() -> i64 {
    chrono::Utc::now().timestamp()
}
