//! Plays back the recordings in samples/traces: 20 s each of when Godot 4.6.3 mixed, on a Linux
//! virtual machine with the dummy driver or with PulseAudio playing into nothing.
//!
//! A row is a frame of the game, and begins with the microseconds since the last. If sound was mixed
//! meanwhile, there follow the audio frames mixed, the microseconds since the latest mix, and now
//! and then the driver's latency in microseconds.

use std::path::Path;

use rhythm_core::clock::Mix;
use rhythm_core::stats::median;

use super::run::{Callback, Run};

const RATE: f64 = 44_100.0;

/// `frames` is what one callback of the recorded driver mixes. The truth is a line fitted to the
/// mixes before `fit_until`, since nothing recorded what was heard.
pub fn replay(name: &str, frames: u32, fit_until: f64) -> Run {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/core/samples/traces");
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    let length = f64::from(frames) / RATE;
    let (mut times, mut callbacks) = (Vec::new(), Vec::new());
    let (mut time, mut position) = (0.0, 0.0);
    for line in text.lines() {
        let row: Vec<f64> = line.split(',').map(|it| it.parse().unwrap()).collect();
        time += row[0] / 1e6;
        times.push(time);
        let [_, mixed, since, ..] = row[..] else {
            continue;
        };
        position += mixed / RATE;
        callbacks.push(Callback {
            mix: Mix {
                system_time: time - since / 1e6,
                output_time: position - length,
                // The driver's figure falls as time passes, and counts the block that was just mixed.
                latency: (row.get(3)).map(|latency| ((latency + since) / 1e6 - length).max(0.0)),
            },
            mixed_until: position,
        });
    }
    let mixes = callbacks.iter().map(|callback| callback.mix);
    let mixes: Vec<Mix> = mixes.filter(|mix| mix.system_time < fit_until).collect();
    Run::new(&callbacks, times, fit_line(&mixes))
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
