//! What falls due as song time passes: beats and bars, and a chart's notes and cues.
//!
//! Each keeps its place by index, so a slow frame loses nothing and a pause repeats nothing.

mod feed;
mod ticks;
mod travel;

pub use feed::{Due, Feed};
pub use ticks::{Tick, Ticker, Ticks};
