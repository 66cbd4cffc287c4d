//! Judging. Charts here run at 60,000 BPM unless they say otherwise, so a beat is a millisecond.

mod beats;
mod holds;
mod jumps;
mod kinds;
mod presets;
mod replay;
mod shapes;
pub mod table;
mod timing;
