//! Audio files to samples.

use std::io::{Read, Seek};
use std::path::Path;

use crate::Error;

/// Decodes MP3, Ogg Vorbis, FLAC, WAV or AAC block by block. The format is told from the content.
pub struct Decoder {}

impl Decoder {
    /// Reads the headers and the first block, which is quick however long the song is.
    pub fn new(_source: impl Read + Seek + Send + Sync + 'static) -> Result<Self, Error> {
        Err(Error::NotAudio)
    }

    /// [`new`](Self::new) for a file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::new(std::fs::File::open(path)?)
    }

    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        0
    }

    /// Samples in a frame.
    pub fn channels(&self) -> usize {
        0
    }

    /// The length in seconds, if the headers state it or allow an estimate.
    pub fn duration(&self) -> Option<f64> {
        None
    }

    /// The title in the file's tags.
    pub fn title(&self) -> Option<&str> {
        None
    }

    /// The artist in the file's tags.
    pub fn artist(&self) -> Option<&str> {
        None
    }

    /// The next interleaved samples, or `None` at the end.
    pub fn next_block(&mut self) -> Result<Option<&[f32]>, Error> {
        Ok(None)
    }
}
