//! Judging. Charts here run at 60,000 BPM unless they say otherwise, so a beat is a millisecond.

mod holds;
mod jumps;
mod presets;
mod replay;
mod table;
mod timing;
