//! A stretch of a file that decodes by itself. Only chained, joined or damaged files have several.

use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;

use super::bytes::Bytes;
use super::codec::Codec;
use super::headers;
use super::packets::{self, MAX_BAD_PACKETS, Packets};
use crate::{Error, MAX_SECONDS};

pub struct Part {
    pub bytes: Bytes,
    /// Where an MP3's first frame is in the file, even if that frame is a tag.
    pub first_byte: u64,
    pub sample_rate: u32,
    pub channels: usize,
    /// The timestamp of its first packet.
    pub origin: i64,
    /// The frames that the encoder put before the song.
    pub delay: u64,
    /// The frames of the song.
    pub frames: u64,
    /// Whether it is MP3 or Ogg Vorbis with nothing that Godot's decoder would take differently.
    pub is_plain: bool,
}

impl Part {
    /// The links of a chain. A recording may stop in the headers of its last one.
    pub fn measure_each(links: Vec<Bytes>) -> Result<Vec<Self>, Error> {
        let mut parts = Vec::new();
        for link in links {
            match Self::measure(link) {
                Err(Error::Damaged(_) | Error::NotAudio) if !parts.is_empty() => {}
                Err(Error::Unsupported(what)) if !parts.is_empty() => {
                    return Err(Error::Unsupported(format!("a chained file with {what}")));
                }
                part => parts.push(part?),
            }
        }
        Ok(parts)
    }

    pub fn measure(bytes: Bytes) -> Result<Self, Error> {
        let mut packets = Packets::open(&bytes)?;
        let mut codec = Codec::new(&packets.parameters)?;
        let (mut origin, mut layout) = (None, None);
        for _ in 0..MAX_BAD_PACKETS {
            let (_, packet) = packets.next()?.ok_or_else(Error::no_sound)?;
            origin.get_or_insert(packets::start_of(&packet));
            layout = codec.decode(&packet, &mut Vec::new());
            if layout.is_some() {
                break;
            }
        }
        let (sample_rate, channels) = layout.ok_or_else(Error::no_sound)?;
        let origin = origin.unwrap_or(0);
        let packets = packets.counting(sample_rate, origin);
        let mut part = Self {
            delay: packets.to_frames(headers::mp4_delay(&bytes).unwrap_or(0)),
            bytes,
            first_byte: 0,
            sample_rate,
            channels,
            origin,
            frames: 0,
            is_plain: packets.parameters.codec == CODEC_ID_VORBIS && packets.is_only_track(),
        };
        // Godot would play on over a lost page of an Ogg file, so all of one is looked at.
        let stated = packets.stated_frames().filter(|_| !packets.is_ogg());
        let near_end = stated.map_or(0, |frames| frames.saturating_sub(sample_rate.into()));
        part.find_end(near_end.min(part.limit()))?;
        Ok(part)
    }

    fn limit(&self) -> u64 {
        (MAX_SECONDS as u64 * u64::from(self.sample_rate)).saturating_add(self.delay)
    }

    fn find_end(&mut self, from: u64) -> Result<(), Error> {
        let mut packets = self.packets_from(from)?;
        while let Some((frames, _)) = packets.next()? {
            if frames.end > self.limit() {
                return Err(Error::TooLong);
            }
            self.frames = frames.end.saturating_sub(self.delay);
        }
        self.is_plain &= !packets.had_gap;
        // The file is cut off before the place that its headers name.
        if self.frames == 0 && from > 0 {
            return self.find_end(0);
        }
        Ok(())
    }

    /// Its packets from `frame` on, or from any earlier one. The delay counts.
    pub fn packets_from(&self, frame: u64) -> Result<Packets, Error> {
        let open = || Ok(Packets::open(&self.bytes)?.counting(self.sample_rate, self.origin));
        if frame == 0 {
            return open();
        }
        open()?.jump(frame).map_or_else(open, Ok)
    }
}
