//! The `rhythm-server` command.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use rhythm_server::store::{Id, Store};
use rhythm_server::{Settings, judge, serve};

/// Accounts, profiles, and leaderboards that judge each play again.
#[derive(Parser)]
#[command(version, subcommand_negates_reqs = true)]
struct Arguments {
    #[command(flatten)]
    settings: Option<Settings>,
    /// sqlite:FILE, or postgres://USER@HOST/NAME with its password there or in PGPASSWORD
    #[arg(long, global = true, value_name = "URL")]
    #[arg(default_value = "sqlite:rhythm.sqlite")]
    database: String,
    #[command(subcommand)]
    removal: Option<Removal>,
}

#[derive(Subcommand)]
enum Removal {
    /// Give a player their made-up name again
    RemoveName {
        /// The "player" of an entry on a board
        player: Id,
    },
    /// Take a play off its board for good. The player's next best takes its place
    RemovePlay {
        /// The "play" of an entry on a board
        play: i64,
    },
}

#[tokio::main]
async fn main() -> ExitCode {
    let arguments = Arguments::parse();
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_target(false)
        .init();
    match run(arguments).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(arguments: Arguments) -> Result<()> {
    let database = &arguments.database;
    match (arguments.removal, arguments.settings) {
        (Some(removal), _) => {
            let store = Store::open(database).await?;
            match removal {
                Removal::RemoveName { player } => store.rename(player, None).await?,
                Removal::RemovePlay { play } => store.remove_play(play).await?,
            }
            store.close().await;
            Ok(())
        }
        (None, Some(settings)) => serve(settings, database, judge).await,
        (None, None) => anyhow::bail!("--boards and --listen are needed"),
    }
}
