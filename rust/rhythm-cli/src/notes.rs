//! `rhythm notes`: a chart's notes in seconds, as JSON.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rhythm_core::chart::Chart;
use serde_json::json;

/// Prints the time, lane and end of every note, as JSON
#[derive(clap::Args)]
pub struct Args {
    /// A chart file
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let read = || anyhow::Ok(Chart::from_rchart(&std::fs::read(&args.file)?)?);
    let chart = read().with_context(|| args.file.display().to_string())?;
    let notes: Vec<_> = chart
        .notes()
        .iter()
        .map(|note| {
            let end = note.is_hold().then(|| chart.end_time_of(note));
            (chart.time_of(note), note.lane, end)
        })
        .collect();
    let entry = json!({"name": chart.info.difficulty, "lanes": chart.lanes(), "notes": notes});
    writeln!(std::io::stdout(), "{}", json!({"charts": [entry]}))?;
    Ok(())
}
