//! Plays back the recordings of Godot's mix cadence in ../shared/traces.

use std::io::{Write, stderr};
use std::path::Path;

use rhythm_core::clock::Mix;
use rhythm_core::stats::median;

use super::device::LATENCY_INTERVAL;
use super::run::{Callback, Run};

const RATE: f64 = 44_100.0;

/// `frames` is what one callback of the recorded driver mixes. The truth is a line fitted to the
/// mixes before `fit_until`, since nothing recorded what was heard.
///
/// A clone may have no ../shared. Then there is no run, and a line on the terminal says so.
pub fn replay(name: &str, frames: u32, fit_until: f64) -> Option<Run> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/traces");
    if !folder.exists() {
        #[expect(clippy::explicit_write, reason = "the harness swallows `eprintln!`")]
        writeln!(stderr(), "NOT TESTED: ../shared/traces/{name} is absent").unwrap();
        return None;
    }
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    let rows: Vec<[f64; 4]> = text.lines().skip(1).map(parse_row).collect();

    let length = f64::from(frames) / RATE;
    let mut callbacks = Vec::new();
    let mut next_latency = 0.0;
    for pair in rows.windows(2).filter(|pair| pair[1][1] > pair[0][1]) {
        let [usec, position, since, latency] = pair[1];
        // The driver's figure falls as time passes, and counts the block that was just mixed.
        let latency = (position >= next_latency).then(|| {
            next_latency = position + (LATENCY_INTERVAL as f64 - 0.5) * length;
            (latency + since - length).max(0.0)
        });
        callbacks.push(Callback {
            mix: Mix {
                system_time: usec / 1e6 - since,
                output_time: position - length,
                latency,
            },
            mixed_until: position,
        });
    }
    let mixes = callbacks.iter().map(|callback| callback.mix);
    let mixes: Vec<Mix> = mixes.filter(|mix| mix.system_time < fit_until).collect();
    let frames = rows.iter().map(|row| row[0] / 1e6);
    Some(Run::new(&callbacks, frames, fit_line(&mixes)))
}

fn parse_row(line: &str) -> [f64; 4] {
    let mut fields = line.split(',');
    std::array::from_fn(|_| fields.next().unwrap().parse().unwrap())
}

/// The median of the slopes between mixes half the recording apart, which outliers cannot tilt.
fn fit_line(mixes: &[Mix]) -> impl Fn(f64) -> f64 + use<> {
    let pairs = mixes.iter().zip(&mixes[mixes.len() / 2..]);
    let slope = median(
        pairs.map(|(a, b)| (b.output_time - a.output_time) / (b.system_time - a.system_time)),
    );
    let origins = mixes.iter();
    let origin = median(origins.map(|mix| mix.output_time - slope * mix.system_time));
    move |time| origin + slope * time
}
