//! The analysis of made-up songs and files, whose right answers are known.

mod answers;
mod band;
mod decoding;
mod played;
mod sounds;
mod tempo;
