//! The `rhythm` command. Each subcommand is a module with its `Args` and its `run`.

mod notes;

use std::process::ExitCode;

use clap::Parser;

/// Reads, converts, checks and generates rhythm game charts.
#[derive(Parser)]
#[command(name = "rhythm", version)]
enum Command {
    Notes(notes::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Notes(args) => notes::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
