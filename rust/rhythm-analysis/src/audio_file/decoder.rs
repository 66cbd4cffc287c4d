//! An audio file's samples, block by block, from any frame on.

use std::ops::Range;

use super::AudioFile;
use super::codec::Codec;
use super::packets::Packets;
use super::part::Part;
use crate::Error;

/// A packet leans on those before it, so decoding begins this many frames early.
const WARM_UP: u64 = 16_384;
const MAX_BLOCK_FRAMES: u64 = 8_192;

/// Gives exactly the frames that its file was measured to have. What is damaged or missing becomes
/// silence of its length, so nothing after it moves.
pub struct Decoder {
    file: AudioFile,
    channels: usize,
    /// The index of the present part, and the next frame of it to give.
    part: usize,
    frame: u64,
    reader: Option<Reader>,
    block: Vec<f32>,
}

impl Decoder {
    pub(super) fn new(file: AudioFile, frame: u64) -> Self {
        Self {
            channels: file.channels(),
            file,
            part: 0,
            frame,
            reader: None,
            block: Vec::new(),
        }
    }

    /// The next interleaved samples, or `None` at the end.
    pub fn next_block(&mut self) -> Result<Option<&[f32]>, Error> {
        let part = loop {
            match self.file.parts.get(self.part) {
                None => return Ok(None),
                Some(part) if self.frame < part.frames => break part,
                Some(part) => self.frame -= part.frames,
            }
            (self.part, self.reader) = (self.part + 1, None);
        };
        let wanted = part.delay + self.frame;
        let reader = (self.reader.take()).map_or_else(|| Reader::new(part, wanted), Ok)?;
        let reader = self.reader.insert(reader);
        reader.decode_up_to(wanted, part)?;

        let Range { start, end } = reader.frames;
        let until = if wanted < start { start } else { end };
        let count = (until - wanted).min(part.frames - self.frame);
        let count = count.min(MAX_BLOCK_FRAMES) as usize;
        self.frame += count as u64;
        self.block.clear();
        if wanted < start {
            self.block.resize(count * self.channels, 0.0);
            return Ok(Some(&self.block));
        }
        let samples = &reader.samples[(wanted - start) as usize * part.channels..];
        let samples = &samples[..count * part.channels];
        if part.channels == self.channels {
            return Ok(Some(samples));
        }
        let frames = samples.chunks_exact(part.channels);
        (self.block).extend(frames.flat_map(|frame| frame.iter().cycle().take(self.channels)));
        Ok(Some(&self.block))
    }
}

/// The packets of a part, and the last one that was decoded.
struct Reader {
    packets: Packets,
    codec: Codec,
    samples: Vec<f32>,
    /// The frames that `samples` are.
    frames: Range<u64>,
}

impl Reader {
    fn new(part: &Part, frame: u64) -> Result<Self, Error> {
        let packets = part.packets_from(frame.saturating_sub(WARM_UP))?;
        Ok(Self {
            codec: Codec::new(&packets.parameters)?,
            packets,
            samples: Vec::new(),
            frames: 0..0,
        })
    }

    /// Decodes the packet that holds `frame`, or else the first one after it.
    fn decode_up_to(&mut self, frame: u64, part: &Part) -> Result<(), Error> {
        while self.frames.end <= frame {
            let Some((place, packet)) = self.packets.next()? else {
                self.frames = u64::MAX..u64::MAX;
                break;
            };
            if place.end.saturating_add(WARM_UP) < frame {
                continue;
            }
            let layout = self.codec.decode(&packet, &mut self.samples);
            let is_good = layout == Some((part.sample_rate, part.channels));
            let count = usize::from(is_good) * self.samples.len() / part.channels;
            // A packet that gives too little lacks its start, for which it needed the one before.
            let start = place.end.saturating_sub(count as u64).max(place.start);
            self.frames = start..place.end;
        }
        Ok(())
    }
}
