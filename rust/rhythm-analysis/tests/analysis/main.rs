//! The analysis of made-up songs and files, whose right answers are known.

mod answers;
mod band;
mod decoding;
mod sounds;
mod tempo;
