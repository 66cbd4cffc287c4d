//! Times the server on loopback. `cargo xtask bench server` runs it.
//!
//! The server is this program again, in a process of its own, so that its CPU time can be told
//! from its clients', and so that the baseline can leave out the verifying.

#[path = "../tests/server/replays.rs"]
mod replays;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Instant;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rhythm_core::Invalid;
use rhythm_core::rules::Rules;
use rhythm_core::verify::{Board, Verified};
use rhythm_server::store::{Id, SPAN_SIZES, Standing};
use rhythm_server::{Judge, Settings, judge, serve};
use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use xtask::Postgres;

const NOTES: usize = 1000;
const PLAYS: usize = 3000;
const PLAYERS: usize = 1000;
const CLIENTS: usize = 32;
const CROWDS: [i64; 2] = [10_000, 1_000_000];
const READS: usize = 2000;

#[derive(Parser)]
struct Serving {
    #[command(flatten)]
    settings: Settings,
    #[arg(long)]
    database: String,
    #[arg(long)]
    trusting: bool,
}

fn main() -> Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    if let Ok(it) = Serving::try_parse() {
        tracing_subscriber::fmt()
            .with_writer(std::io::stderr)
            .init();
        let judge: Judge = if it.trusting { trust } else { judge };
        return runtime.block_on(serve(it.settings, &it.database, judge));
    }
    sqlx::any::install_default_drivers();
    let (folder, postgres) = (tempfile::tempdir()?, Postgres::start(&[])?);
    let folder = folder.path();
    let chart = replays::chart(NOTES);
    fs::write(folder.join("song.rchart"), chart.to_rchart())?;
    let rules = Rules::preset("lanes")?;
    let file = |index| replays::replay(&chart, &rules, NOTES - index % 7, index as i64);
    let files: Vec<String> = (0..PLAYS).map(|index| file(index).to_string()).collect();

    let databases = [("SQLite", None), ("PostgreSQL", Some(&postgres))];
    for (name, postgres) in databases {
        println!("\n{name}, plays of {} kB", files[0].len() / 1000);
        for (label, trusting) in [("verified and stored", false), ("only stored", true)] {
            let (seconds, cpu) = Server::start(folder, postgres, trusting)?.time_plays(&files)?;
            let (rate, cpu) = (PLAYS as f64 / seconds, cpu * 1e3 / PLAYS as f64);
            println!("  {label:<20} {rate:>5.0} a second, {cpu:.2} ms of CPU each");
        }
    }
    for (name, postgres) in databases {
        println!("\n{name}, reading");
        let start = || Server::start(folder, postgres, false);
        for (label, scores) in [("spread", 1_000_000), ("all tied", 1)] {
            let servers = [start()?, start()?];
            let mut crowds = Vec::new();
            for (server, size) in servers.iter().zip(CROWDS) {
                crowds.push(runtime.block_on(server.crowd(size, scores))?);
            }
            println!("  scores {label:<13} median ms at {CROWDS:?}, ratio; then the CPU's");
            compare_reads(&servers, &crowds)?;
        }
    }
    Ok(())
}

/// Takes any file for a new play, of one of a few scores.
fn trust(_: &Board, _: &[u8]) -> Result<Verified, Invalid> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let count = COUNT.fetch_add(1, Ordering::Relaxed);
    Ok(Verified {
        score: -((count % 7) as i64),
        accuracy: 100.0,
        max_combo: 0,
        mark: count.to_le_bytes().into(),
    })
}

/// The two boards are read turn about, so that whatever else the machine does falls on both.
fn compare_reads(servers: &[Server; 2], crowds: &[Vec<Id>]) -> Result<()> {
    type Query = fn(usize, Id) -> String;
    let page: Query = |rank, _| format!("from={rank}&count=20");
    let rank: Query = |_, player| format!("around={player}&count=1");
    let mut dice = fastrand::Rng::with_seed(1);
    for (label, query) in [("a page of 20", page), ("a player's rank", rank)] {
        let (mut times, mut cpu) = ([Vec::new(), Vec::new()], [0.0; 2]);
        for side in [0, 1].repeat(4) {
            let (server, crowd) = (&servers[side], &crowds[side]);
            let cpu_before = server.cpu_seconds();
            for _ in 0..READS / 4 {
                let (rank, began) = (dice.usize(1..=crowd.len()), Instant::now());
                let page = server.read(&query(rank, crowd[rank - 1]))?;
                times[side].push(began.elapsed().as_secs_f64() * 1e3);
                let first = &page["entries"][0];
                let is_right = first["player"] == crowd[rank - 1].to_string();
                ensure!(is_right && first["rank"] == rank, "at {rank}: {first}");
            }
            cpu[side] += (server.cpu_seconds() - cpu_before) * 1e3 / READS as f64;
        }
        let medians = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[READS / 2]
        });
        let [wall, cpu] =
            [medians, cpu].map(|[few, many]| format!("{few:.2} {many:.2} {:.2}x", many / few));
        println!("    {label:<18} {wall}; {cpu}");
    }
    Ok(())
}

struct Server {
    process: Child,
    postgres: Option<u32>,
    url: String,
    database: String,
    agent: ureq::Agent,
}

impl Server {
    fn start(folder: &Path, postgres: Option<&Postgres>, trusting: bool) -> Result<Self> {
        let file = folder.join(format!("{}.sqlite", fastrand::u64(..)));
        let sqlite = Ok(format!("sqlite:{}", file.display()));
        let database = postgres.map_or(sqlite, Postgres::add_database)?;
        let mut process = Command::new(env::current_exe()?)
            .args(["--listen=127.0.0.1:0", "--no-rate-limit"])
            .args(["--database", &database, "--boards"])
            .arg(folder)
            .args(trusting.then_some("--trusting"))
            .stdout(Stdio::piped())
            .stderr(fs::File::create(file.with_extension("log"))?)
            .spawn()?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().context("no output")?).read_line(&mut line)?;
        let url = line.split_whitespace().last().context("no server")?.into();
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .max_idle_connections(CLIENTS);
        Ok(Self {
            process,
            postgres: postgres.map(Postgres::process_id),
            url,
            database,
            agent: config.max_idle_connections_per_host(CLIENTS).build().into(),
        })
    }

    fn post(&self, path: &str, token: &str, body: &str) -> Result<Value> {
        let request = self.agent.post(format!("{}/v1/{path}", self.url));
        let request = request.header("authorization", format!("Bearer {token}"));
        let body = request.send(body)?.into_body().read_to_vec()?;
        Ok(serde_json::from_slice(&body)?)
    }

    fn read(&self, query: &str) -> Result<Value> {
        let request = (self.agent).get(format!("{}/v1/boards/song?{query}", self.url));
        let body = request.call()?.into_body().read_to_vec()?;
        Ok(serde_json::from_slice(&body)?)
    }

    /// The seconds on the clock and of CPU that it takes to send them all to one board.
    fn time_plays(&self, files: &[String]) -> Result<(f64, f64)> {
        let players = (0..PLAYERS).map(|_| self.post("players", "", ""));
        let players = players.collect::<Result<Vec<_>>>()?;
        let (next, began, cpu) = (AtomicUsize::new(0), Instant::now(), self.cpu_seconds());
        let client = || loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(file) = files.get(index) else { break };
            let token = players[index % PLAYERS]["token"].as_str().unwrap();
            self.post("boards/song/plays", token, file).unwrap();
        };
        thread::scope(|scope| (0..CLIENTS).for_each(|_| drop(scope.spawn(client))));
        let taken = (began.elapsed().as_secs_f64(), self.cpu_seconds() - cpu);
        ensure!(self.read("count=1")?["total"] == PLAYERS, "plays were lost");
        Ok(taken)
    }

    /// Fills the board as that many plays would have, and gives its players from the best.
    async fn crowd(&self, size: i64, scores: i64) -> Result<Vec<Id>> {
        let table = serde_json::from_value::<Id>(self.read("count=1")?["table"].take())?.0;
        let mut dice = fastrand::Rng::with_seed(2);
        let place = |play| {
            let score = dice.i64(0..scores);
            (Standing { score, play }.to_bytes(), dice.i64(..))
        };
        let mut places: Vec<_> = (1..=size).map(place).collect();
        let blob = |bytes: &[u8]| {
            let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            match self.postgres {
                Some(_) => format!("'\\x{digits}'"),
                None => format!("x'{digits}'"),
            }
        };
        let players = places.iter().map(|it| format!("({}, 'Somebody')", it.1));
        let rows = (places.iter()).map(|it| format!("({table}, {}, {})", blob(&it.0), it.1));
        let (players, rows): (Vec<_>, Vec<_>) = (players.collect(), rows.collect());
        places.sort();
        let mut spans = Vec::new();
        for (level, most) in (1..).zip(SPAN_SIZES) {
            // Spans that are halved when full are three quarters full on average.
            for (index, span) in places.chunks(most as usize * 3 / 4).enumerate() {
                let start = blob(if index == 0 { &[0] } else { &span[0].0 });
                spans.push(format!("({table}, {level}, {start}, {})", span.len()));
            }
        }
        let mut database = AnyConnection::connect(&self.database).await?;
        let mut sql = database.begin().await?;
        for (columns, rows) in [
            ("players (id, name)", players),
            ("places (score_table, standing, player)", rows),
            ("spans (score_table, level, start, size)", spans),
        ] {
            for batch in rows.chunks(5000) {
                let insert = format!("INSERT INTO {columns} VALUES {}", batch.join(","));
                let insert = sqlx::raw_sql(AssertSqlSafe(insert));
                insert.execute(&mut *sql).await?;
            }
        }
        sql.commit().await?;
        if self.postgres.is_some() {
            // Else it would do this by itself, in the middle of the timing.
            let tidy = sqlx::raw_sql("VACUUM ANALYZE");
            tidy.execute(&mut database).await?;
        }
        database.close().await?;
        Ok(places.into_iter().map(|place| Id(place.1)).collect())
    }

    /// Of the server and its database.
    fn cpu_seconds(&self) -> f64 {
        let roots: Vec<_> = self
            .postgres
            .into_iter()
            .chain([self.process.id()])
            .collect();
        let ticks = |process: fs::DirEntry| {
            let id = process.file_name().to_str()?.parse().ok()?;
            let stat = fs::read_to_string(process.path().join("stat")).ok()?;
            let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
            let is_ours = roots.contains(&id) || roots.contains(&fields[1].parse().ok()?);
            let times = fields[11..15].iter().flat_map(|it| it.parse::<f64>());
            is_ours.then(|| times.sum::<f64>())
        };
        let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
        processes.filter_map(ticks).sum::<f64>() / 100.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
