//! `rhythm verify`: a replay judged again, as a leaderboard would.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rhythm_core::chart::{Chart, check_file_size};
use rhythm_core::format::ReadOptions;
use rhythm_core::judge::Replay;
use rhythm_core::library;
use rhythm_core::rules::Rules;
use rhythm_core::verify::Board;
use serde::Serialize;

use crate::files::{folder_of, location_of, name_of};
use crate::rules::read_rules;

/// Judges a replay's inputs again, and prints its score as JSON, or why it is refused
#[derive(clap::Args)]
pub struct Args {
    /// The chart that was played. One with no notes stands for Endless, from its tempo
    chart: PathBuf,
    /// A file from RhythmReplay.save_to_file
    replay: PathBuf,
    /// The rules that it must have been played by: a preset, or a file from the editor
    #[arg(long, value_name = "PRESET_OR_FILE", default_value = "lanes")]
    rules: String,
    /// The date of Endless's daily challenge, such as 2031-01-31
    #[arg(long, value_name = "DATE")]
    day: Option<String>,
}

#[derive(Serialize)]
struct Totals {
    score: i64,
    accuracy: f64,
    max_combo: i64,
}

pub fn run(args: &Args) -> Result<()> {
    let rules = read_rules(&args.rules)?;
    let replay = read_replay(&args.replay).with_context(|| args.replay.display().to_string())?;
    let chart = read_chart(&args.chart, &rules, &replay)
        .with_context(|| args.chart.display().to_string())?;
    let mut board = Board::new(chart, rules);
    if let Some(day) = &args.day {
        board = board.on_day(day).context("--day")?;
    }
    let verified = (board.verify(&replay)).with_context(|| args.replay.display().to_string())?;
    let json = serde_json::to_string(&Totals {
        score: verified.score,
        accuracy: verified.accuracy,
        max_combo: verified.max_combo,
    })?;
    Ok(writeln!(std::io::stdout(), "{json}")?)
}

fn read_replay(path: &Path) -> Result<Replay> {
    check_file_size(File::open(path)?.metadata()?.len())?;
    Ok(Replay::from_json(&std::fs::read(path)?)?)
}

/// Of a file with several difficulties, the one that was played.
fn read_chart(path: &Path, rules: &Rules, replay: &Replay) -> Result<Chart> {
    let (disk, location) = location_of(&folder_of(path)?)?;
    let options = ReadOptions {
        kinds: !rules.kinds.is_empty(),
        ..ReadOptions::default()
    };
    let mut charts = library::open(&disk, &location, &name_of(path), &options)?.charts;
    let played = charts.iter().position(|chart| replay.fits(chart));
    Ok(charts.swap_remove(played.unwrap_or(0)))
}
