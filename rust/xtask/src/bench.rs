//! The benchmarks. Each prints its figures beside a peer or a baseline of the same run.

mod analysis;
mod charts;
mod editor;
mod timing;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::{Godot, Workspace};

/// One benchmark.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Bench {
    /// The clock against a recording of the output (needs PulseAudio and ../shared)
    Clock,
    /// Real key presses sent to a window (needs Xvfb, libXtst and Python)
    Input,
    /// The cost of a note and of a frame
    Cost,
    /// A simulated hour of play
    Hour,
    /// Ring's shader with and without its first pass (needs Xvfb)
    Tunnel,
    /// Reading charts, against Python's simfile (needs Python and ../shared)
    Charts,
    /// Analysing songs, against aubio (needs python3-aubio, GNU time and ../shared)
    Analysis,
    /// The chart editor with 200 and with 20,000 notes
    Editor,
    /// Half an hour of random play in the four games (runs only if it is named)
    Soak,
}

/// Runs the benchmarks that are named, or all. One that cannot run does not stop the rest.
pub fn run(chosen: &[Bench], workspace: &Workspace, godot: &Godot) -> Result<()> {
    let is_chosen = |bench: &&Bench| match chosen {
        [] => **bench != Bench::Soak,
        _ => chosen.contains(bench),
    };
    let mut failures = 0;
    for bench in Bench::value_variants().iter().filter(is_chosen) {
        let about = bench.to_possible_value().unwrap_or_default();
        println!("\n== {}", about.get_name());
        let outcome = match bench {
            Bench::Clock => timing::clock(workspace, godot),
            Bench::Input => timing::input(workspace, godot),
            Bench::Cost => timing::cost(workspace, godot),
            Bench::Editor => editor::run(workspace, godot),
            Bench::Tunnel => timing::in_a_window(workspace, godot, "tunnel.gd"),
            Bench::Soak => timing::soak(workspace, godot),
            Bench::Hour => timing::hour(workspace),
            Bench::Analysis => analysis::run(workspace),
            Bench::Charts => charts::run(workspace),
        };
        if let Err(error) = outcome {
            println!("NOT MEASURED: {error:#}");
            failures += 1;
        }
    }
    ensure!(failures == 0, "{failures} of the benchmarks did not run");
    Ok(())
}

/// A file or a folder of the reference material that is kept beside the checkout.
fn shared(workspace: &Workspace, path: &str) -> Result<PathBuf> {
    let full = workspace.root().with_file_name("shared").join(path);
    ensure!(full.exists(), "../shared/{path} is absent");
    Ok(full)
}
