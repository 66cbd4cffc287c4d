//! The one answer about an audio file: whether it plays, where it starts and where it ends.

mod bytes;
mod codec;
mod decoder;
mod headers;
mod mp3;
mod packets;
mod part;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use rhythm_core::files::names::split_extension;
use symphonia::core::formats::FormatReader;
use symphonia::core::meta::StandardTag;

use crate::{Error, MAX_SECONDS, Pcm};
use bytes::Bytes;
pub use decoder::Decoder;
use part::Part;

/// The most that a song is allowed in memory as 16-bit samples: six minutes of a CD.
const MAX_HELD_BYTES: u64 = 64 << 20;

/// An MP3, Ogg Vorbis, FLAC, WAV or AAC file that has been measured. Its format is told from its
/// content, and its length from the sound that it holds, whatever its headers claim.
///
/// Time zero is the first sample after the encoder's stated delay. Files that were chained or joined
/// play one after another. Clones share the open file.
#[derive(Clone)]
pub struct AudioFile {
    /// At least one, all at one sample rate.
    parts: Arc<[Part]>,
    bytes: Bytes,
    /// The usual ending for its format.
    extension: &'static str,
    is_importable: bool,
    title: Option<String>,
    artist: Option<String>,
}

/// The way in which a game plays a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    /// Godot decodes it.
    Mp3 {
        /// Where it is to begin, past any tags and junk.
        first_byte: u64,
    },
    /// Godot decodes it.
    Vorbis,
    /// A [`Decoder`] does: beforehand, or as it plays if it is [long](AudioFile::is_long).
    Decoded,
}

impl AudioFile {
    /// Measures a file, which takes a small part of the time that decoding it does.
    pub fn new(source: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let bytes = Bytes::new(source)?;
        if bytes.len() == 0 {
            return Err(Error::Empty);
        }
        let has_signature = headers::has_signature(&bytes);
        // Any large file holds a few bytes that look like audio, and what fails there is no cause.
        Self::measure(bytes).map_err(|error| match error {
            Error::Unsupported(_) | Error::Damaged(_) if !has_signature => Error::NotAudio,
            other => other,
        })
    }

    /// [`new`](Self::new) for a path.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(io::Error::from(ErrorKind::IsADirectory).into());
        }
        Self::new(File::open(path)?)
    }

    fn measure(original: Bytes) -> Result<Self, Error> {
        let mut bytes = original.clone();
        let is_plain_wav = headers::mend_wav(&mut bytes).unwrap_or(false);
        headers::mend_mp4(&mut bytes);
        let mut format = packets::probe(&bytes)?;
        let extension = match format.format_info().short_name {
            "wave" => "wav",
            "isomp4" => "m4a",
            other => other,
        };
        let parts = match extension {
            "mp3" => mp3::parts(&bytes)?,
            "ogg" => Part::measure_each(headers::ogg_links(&bytes)?)?,
            _ => vec![Part::measure(bytes)?],
        };
        if parts.iter().all(|part| part.frames == 0) {
            return Err(Error::no_sound());
        }
        if (parts.iter()).any(|part| part.sample_rate != parts[0].sample_rate) {
            let layout = "a file that is chained or joined from parts of different sample rates";
            return Err(Error::Unsupported(layout.into()));
        }
        let mut file = Self {
            // An imported MP3 keeps its bytes, so a game can still decode them itself.
            is_importable: extension == "mp3"
                || matches!(&parts[..], [only] if (only.is_plain || is_plain_wav) && only.channels <= 2),
            parts: parts.into(),
            bytes: original,
            extension,
            title: None,
            artist: None,
        };
        if file.seconds() > MAX_SECONDS {
            return Err(Error::TooLong);
        }
        file.read_tags(format.as_mut());
        Ok(file)
    }

    fn read_tags(&mut self, format: &mut dyn FormatReader) {
        let mut metadata = format.metadata();
        let Some(revision) = metadata.skip_to_latest() else {
            return;
        };
        let of_tracks = revision.per_track.iter().map(|track| &track.metadata);
        for tag in of_tracks.chain([&revision.media]).flat_map(|all| &all.tags) {
            let (field, text) = match &tag.std {
                Some(StandardTag::TrackTitle(text)) => (&mut self.title, text.trim()),
                Some(StandardTag::Artist(text)) => (&mut self.artist, text.trim()),
                _ => continue,
            };
            if !text.is_empty() {
                field.get_or_insert_with(|| text.to_owned());
            }
        }
    }

    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.parts[0].sample_rate
    }

    /// Samples in a frame.
    pub fn channels(&self) -> usize {
        let counts = self.parts.iter().map(|part| part.channels);
        counts.fold(1, usize::max)
    }

    /// Exactly how many frames a [`Decoder`] gives.
    pub fn frames(&self) -> u64 {
        self.parts.iter().map(|part| part.frames).sum()
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.frames() as f64 / f64::from(self.sample_rate())
    }

    /// Whether another reading of it, which lasts `seconds`, has the same start and end.
    pub fn lasts(&self, seconds: f64) -> bool {
        is_same_length(self.seconds(), seconds)
    }

    /// The title in the file's tags.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The artist in the file's tags.
    pub fn artist(&self) -> Option<&str> {
        self.artist.as_deref()
    }

    /// Whether the Godot editor, which goes by a file's name, can import it, and an exported game
    /// then plays all of it.
    pub fn is_importable_as(&self, name: &str) -> bool {
        self.is_importable && split_extension(name).1.eq_ignore_ascii_case(self.extension)
    }

    /// The ending for a copy of its bytes. There is none if a copy had better be a plain WAV, which
    /// the editor can import.
    pub fn copy_extension(&self) -> Option<&'static str> {
        (self.is_importable || self.is_long()).then_some(self.extension)
    }

    /// How a game plays it. Godot is given only what it reads in full and without complaint.
    pub fn playback(&self) -> Playback {
        match (self.extension, &*self.parts) {
            ("mp3", [only]) if only.is_plain => Playback::Mp3 {
                first_byte: only.first_byte,
            },
            ("ogg", _) if self.is_importable => Playback::Vorbis,
            _ => Playback::Decoded,
        }
    }

    /// How many bytes it has.
    pub fn size(&self) -> u64 {
        self.bytes.len()
    }

    /// Its bytes, from the first.
    pub fn bytes(&self) -> impl Read + Seek + Send + use<> {
        self.bytes.clone()
    }

    /// Its bytes from `first_byte` on, all at once.
    pub fn read_from(&self, first_byte: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.size().saturating_sub(first_byte) as usize];
        (self.bytes.slice(first_byte..self.size())).read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Whether it is too long to be held in memory once it is decoded.
    pub fn is_long(&self) -> bool {
        Pcm::of(self).size(self.frames()) > MAX_HELD_BYTES
    }

    /// Its samples from the start.
    pub fn decoder(&self) -> Decoder {
        Decoder::new(self.clone(), 0)
    }

    /// Its samples from `frame` on.
    pub fn decoder_from(&self, frame: u64) -> Decoder {
        Decoder::new(self.clone(), frame)
    }
}

/// Godot keeps a length in 32 bits, which are good to half a millisecond at the limit.
pub(crate) fn is_same_length(seconds: f64, other: f64) -> bool {
    (seconds - other).abs() < 0.001
}

/// The seconds of an MP3 that come before time zero for StepMania, which trims no encoder delay and
/// plays most kinds of tag frame as silence. Other files have none. Only the file's start is read.
pub fn stepmania_lead_in(source: impl Read + Seek + Send + 'static) -> f64 {
    let bytes = Bytes::new(source).ok();
    let lead_in = bytes.and_then(|bytes| mp3::stepmania_lead_in(&bytes));
    lead_in.unwrap_or(0.0)
}
