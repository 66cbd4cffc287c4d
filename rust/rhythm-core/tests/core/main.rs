//! Tests of the core through its public interface, a module to a subject.

mod calibration;
mod chart;
mod chart_file;
mod check;
mod clock;
mod edit;
mod format;
mod heap;
mod input;
mod judge;
mod library;
mod playback;
mod playthrough;
mod profile;
mod rules;
mod schedule;
mod scroll;
mod synth;
mod tempo;
mod verify;
mod windows;

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::with_cases(cases)
    }
}
