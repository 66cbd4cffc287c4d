//! Tests of the core through its public interface, a module to a subject.

mod calibration;
mod chart;
mod chart_file;
mod clock;
mod heap;
mod input;
mod judge;
mod playback;
mod rules;
mod schedule;
mod synth;
mod tempo;
