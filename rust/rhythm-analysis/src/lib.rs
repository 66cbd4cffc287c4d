//! Decodes a song, finds its onsets, tempo and bars, and generates charts from them.
//!
//! [`analyze`] takes an [`AudioFile`] to an [`Analysis`]. Samples from anywhere else go through an
//! [`Analyzer`]. The result depends on the samples alone, never on block sizes or threads.

mod analysis;
mod analyzer;
mod audio_file;
mod beat;
mod both;
mod error;
mod features;
mod generate;
mod lead;
mod onsets;
mod outline;
mod pcm;
mod read_ahead;
mod snap;
mod song;
mod stats;
mod stored;
mod texture;
mod worker;

pub use analysis::{Analysis, BANDS, Curve, Onset, Reading, ReadingKind, Stretch, Waveform};
pub use analyzer::{Analyzer, analyze, analyze_blocks};
pub use audio_file::{AudioFile, Decoder, Playback, stepmania_lead_in};
pub use beat::Odds;
pub use error::{Error, MAX_SECONDS};
pub use generate::{Difficulty, Recipe, Style, generate};
pub use lead::Lead;
pub use pcm::Pcm;
pub use read_ahead::ReadAhead;
pub use snap::{GridOnset, snap};
pub use song::{Keeping, Song};
pub use texture::{Fingerprint, Texture};
pub use worker::{Progress, Worker, stop_workers};
