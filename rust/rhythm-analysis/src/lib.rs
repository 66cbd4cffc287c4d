//! Decodes a song, finds its onsets, tempo and bars, and generates charts from them.
//!
//! [`analyze`] takes a [`Decoder`] to an [`Analysis`]. Samples from anywhere else go through an
//! [`Analyzer`]. The result depends on the samples alone, never on block sizes or threads.

mod analysis;
mod analyzer;
mod beat;
mod both;
mod decoder;
mod error;
mod features;
mod generate;
mod onsets;
mod outline;
mod pcm;
mod snap;
mod stats;
mod stored;
mod texture;

pub use analysis::{Analysis, BANDS, Curve, Onset, Reading, ReadingKind, Waveform};
pub use analyzer::{Analyzer, analyze};
pub use decoder::Decoder;
pub use error::{Error, MAX_SECONDS};
pub use generate::{Difficulty, Recipe, generate};
pub use pcm::Pcm;
pub use snap::{GridOnset, snap};
pub use texture::{Fingerprint, Texture};
