//! The `rhythm` command. Each subcommand is a module with its `Args` and its `run`.

mod analyze;
mod batch;
mod check;
mod convert;
mod files;
mod generate;
mod notes;
mod progress;
mod rules;
mod sources;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::Parser;

/// Analyses songs, generates, converts and checks rhythm game charts, and verifies replays
#[derive(Parser)]
#[command(name = "rhythm", version)]
enum Command {
    Generate(generate::Args),
    Analyze(analyze::Args),
    Convert(convert::Args),
    Check(check::Args),
    Notes(notes::Args),
    Verify(verify::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Notes(args) => notes::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Generate(args) => generate::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::print_error(&error);
            ExitCode::FAILURE
        }
    }
}
