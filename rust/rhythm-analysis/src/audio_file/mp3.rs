//! Finds the frames of an MP3 among tags and junk, and where one file was joined to another.
//!
//! An MP3 has no container, only a tag in place of its first frame that players read differently.

use std::io::{BufReader, Read};

use super::bytes::Bytes;
use super::headers;
use super::part::Part;
use crate::{Error, MAX_SECONDS};

/// What a decoder adds to the encoder's delay, in samples.
const DECODER_DELAY: u64 = 529;
/// More junk than this, in bytes, is the end of the sound.
const MAX_JUNK: u64 = 1 << 20;
/// A header, side information and a tag.
const START_BYTES: usize = 192;

/// The stretches of frames that follow each other without a break.
pub fn parts(bytes: &Bytes) -> Result<Vec<Part>, Error> {
    let mut reader = Reader::new(bytes);
    let (mut parts, mut position, mut seconds) = (Vec::new(), 0, 0.0);
    while let Some((first_byte, first)) = reader.find_frame(position) {
        let start = first_byte + first.tag.map_or(0, |_| first.size);
        let (mut count, mut is_plain) = (0, true);
        position = start;
        let goes_on = |frame: &Frame| frame.layout == first.layout && frame.tag.is_none();
        while let Some(frame) = reader.frame(position).filter(goes_on) {
            // Godot leaves out a frame that needs data from before the start, and so plays early.
            is_plain &= count > 0 || !frame.needs_earlier_frames;
            (position, count) = (position + frame.size, count + 1);
            seconds += frame.layout.samples as f64 / f64::from(frame.layout.sample_rate);
            if seconds > MAX_SECONDS + 1.0 {
                return Err(Error::TooLong);
            }
        }
        // symphonia does not know a lone frame for an MP3.
        if count < 2 {
            continue;
        }
        let tag = first.tag.unwrap_or_default();
        let padding = if tag.count == Some(count) {
            tag.padding
        } else {
            0
        };
        parts.push(Part {
            bytes: bytes.slice(start..position),
            first_byte,
            sample_rate: first.layout.sample_rate,
            channels: first.layout.channels,
            origin: 0,
            delay: tag.delay,
            frames: (count * first.layout.samples).saturating_sub(tag.delay + padding),
            is_plain,
        });
    }
    Ok(parts)
}

pub fn stepmania_lead_in(bytes: &Bytes) -> Option<f64> {
    if headers::is_container(bytes.at(0)?) {
        return None;
    }
    let (_, Frame { layout, tag, .. }) = Reader::new(bytes).find_frame(0)?;
    let silence = if tag?.is_xing { 0 } else { layout.samples };
    Some((silence + tag?.delay) as f64 / f64::from(layout.sample_rate))
}

#[derive(Clone, Copy, PartialEq)]
struct Layout {
    sample_rate: u32,
    channels: usize,
    /// In each channel of a frame.
    samples: u64,
}

struct Frame {
    layout: Layout,
    /// In bytes.
    size: u64,
    needs_earlier_frames: bool,
    /// What it holds instead of sound.
    tag: Option<Tag>,
}

#[derive(Clone, Copy, Default)]
struct Tag {
    /// Otherwise it is called Info or VBRI.
    is_xing: bool,
    /// The frames that follow it.
    count: Option<u64>,
    /// The samples that are no part of the song, at its start and at its end.
    delay: u64,
    padding: u64,
}

impl Frame {
    fn parse(bytes: &[u8; START_BYTES]) -> Option<Self> {
        const MPEG_1: [u64; 14] = [
            32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
        ];
        const MPEG_2: [u64; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
        let (kilobits, divisor, samples, side_sizes) = match (bytes[0], bytes[1] & 0xfe) {
            (0xff, 0xfa) => (MPEG_1, 1, 1152, [17, 32]),
            (0xff, 0xf2) => (MPEG_2, 2, 576, [9, 17]),
            (0xff, 0xe2) => (MPEG_2, 4, 576, [9, 17]),
            _ => return None,
        };
        let kilobits = kilobits.get(usize::from(bytes[2] >> 4).checked_sub(1)?)?;
        let sample_rate = [44_100, 48_000, 32_000].get(usize::from(bytes[2] >> 2 & 3))? / divisor;
        let channels = if bytes[3] >> 6 == 3 { 1 } else { 2 };
        let side = if bytes[1] & 1 == 0 { 6 } else { 4 };
        // Encoders disagree on whether a checksum moves the tag.
        let mut places = [4, side]
            .into_iter()
            .map(|at| at + side_sizes[channels - 1]);
        let tag = places.find_map(|at| Tag::parse(&bytes[at..]));
        Some(Self {
            layout: Layout {
                sample_rate,
                channels,
                samples,
            },
            size: samples * 125 * kilobits / u64::from(sample_rate) + u64::from(bytes[2] >> 1 & 1),
            needs_earlier_frames: bytes[side] != 0 || divisor == 1 && bytes[side + 1] >> 7 != 0,
            tag: tag.or(bytes[36..].starts_with(b"VBRI").then(Tag::default)),
        })
    }
}

impl Tag {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let is_xing = bytes.starts_with(b"Xing");
        if !is_xing && !bytes.starts_with(b"Info") {
            return None;
        }
        let has = |flag: u8| bytes[7] & flag != 0;
        let optional_fields = [(1, 4), (2, 4), (4, 100), (8, 4)].into_iter();
        let sizes = optional_fields.filter_map(|(flag, size)| has(flag).then_some(size));
        let encoder = &bytes[8 + sizes.sum::<usize>()..];
        let number = |bytes: &[u8]| (bytes.iter()).fold(0, |sum, it| sum << 8 | u64::from(*it));
        // Like Godot, this believes any encoder that gives its name.
        let trim = (encoder[0] != 0).then(|| number(&encoder[21..24]));
        Some(Self {
            is_xing,
            count: has(1).then(|| number(&bytes[8..12])),
            delay: trim.map_or(0, |trim| (trim >> 12) + DECODER_DELAY),
            padding: trim.map_or(0, |trim| (trim & 0xfff).saturating_sub(DECODER_DELAY)),
        })
    }
}

struct Reader {
    bytes: BufReader<Bytes>,
    length: u64,
    position: u64,
}

impl Reader {
    fn new(bytes: &Bytes) -> Self {
        Self {
            bytes: BufReader::with_capacity(1 << 15, bytes.clone()),
            length: bytes.len(),
            position: 0,
        }
    }

    /// What follows `position`, filled up with zeros at the file's end.
    fn at(&mut self, position: u64) -> Option<[u8; START_BYTES]> {
        let count = self.length.checked_sub(position)?.min(START_BYTES as u64);
        let step = position as i64 - self.position as i64;
        let mut bytes = [0; START_BYTES];
        self.bytes.seek_relative(step).ok()?;
        self.bytes.read_exact(&mut bytes[..count as usize]).ok()?;
        self.position = position + count;
        Some(bytes)
    }

    /// The frame at `position`, if all of it is there.
    fn frame(&mut self, position: u64) -> Option<Frame> {
        Frame::parse(&self.at(position)?).filter(|frame| position + frame.size <= self.length)
    }

    /// The next frame that another follows, as junk may look like one.
    fn find_frame(&mut self, mut position: u64) -> Option<(u64, Frame)> {
        for _ in 0..MAX_JUNK {
            let bytes = self.at(position)?;
            if let [b'I', b'D', b'3', 2..=4, 0, _, a, b, c, d, ..] = bytes
                && (a | b | c | d) < 0x80
            {
                position += 10 + ([a, b, c, d].iter()).fold(0, |sum, it| sum << 7 | u64::from(*it));
            } else if let Some(frame) = Frame::parse(&bytes)
                && let Some(next) = self.frame(position + frame.size)
                && next.layout.sample_rate == frame.layout.sample_rate
            {
                // The frame of a tag may have another number of channels than the sound.
                let layout = frame.tag.map_or(frame.layout, |_| next.layout);
                return Some((position, Frame { layout, ..frame }));
            } else {
                position += 1;
            }
        }
        None
    }
}
