//! What a file's first bytes say that symphonia does not pass on.

use std::io::{Read, Seek, SeekFrom};

/// What an MP3 decoder adds to the encoder's delay, in frames.
const MP3_DECODER_DELAY: u64 = 529;
/// Far more than come before the format in any real file.
const MAX_WAV_CHUNKS: usize = 64;

/// Whether the file begins as one of the supported formats does.
pub fn has_signature(source: &mut (impl Read + Seek)) -> bool {
    bytes_at::<12>(source, 0).is_some_and(|bytes| {
        [&b"ID3"[..], b"OggS", b"fLaC"]
            .iter()
            .any(|start| bytes.starts_with(start))
            || bytes[4..].starts_with(b"ftyp")
            || bytes.ends_with(b"WAVE")
            || matches!(bytes, [0xff, 0xe0..=0xfd, ..])
    })
}

/// Whether a WAV file has the header that Godot refuses, and that many tools write for more than
/// 16 bits or 48 kHz.
pub fn is_extensible_wav(source: &mut (impl Read + Seek)) -> Option<bool> {
    if &bytes_at(source, 8)? != b"WAVE" {
        return None;
    }
    let mut position = 12;
    for _ in 0..MAX_WAV_CHUNKS {
        if &bytes_at(source, position)? == b"fmt " {
            return Some(bytes_at(source, position + 8)? == [0xfe, 0xff]);
        }
        let size = u64::from(u32::from_le_bytes(bytes_at(source, position + 4)?));
        position += 8 + size.next_multiple_of(2);
    }
    None
}

/// The frames that Godot drops from the start of an MP3. It believes the Xing tag of any encoder,
/// and symphonia only those it knows and whose checksum holds.
pub fn mp3_delay(source: &mut (impl Read + Seek)) -> Option<u64> {
    let mut position = 0;
    while let [b'I', b'D', b'3', _, _, _, size @ ..] = bytes_at::<10>(source, position)? {
        position += 10 + (size.iter()).fold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7f));
    }
    let frame = bytes_at::<192>(source, position)?;
    // The tag follows the header and the side information, whose length varies.
    let mut places = [13, 15, 21, 23, 36, 38].into_iter().map(|at| &frame[at..]);
    let tag = places.find(|tag| tag.starts_with(b"Xing") || tag.starts_with(b"Info"))?;
    let optional_fields: usize = [(1, 4), (2, 4), (4, 100), (8, 4)]
        .into_iter()
        .filter_map(|(flag, size)| (tag[7] & flag != 0).then_some(size))
        .sum();
    let encoder = &tag[8 + optional_fields..];
    let delay = u64::from(encoder[21]) << 4 | u64::from(encoder[22]) >> 4;
    (encoder[0] != 0).then_some(delay + MP3_DECODER_DELAY)
}

/// The frames of priming that the edit list of an MP4 file's first track leaves out.
pub fn mp4_delay(source: &mut (impl Read + Seek), length: u64) -> Option<u64> {
    if &bytes_at(source, 4)? != b"ftyp" {
        return None;
    }
    let (mut position, mut end) = (0, length);
    for name in [b"moov", b"trak", b"edts", b"elst"] {
        loop {
            let (content, next) = mp4_box(source, position).filter(|(_, next)| *next <= end)?;
            if &bytes_at(source, position + 4)? == name {
                (position, end) = (content, next);
                break;
            }
            position = next;
        }
    }
    let first_frame = match bytes_at(source, position)? {
        [0] => i32::from_be_bytes(bytes_at(source, position + 12)?).into(),
        _ => i64::from_be_bytes(bytes_at(source, position + 16)?),
    };
    first_frame.try_into().ok()
}

/// The length that an MP4 file says it has. symphonia reads no sound from a box that is cut off,
/// unless it believes the rest to be there.
pub fn mp4_length(source: &mut (impl Read + Seek)) -> Option<u64> {
    if &bytes_at(source, 4)? != b"ftyp" {
        return None;
    }
    let mut position = 0;
    let mut has_index = false;
    while let Some((_, next)) = mp4_box(source, position) {
        match &bytes_at(source, position + 4)? {
            b"moov" => has_index = true,
            b"mdat" => return has_index.then_some(next),
            _ => {}
        }
        position = next;
    }
    None
}

/// Where the content of the box at `position` begins and ends.
fn mp4_box(source: &mut (impl Read + Seek), position: u64) -> Option<(u64, u64)> {
    let (size, header) = match u32::from_be_bytes(bytes_at(source, position)?) {
        1 => (u64::from_be_bytes(bytes_at(source, position + 8)?), 16),
        size => (size.into(), 8),
    };
    (size >= header).then_some((position + header, position.checked_add(size)?))
}

fn bytes_at<const N: usize>(source: &mut (impl Read + Seek), position: u64) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    source.seek(SeekFrom::Start(position)).ok()?;
    source.read_exact(&mut bytes).ok()?;
    Some(bytes)
}
