//! What the headers of WAV, MP4 and Ogg files say that symphonia does not pass on, or takes amiss.

use std::io::{self, BufRead, BufReader};

use super::bytes::Bytes;

/// Far more than come before the samples in any real file.
const MAX_WAV_CHUNKS: usize = 64;
/// How the first page of a stream in an Ogg file begins.
const FIRST_OGG_PAGE: [u8; 14] = *b"OggS\0\x02\0\0\0\0\0\0\0\0";

/// Whether the file begins as one of the supported formats does.
pub fn has_signature(bytes: &Bytes) -> bool {
    let start = bytes.at::<12>(0).unwrap_or_default();
    start.starts_with(b"ID3") || matches!(start, [0xff, 0xe0..=0xfd, ..]) || is_container(start)
}

/// Whether these bytes begin an Ogg, FLAC, MP4 or WAV file.
pub fn is_container(start: [u8; 12]) -> bool {
    start.starts_with(b"OggS")
        || start.starts_with(b"fLaC")
        || start[4..].starts_with(b"ftyp")
        || start.ends_with(b"WAVE")
}

/// Gives a WAV file the sizes that it lacks if it was written to a pipe or cut off. Returns whether
/// Godot can import it: that needs true sizes, and the plain header for integers or floats.
pub fn mend_wav(bytes: &mut Bytes) -> Option<bool> {
    if &bytes.at(8)? != b"WAVE" {
        return None;
    }
    // This stands for an unknown size, and the size of the whole is never needed.
    bytes.replace(4, u32::MAX.to_le_bytes());
    let (mut position, mut is_plain) = (12, false);
    for _ in 0..MAX_WAV_CHUNKS {
        let size = u64::from(u32::from_le_bytes(bytes.at(position + 4)?));
        let present = bytes.len() - (position + 8);
        match &bytes.at(position)? {
            b"fmt " => is_plain = matches!(bytes.at(position + 8)?, [1 | 3, 0]),
            b"data" if (1..=present).contains(&size) => return Some(is_plain),
            b"data" => {
                let size = u32::try_from(present).unwrap_or(u32::MAX);
                bytes.replace(position + 4, size.to_le_bytes());
                return Some(false);
            }
            _ => {}
        }
        position += 8 + size.next_multiple_of(2);
    }
    None
}

/// Gives a cut-off MP4 file the length that it says it has. symphonia reads no sound from a box
/// unless it believes all of it to be there.
pub fn mend_mp4(bytes: &mut Bytes) -> Option<()> {
    let whole = mp4_box(bytes, b"moov", 0, bytes.len())
        .and_then(|(_, end)| mp4_box(bytes, b"mdat", end, u64::MAX));
    *bytes = bytes.slice(0..whole?.1.max(bytes.len()));
    Some(())
}

/// The frames of priming that the edit list of an MP4 file's first track leaves out.
pub fn mp4_delay(bytes: &Bytes) -> Option<u64> {
    let (mut position, mut end) = (0, bytes.len());
    for name in [b"moov", b"trak", b"edts", b"elst"] {
        (position, end) = mp4_box(bytes, name, position, end)?;
    }
    let first_frame = match bytes.at(position)? {
        [0] => i32::from_be_bytes(bytes.at(position + 12)?).into(),
        _ => i64::from_be_bytes(bytes.at(position + 16)?),
    };
    first_frame.try_into().ok()
}

/// Where the content of the first box called `name` begins and ends, between `position` and `end`.
fn mp4_box(bytes: &Bytes, name: &[u8; 4], mut position: u64, end: u64) -> Option<(u64, u64)> {
    if &bytes.at(4)? != b"ftyp" {
        return None;
    }
    loop {
        let (size, header) = match u32::from_be_bytes(bytes.at(position)?) {
            1 => (u64::from_be_bytes(bytes.at(position + 8)?), 16),
            size => (size.into(), 8),
        };
        let next = (position.checked_add(size)).filter(|next| size >= header && *next <= end)?;
        if &bytes.at(position + 4)? == name {
            return Some((position + header, next));
        }
        position = next;
    }
}

/// The whole Ogg files that follow each other in a chained one. An ordinary file is a single link.
pub fn ogg_links(bytes: &Bytes) -> io::Result<Vec<Bytes>> {
    let mut reader = BufReader::with_capacity(1 << 16, bytes.clone());
    let (mut starts, mut position, mut after_first_page) = (Vec::new(), 0, None);
    // Pages are searched for, not followed, because a link may be cut off in the middle of one.
    while let skipped @ 1.. = reader.skip_until(FIRST_OGG_PAGE[0])? {
        position += skipped as u64;
        let start = position - 1;
        let mut buffered = reader.buffer().iter().zip(&FIRST_OGG_PAGE[1..]);
        if buffered.all(|(byte, wanted)| byte == wanted) && bytes.at(start) == Some(FIRST_OGG_PAGE)
        {
            // The first pages of streams that play together, such as video and sound, are adjacent.
            if after_first_page != Some(start) {
                starts.push(start);
            }
            after_first_page = (bytes.at(start + 27)).map(|[size]| start + 28 + u64::from(size));
        }
    }
    if starts.len() < 2 {
        return Ok(vec![bytes.clone()]);
    }
    starts.push(bytes.len());
    let links = starts.windows(2).map(|pair| bytes.slice(pair[0]..pair[1]));
    Ok(links.collect())
}
