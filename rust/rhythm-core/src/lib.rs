//! The rules of Rhythm, free of any engine, audio device or system clock.
//!
//! Callers supply every time, so each rule can be tested by stepping it by hand.
//!
//! - [`tempo`] and [`chart`] say when notes are due.
//! - [`mod@format`] reads and writes other programs' charts, and [`check`] finds faults in any chart.
//! - [`library`] finds charts and their audio among a player's [`files`].
//! - [`edit`] changes a chart, and can take any change back.
//! - [`playback`] mixes a song, and [`clock`] says which part of it is being heard.
//! - [`schedule`] and [`judge`] turn song time and inputs into events, by the [`rules`].
//! - [`playthrough`] joins all of these into one song being played, with one stream of events.
//! - [`verify`] judges a replay again for a leaderboard, a run of [`endless`] included.
//! - [`input`] says when a press happened, and [`calibration`] how late a player is.
//! - [`profile`] keeps what a player has done, by way of [`json`] and [`storage`].
//! - [`synth`] makes clicks, tones and drums, and [`motion`] moves things to the beat.

pub mod calibration;
pub mod chart;
pub mod check;
pub mod clock;
pub mod edit;
pub mod endless;
pub mod files;
pub mod format;
pub mod input;
pub mod json;
pub mod judge;
pub mod library;
pub mod motion;
pub mod playback;
pub mod playthrough;
pub mod profile;
pub mod rules;
pub mod schedule;
pub mod stats;
pub mod storage;
pub mod synth;
pub mod tempo;
pub mod verify;

mod invalid;

pub use invalid::Invalid;
