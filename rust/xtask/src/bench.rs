//! The benchmarks. Each prints its figures beside a peer or a baseline of the same run.

mod analysis;
mod charts;
mod clock;
mod long_charts;
mod scripts;
mod server;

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
    /// The cost of a frame with 200 note scenes in view
    Spawner,
    /// The audio thread's worst block, and a kept pitch after five minutes
    Mixer,
    /// The clock's drift in a simulated hour
    Hour,
    /// The cost of a note in a simulated hour of Endless
    Endless,
    /// Ring's shader with and without its first pass (needs Xvfb)
    Tunnel,
    /// Reading charts, against Python's simfile (needs Python and ../shared)
    Charts,
    /// Listing 5,000 songs in Lanes (needs Linux for the memory)
    Library,
    /// Building a tempo map an entry at a time
    Tempo,
    /// Analysing songs, against aubio (needs python3-aubio, GNU time and ../shared)
    Analysis,
    /// The chart editor with 200 and with 20,000 notes
    Editor,
    /// Plays verified each second, and ranks among a million players (needs PostgreSQL and Linux)
    Server,
    /// Half an hour of random play in the four games and the examples (runs only if it is named)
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
            Bench::Clock => clock::recorded(workspace, godot),
            Bench::Hour => clock::simulated_hour(workspace),
            Bench::Input => scripts::in_a_window(workspace, godot, "input.gd"),
            Bench::Tunnel => scripts::in_a_window(workspace, godot, "tunnel.gd"),
            Bench::Cost => scripts::headless(workspace, godot, "cost.gd"),
            Bench::Spawner => scripts::headless(workspace, godot, "spawner.gd"),
            Bench::Mixer => scripts::headless(workspace, godot, "mixer.gd"),
            Bench::Endless => scripts::headless(workspace, godot, "endless.gd"),
            Bench::Library => scripts::headless(workspace, godot, "library.gd"),
            Bench::Tempo => scripts::headless(workspace, godot, "tempo.gd"),
            Bench::Soak => scripts::headless(workspace, godot, "soak.gd"),
            Bench::Editor => scripts::in_the_editor(workspace, godot, "editor.gd"),
            Bench::Analysis => analysis::run(workspace),
            Bench::Server => server::run(workspace),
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
    let full = workspace.shared().join(path);
    ensure!(full.exists(), "../shared/{path} is absent");
    Ok(full)
}
