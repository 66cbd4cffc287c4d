//! `rhythm notes`: a chart's notes in seconds, as JSON.

use std::io::Write;

use anyhow::Result;
use rhythm_core::chart::{Chart, Note};
use serde::Serialize;

use crate::sources::Sources;
use crate::terminal::printable;

/// Prints the time, lane and end of every note: a line of JSON for each file
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
}

#[derive(Serialize)]
struct FileNotes<'a> {
    file: &'a str,
    charts: Vec<ChartNotes<'a>>,
}

#[derive(Serialize)]
struct ChartNotes<'a> {
    name: &'a str,
    lanes: usize,
    notes: Vec<(f64, usize, Option<f64>)>,
    /// Of each note, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    kinds: Option<Vec<&'a str>>,
}

pub fn run(args: &Args) -> Result<()> {
    args.sources.each(|source| {
        let json = serde_json::to_string(&FileNotes {
            file: &source.path.to_string_lossy(),
            charts: source
                .song
                .charts
                .iter()
                .map(|it| notes_of(it, args.sources.kinds))
                .collect(),
        })?;
        Ok(writeln!(std::io::stdout(), "{}", printable(json))?)
    })
}

fn notes_of(chart: &Chart, has_kinds: bool) -> ChartNotes<'_> {
    // Judging counts whole microseconds, and further digits are only the noise of arithmetic.
    let round = |seconds: f64| (seconds * 1e6).round() / 1e6 + 0.0;
    let in_seconds = |note: &Note| {
        let end = note.is_hold().then(|| round(chart.end_time_of(note)));
        (round(chart.time_of(note)), note.lane, end)
    };
    ChartNotes {
        name: &chart.info.difficulty,
        lanes: chart.lanes(),
        notes: chart.notes().iter().map(in_seconds).collect(),
        kinds: has_kinds.then(|| chart.notes().iter().map(Note::kind).collect()),
    }
}
