//! The packets of a file's sound, each with the frames that it stands for.

use std::io::ErrorKind;
use std::ops::Range;

use symphonia::core::codecs::audio::{AudioCodecParameters, well_known};
use symphonia::core::errors::Error as MediaError;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, Track, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::bytes::Bytes;
use crate::Error;

/// So many unreadable packets in a row are the end of the sound, not a scratch in it.
pub const MAX_BAD_PACKETS: usize = 200;
/// The frames in a packet of AAC, whose stated times may be rounded. No smaller gap is believed.
const AAC_FRAMES: u64 = 1024;

pub struct Packets {
    format: Box<dyn FormatReader>,
    track: Track,
    pub parameters: AudioCodecParameters,
    /// The timestamp of frame 0.
    origin: i64,
    frames_per_tick: f64,
    /// Where the last packet ended, unless there was a jump since.
    end: Option<u64>,
    /// Whether packets were missing.
    pub had_gap: bool,
}

impl Packets {
    pub fn open(bytes: &Bytes) -> Result<Self, Error> {
        let format = probe(bytes)?;
        let track = format.default_track(TrackType::Audio).cloned();
        let track = track.ok_or_else(|| Error::Unsupported("this file's codec".into()))?;
        let parameters = track.codec_params.as_ref().and_then(|any| any.audio());
        Ok(Self {
            parameters: parameters.ok_or(Error::NotAudio)?.clone(),
            format,
            track,
            origin: 0,
            frames_per_tick: 1.0,
            end: None,
            had_gap: false,
        })
    }

    /// Counts frames at `sample_rate`, from the timestamp `origin`.
    pub fn counting(mut self, sample_rate: u32, origin: i64) -> Self {
        self.origin = origin;
        if let Some(tick) = self.track.time_base {
            self.frames_per_tick =
                f64::from(sample_rate) * f64::from(tick.numer.get()) / f64::from(tick.denom.get());
        }
        self
    }

    pub fn is_ogg(&self) -> bool {
        self.format.format_info().short_name == "ogg"
    }

    pub fn is_only_track(&self) -> bool {
        self.format.tracks().len() == 1
    }

    /// The length that the headers claim.
    pub fn stated_frames(&self) -> Option<u64> {
        self.track.num_frames.map(|ticks| self.to_frames(ticks))
    }

    pub fn to_frames(&self, ticks: u64) -> u64 {
        (ticks as f64 * self.frames_per_tick).round() as u64
    }

    /// Goes to `frame` or a little before it. If the file does not allow that, it is of no more use.
    pub fn jump(mut self, frame: u64) -> Option<Self> {
        // symphonia's search never ends if it meets a packet of another track.
        if self.is_ogg() && !self.is_only_track() {
            return None;
        }
        let ticks = (frame as f64 / self.frames_per_tick) as i64;
        let target = SeekTo::Timestamp {
            ts: Timestamp::from(self.origin.saturating_add(ticks)),
            track_id: self.track.id,
        };
        self.format.seek(SeekMode::Accurate, target).ok()?;
        self.end = None;
        Some(self)
    }

    /// Nothing at the end, which is also where a file is cut off.
    pub fn next(&mut self) -> Result<Option<(Range<u64>, Packet)>, Error> {
        let mut bad_packets = 0;
        while bad_packets < MAX_BAD_PACKETS {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => {
                    return Ok(Some(self.place(packet)));
                }
                Ok(Some(_)) => {}
                Err(MediaError::IoError(error)) if error.kind() != ErrorKind::UnexpectedEof => {
                    return Err(error.into());
                }
                Err(MediaError::DecodeError(_)) => bad_packets += 1,
                Ok(None) | Err(_) => break,
            }
        }
        Ok(None)
    }

    fn place(&mut self, mut packet: Packet) -> (Range<u64>, Packet) {
        let length = match self.parameters.codec {
            well_known::CODEC_ID_AAC => AAC_FRAMES,
            well_known::CODEC_ID_MP3 => {
                // symphonia trims to a length that it guesses from the first frames.
                packet.trim_end = Duration::ZERO;
                let is_mpeg_1 = packet.data.get(1).is_some_and(|flags| flags & 8 != 0);
                if is_mpeg_1 { 1152 } else { 576 }
            }
            _ => self.to_frames(packet.dur.get()),
        };
        let stated = self.to_frames(start_of(&packet).saturating_sub(self.origin).max(0) as u64);
        let follows = |end: &u64| stated <= end.saturating_add(AAC_FRAMES);
        let start = self.end.filter(follows).unwrap_or(stated);
        self.had_gap |= self.end.is_some_and(|end| end != start);
        let end = start.saturating_add(length);
        self.end = Some(end);
        (start..end, packet)
    }
}

/// The timestamp of a packet's first frame that is played.
pub fn start_of(packet: &Packet) -> i64 {
    (packet.pts.get()).saturating_add_unsigned(packet.trim_start.get())
}

pub fn probe(bytes: &Bytes) -> Result<Box<dyn FormatReader>, Error> {
    let stream = MediaSourceStream::new(Box::new(bytes.clone()), Default::default());
    let hint = Default::default();
    Ok(symphonia::default::get_probe().probe(
        &hint,
        stream,
        Default::default(),
        Default::default(),
    )?)
}

impl From<MediaError> for Error {
    fn from(error: MediaError) -> Self {
        match error {
            MediaError::Unsupported(what) if what.contains("probe") => Self::NotAudio,
            MediaError::Unsupported(what) if what.contains("missing") => Self::Damaged(what.into()),
            MediaError::Unsupported(what) => Self::Unsupported(format!("this encoding ({what})")),
            MediaError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::Damaged("it ends before the sound begins".into())
            }
            MediaError::IoError(error) => Self::Io(error),
            other => Self::Damaged(other.to_string()),
        }
    }
}
