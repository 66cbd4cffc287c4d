//! Audio files to samples.

mod start;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use symphonia::core::codecs::audio::{AudioCodecId, AudioDecoder, well_known as codec};
use symphonia::core::errors::Error as MediaError;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::meta::StandardTag;
use symphonia::core::units::{Duration, Time};

use crate::{Error, MAX_SECONDS};

/// So many undecodable packets in a row are the end of the sound, not a scratch in it.
const MAX_BAD_PACKETS: usize = 200;

/// Decodes MP3, Ogg Vorbis, FLAC, WAV or AAC block by block. The format is told from the content.
///
/// The first sample is the one that Godot plays first. A damaged packet becomes silence of its
/// length, and a file that is cut off ends there.
pub struct Decoder {
    format: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: Track,
    sample_rate: u32,
    channels: usize,
    /// In seconds, if the headers state it or allow an estimate.
    duration: Option<f64>,
    is_extensible_wav: bool,
    title: Option<String>,
    artist: Option<String>,
    block: Vec<f32>,
    block_is_unread: bool,
    /// Encoder delay that the container's reader does not remove itself.
    frames_to_skip: u64,
    /// What damaged packets stood for, to be put before the next good one.
    frames_lost: u64,
    frames_decoded: u64,
}

impl Decoder {
    /// Reads the headers and the first block, which is quick however long the song is.
    pub fn new(mut source: impl Read + Seek + Send + Sync + 'static) -> Result<Self, Error> {
        let length = source.seek(SeekFrom::End(0))?;
        if length == 0 {
            return Err(Error::Empty);
        }
        let has_signature = start::has_signature(&mut source);
        // Any large file holds a few bytes that look like audio, and what fails there is no cause.
        Self::of_length(source, length).map_err(|error| match error {
            Error::Unsupported(_) | Error::Damaged(_) if !has_signature => Error::NotAudio,
            other => other,
        })
    }

    fn of_length(
        mut source: impl Read + Seek + Send + Sync + 'static,
        length: u64,
    ) -> Result<Self, Error> {
        let mp3_delay = start::mp3_delay(&mut source).unwrap_or(0);
        let mp4_delay = start::mp4_delay(&mut source, length).unwrap_or(0);
        let is_extensible_wav = start::is_extensible_wav(&mut source).unwrap_or(false);
        let length = length.max(start::mp4_length(&mut source).unwrap_or(0));
        let source = Box::new(Source { source, length });
        let mut format = probe(MediaSourceStream::new(source, Default::default()))?;
        let track = format.default_track(TrackType::Audio).cloned();
        let track = track.ok_or_else(|| Error::Unsupported("this file's codec".into()))?;
        let parameters = track.codec_params.as_ref().and_then(|any| any.audio());
        let parameters = parameters.ok_or(Error::NotAudio)?;
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .map_err(|error| match error {
                MediaError::Unsupported(_) => Error::Unsupported(codec_name(parameters.codec)),
                other => explain(other),
            })?;

        let frames_to_skip = match parameters.codec {
            codec::CODEC_ID_MP3 => mp3_delay.saturating_sub(track.delay.unwrap_or(0).into()),
            codec::CODEC_ID_AAC => mp4_delay,
            _ => 0,
        };
        let mut duration = (track.num_frames.zip(parameters.sample_rate))
            .map(|(frames, rate)| frames.saturating_sub(frames_to_skip) as f64 / f64::from(rate));
        if duration.is_none_or(|seconds| seconds > MAX_SECONDS) {
            // A header written before the length was known, or an estimate, may claim too much.
            if goes_past_limit(format.as_mut(), track.id) {
                return Err(Error::TooLong);
            }
            format = probe(format.into_inner())?;
            duration = None;
        }
        let mut decoder = Self {
            frames_to_skip,
            format,
            codec,
            track,
            sample_rate: 0,
            channels: 0,
            duration,
            is_extensible_wav,
            title: None,
            artist: None,
            block: Vec::new(),
            block_is_unread: true,
            frames_lost: 0,
            frames_decoded: 0,
        };
        decoder.read_tags();
        if !decoder.decode_block()? {
            return Err(Error::Damaged("it holds no sound".into()));
        }
        Ok(decoder)
    }

    /// [`new`](Self::new) for a file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(io::Error::from(ErrorKind::IsADirectory).into());
        }
        Self::new(File::open(path)?)
    }

    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Samples in a frame.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The title in the file's tags.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The artist in the file's tags.
    pub fn artist(&self) -> Option<&str> {
        self.artist.as_deref()
    }

    /// The ending that the file should have, if it is of a kind that Godot plays as it is.
    pub fn playable_extension(&self) -> Option<&'static str> {
        let container = self.format.format_info().short_name;
        match (container, self.codec.codec_params().codec) {
            _ if self.channels > 2 || self.is_extensible_wav => None,
            ("mp3", _) => Some("mp3"),
            ("ogg", codec::CODEC_ID_VORBIS) => Some("ogg"),
            (
                "wave",
                codec::CODEC_ID_PCM_U8
                | codec::CODEC_ID_PCM_S16LE
                | codec::CODEC_ID_PCM_S24LE
                | codec::CODEC_ID_PCM_S32LE
                | codec::CODEC_ID_PCM_F32LE
                | codec::CODEC_ID_PCM_F64LE,
            ) => Some("wav"),
            _ => None,
        }
    }

    /// The next interleaved samples, or `None` at the end.
    pub fn next_block(&mut self) -> Result<Option<&[f32]>, Error> {
        let found = std::mem::take(&mut self.block_is_unread) || self.decode_block()?;
        Ok(found.then_some(&self.block))
    }

    /// The share of the stated length that has been decoded, or 0 if none is stated.
    pub(crate) fn progress(&self) -> f32 {
        let seconds = self.frames_decoded as f64 / f64::from(self.sample_rate);
        self.duration
            .map_or(0.0, |whole| (seconds / whole).min(1.0) as f32)
    }

    fn read_tags(&mut self) {
        let mut metadata = self.format.metadata();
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

    /// Fills `block`, or returns false at the end.
    fn decode_block(&mut self) -> Result<bool, Error> {
        let mut bad_packets = 0;
        while bad_packets < MAX_BAD_PACKETS {
            let mut packet = match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => packet,
                Ok(Some(_)) => continue,
                Err(MediaError::IoError(error)) if error.kind() != ErrorKind::UnexpectedEof => {
                    return Err(error.into());
                }
                Err(MediaError::DecodeError(_)) => {
                    bad_packets += 1;
                    continue;
                }
                Ok(None) | Err(_) => break,
            };
            let is_mp3 = self.codec.codec_params().codec == codec::CODEC_ID_MP3;
            if is_mp3 && self.track.delay.is_none() {
                // Without a tag the length is a guess from the first frames: do not cut to it.
                packet.trim_end = Duration::ZERO;
            }
            let sound = self.codec.decode(&packet).ok().filter(|sound| {
                let layout = (sound.spec().rate(), sound.spec().channels().count());
                if self.channels == 0 {
                    (self.sample_rate, self.channels) = layout;
                }
                layout == (self.sample_rate, self.channels) && layout.0 > 0 && layout.1 > 0
            });
            let Some(sound) = sound else {
                bad_packets += 1;
                self.frames_lost += packet.dur.get().min(u16::MAX.into());
                continue;
            };
            let silence = std::mem::take(&mut self.frames_lost) as usize * self.channels;
            let samples = silence + sound.samples_interleaved();
            self.block.resize(samples, 0.0);
            self.block[..silence].fill(0.0);
            sound.copy_to_slice_interleaved(&mut self.block[silence..]);

            let frames = (self.block.len() / self.channels) as u64;
            let skipped = self.frames_to_skip.min(frames);
            self.block.drain(..skipped as usize * self.channels);
            self.frames_to_skip -= skipped;
            self.frames_decoded += frames - skipped;
            if self.frames_decoded as f64 > MAX_SECONDS * f64::from(self.sample_rate) {
                return Err(Error::TooLong);
            }
            if !self.block.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn probe(mut stream: MediaSourceStream<'static>) -> Result<Box<dyn FormatReader>, Error> {
    stream.seek(SeekFrom::Start(0))?;
    let hint = Default::default();
    symphonia::default::get_probe()
        .probe(&hint, stream, Default::default(), Default::default())
        .map_err(explain)
}

fn goes_past_limit(format: &mut dyn FormatReader, track_id: u32) -> bool {
    let limit = SeekTo::Time {
        time: Time::from(MAX_SECONDS as u32),
        track_id: Some(track_id),
    };
    format.seek(SeekMode::Accurate, limit).is_ok() && matches!(format.next_packet(), Ok(Some(_)))
}

fn explain(error: MediaError) -> Error {
    match error {
        MediaError::Unsupported(what) if what.contains("probe") => Error::NotAudio,
        MediaError::Unsupported(what) if what.contains("missing") => Error::Damaged(what.into()),
        MediaError::Unsupported(what) => Error::Unsupported(format!("this encoding ({what})")),
        MediaError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            Error::Damaged("it ends before the sound begins".into())
        }
        MediaError::IoError(error) => Error::Io(error),
        other => Error::Damaged(other.to_string()),
    }
}

fn codec_name(id: AudioCodecId) -> String {
    match id {
        codec::CODEC_ID_OPUS => "the Opus codec",
        codec::CODEC_ID_ALAC => "the Apple Lossless (ALAC) codec",
        codec::CODEC_ID_AC3 | codec::CODEC_ID_EAC3 => "the Dolby Digital (AC-3) codec",
        codec::CODEC_ID_MP1 | codec::CODEC_ID_MP2 => "MPEG audio of layer 1 or 2",
        codec::CODEC_ID_AAC => "AAC other than mono or stereo AAC-LC",
        _ => "this file's codec",
    }
    .into()
}

struct Source<S> {
    source: S,
    length: u64,
}

impl<S: Read> Read for Source<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer)
    }
}

impl<S: Seek> Seek for Source<S> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(match to {
            SeekFrom::End(offset) => SeekFrom::Start(self.length.saturating_add_signed(offset)),
            other => other,
        })
    }
}

impl<S: Read + Seek + Send + Sync> MediaSource for Source<S> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length)
    }
}
